"""`init`, and the blank files that users fill in."""

import re
import zipfile
from pathlib import Path

import pytest

from analytics.facts.championship import CHAMPIONSHIP, EVENTS, RESULTS
from analytics.intake.context import Intake
from analytics.intake.layouts.championship_sheets import OWN_TABLES, TABLES
from analytics.intake.layouts.forms import ATHLETE_LIST, BY_TABLE, FINAL_TABLE, layout_of
from analytics.intake.layouts.headers import find_header
from analytics.intake.layouts.parts import parts_of
from analytics.intake.layouts.saved_headers import read_saved_headers
from analytics.publish.notebooks import is_untouched
from analytics.render.blank_workbook import blank_columns, blank_workbook
from analytics.rulebook.loading import built_in, load_rulebook
from analytics.shipped import shipped
from tests.intake.typing_up import write

LAYOUTS = {layout.name: layout for layout in (BY_TABLE, ATHLETE_LIST, FINAL_TABLE)}


def understood(path):
    """Each table at `path`, with the columns that its headers are read as."""
    found = {}
    for part in parts_of(path, TABLES, Intake()):
        if part.table:
            layout = LAYOUTS.get(part.table.name) or layout_of(part.table)
            found[part.table] = list(find_header(part.sheet, [layout], {}).meanings.values())
    return found


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_sheet_and_header_of_the_blank_workbook_is_read_as_meant(lang):
    meant = {table: [column.name for column in blank_columns(table)] for table in OWN_TABLES}
    assert understood(write("blank.xlsx", blank_workbook(lang))) == meant


def test_every_header_of_the_csv_templates_is_read_as_written():
    templates = shipped("data") / "templates"
    written = {
        table: file.read_text(encoding="utf-8").strip().split(",")
        for table in OWN_TABLES
        if (file := templates / f"{table.name}.csv").exists()
    }
    assert {CHAMPIONSHIP, EVENTS, RESULTS} < written.keys()
    assert understood(templates) == written


def test_init_makes_a_working_folder_and_keeps_what_is_there(run):
    write("fed/notebooks/ranking.ipynb", "mine")
    ran = run("init", "fed", "--lang", "es")
    assert ran.status == 0
    assert "ranking.ipynb ya existía" in ran.err
    assert Path("fed/notebooks/ranking.ipynb").read_bytes() == b"mine"
    assert is_untouched(Path("fed/notebooks/classification.ipynb"))
    assert load_rulebook("fed/dominorank.toml").classification == built_in().classification
    assert read_saved_headers(Path("fed/dominorank-headers.toml")) == {}
    with zipfile.ZipFile("fed/campeonato.xlsx") as book:
        assert re.search('<sheet name="(.*?)"', book.read("xl/workbook.xml").decode())[1] == "ayuda"
        assert '"individual,parejas,equipos"' in book.read("xl/worksheets/sheet3.xml").decode()


def test_init_refuses_a_file_or_an_unknown_language(run):
    assert "This is a file" in run("init", write("taken", "x")).err
    assert "no language 'xx'" in run("init", "fed", "--lang", "xx").err
    assert not Path("fed").exists()
