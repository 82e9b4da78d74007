"""What a user who edits a shipped notebook, or has kept a released one, gets from publishing."""

import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from analytics import Archive
from analytics.reporting import Heading, Link
from analytics.reporting.cells import translated_notebook
from analytics.shipped import shipped
from tests.building import championship
from tests.publish.publishing import final, stored, write_notebook
from tests.reporting.showing import published, text

RELEASED = Path(__file__).parents[1] / "released" / "notebooks"
EARLIER = championship(id="earlier", end="2024-06-01", places="entrant,place\nA,1\nB,2")


def copy_with(name, old, new, lang="en"):
    notebook = json.loads((shipped("notebooks") / f"{name}.ipynb").read_bytes())
    notebook = translated_notebook(notebook, lang)
    [cell] = [cell for cell in notebook["cells"] if old in "".join(cell["source"])]
    cell["source"] = "".join(cell["source"]).replace(old, new)
    Path("notebooks").mkdir()
    Path("notebooks", f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


@pytest.mark.slow
def test_a_chart_edited_in_its_cell_changes_in_the_page_and_the_pdf(run, tmp_path):
    stored(tmp_path, EARLIER, final())
    axis = 'y=alt.Y("label:N", title=None'
    copy_with("federations", axis, axis.replace("None", '"Edited axis"'))
    assert run("report", "federations", "--out", "out").status == 0
    assert ">Edited axis</text>" in Path("out", "index.html").read_text(encoding="utf-8")
    [pdf] = Path("out").glob("*.pdf")
    assert any("Edited axis" in page.extract_text() for page in PdfReader(pdf).pages)


@pytest.mark.slow
def test_the_released_notebooks_still_publish(run, tmp_path):
    stored(tmp_path, EARLIER, final())
    shutil.copytree(RELEASED, "notebooks")
    ran = run("publish", "cup", "--lang", "es")
    assert ran.status == 0, ran.err
    release = Path("reports", "releases", "1")
    assert "FrontReport" in (release / "notebooks" / "front.ipynb").read_text(encoding="utf-8")
    assert "Иван Орлов" in (release / "data" / "athlete-points.csv").read_text(encoding="utf-8")
    assert "Medallero" in (release / "index.html").read_text(encoding="utf-8")


def test_edited_prose_is_published_as_written_and_the_rest_in_the_language_asked_for(tmp_path):
    archive = Archive(stored(tmp_path, final()))
    copy_with("bonuses", "## Por atleta", "## Uno por uno", lang="es")
    english, spanish = (
        text(published(archive, "bonuses", Path("notebooks"), lang=lang)) for lang in ("en", "es")
    )
    assert "The bonus rewards a large delegation" in english
    assert "La bonificación premia a las delegaciones" in spanish
    assert "Uno por uno" in english
    assert "Uno por uno" in spanish


@pytest.mark.slow
def test_tags_keep_a_cell_out_of_the_pdf_or_from_running(run):
    write_notebook(
        Path("notebooks", "mine.ipynb"),
        "print('every' + 'where')",
        ("no-pdf", "print('on ' + 'screen')"),
        ("lab-only", "1 / 0"),
    )
    assert run("report", "mine", "--out", "out").status == 0
    page = Path("out", "index.html").read_text(encoding="utf-8")
    paper = PdfReader(next(Path("out").glob("*.pdf"))).pages[0].extract_text()
    assert ("everywhere" in page, "on screen" in page) == (True, True)
    assert ("everywhere" in paper, "on screen" in paper) == (True, False)


def test_a_heading_that_links_to_a_notebook_leads_to_its_page(tmp_path):
    page = published(Archive(stored(tmp_path, final())), "front")
    assert Heading("Medal table", link=Link("federations")) in page
