"""An exhibit as JupyterLab is given it. tests/publish/test_lab.py tries it in a browser."""

import polars as pl

from analytics.reporting import Column, Item, Link, Links, table


def html(exhibit):
    return exhibit._repr_mimebundle_()["text/html"]


def test_a_card_leads_to_its_notebook_or_names_the_parameter_to_set():
    shown = html(Links([Item("All", Link("ranking")), Item("Ana", Link("athlete", "007"))]))
    assert 'href="ranking.ipynb"' in shown
    assert "set athlete = &#34;007&#34;" in shown


def test_a_name_stays_text_and_a_link_to_a_subject_is_left_out():
    rows = pl.DataFrame({"name": ["<b>{0}"], "athlete": ["007"]})
    shown = html(table(rows, [Column("name", link="athlete", link_by="athlete")]))
    assert "&lt;b&gt;{0}" in shown
    assert "<a " not in shown
