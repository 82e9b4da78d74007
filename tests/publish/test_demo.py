"""The demo, built once: its notebooks, its privacy, and its pages in a real browser."""

import csv
import re
from datetime import date

import pytest
from pypdf import PdfReader

from analytics.publish.demo import demo
from analytics.publish.notebooks import notebook_files, notebooks_of, read_notebook
from analytics.publish.report import write_report
from analytics.shipped import shipped
from tests.publish.browsing import PHONE, broken_links, chromium, watched_page

DAY = date(2026, 7, 15)
# The demo has no use for these, so they are run beside it.
OTHERS = {"wall-sheet": {}, "tour": {}, "simulation": {"entrants": 16, "events": 20}}
pytestmark = pytest.mark.slow


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    demo(out, "en", DAY)
    return out


def test_every_shipped_notebook_is_run_and_is_kept_without_outputs(built):
    files = notebook_files(own=None)
    of_the_site = {notebook.name for notebook in notebooks_of("site", None)}
    run = {file.stem for file in built.rglob("*.ipynb")} | of_the_site
    assert run | OTHERS.keys() == files.keys() - {"cookbook", "desk"}  # They have their own tests.
    assert not [name for name, file in files.items() if b'"output_type"' in file.read_bytes()]


@pytest.mark.parametrize("name", OTHERS)
def test_a_notebook_outside_the_demo_runs_on_its_store(built, tmp_path, name):
    index = write_report(name, tmp_path / name, OTHERS[name], store=built / "demo.duckdb")
    assert "<table" in index.read_text(encoding="utf-8")


def test_the_release_holds_its_own_notebooks_and_no_study_or_audit(built):
    members = {file.stem for file in (built / "releases" / "1").rglob("*.ipynb")}
    layouts = {name: read_notebook(file).layout for name, file in notebook_files(None).items()}
    assert members == {name for name, layout in layouts.items() if layout.release == "idf"}
    assert members.isdisjoint({"audit", "impact", "simulation", "challenge-season"})


def test_no_birth_date_or_path_is_published(built):
    born = set()
    for file in (shipped("data") / "sample").glob("*/athletes.csv"):
        with file.open(encoding="utf-8-sig") as lines:
            born |= {row.get("birth_date") for row in csv.DictReader(lines)}
    assert len(born) > 300
    for file in (one for part in ("releases", "en") for one in (built / part).rglob("*")):
        if file.suffix in (".html", ".ipynb", ".csv", ".json"):
            text = file.read_text(encoding="utf-8")
            assert born.isdisjoint(re.findall(r"\d{4}-\d\d-\d\d", text)), file
            assert str(built) not in text, file


def test_every_page_and_every_sheet_of_the_bulletin_says_that_it_is_invented(built):
    said = re.compile(b"Invented data|Datos inventados")
    assert [f for f in built.rglob("*.html") if not said.search(f.read_bytes())] == []
    [bulletin] = (built / "releases" / "1").glob("*.pdf")
    pages = PdfReader(bulletin).pages
    for sheet in (pages[0], pages[len(pages) // 2], pages[-1]):
        assert "Invented data" in sheet.extract_text()
    assert "Signatures" in pages[-1].extract_text()


def test_it_verifies_against_its_own_store(built, run):
    assert run("verify", built).status == 0
    assert run("verify", built / "challenge").status == 0


def test_no_link_is_broken(built):
    assert broken_links(built) == []


def test_it_shows_a_second_language_a_correction_and_a_withheld_athlete(built):
    front, superseded = (built / "index.html", built / "es" / "releases" / "2.html")
    assert "Ranking of 14 June 2026" in front.read_text(encoding="utf-8")
    assert "releases/3/index.html" in superseded.read_text(encoding="utf-8")
    assert "Name withheld" in (built / "en" / "athletes" / "index.html").read_text(encoding="utf-8")


@pytest.fixture
def page():
    with chromium() as browser, watched_page(browser, PHONE) as opened:
        yield opened


@pytest.mark.browser
def test_one_page_of_each_kind_fits_a_phone(built, page):
    files = sorted(file for file in built.rglob("*.html") if "es" not in file.parts)
    kinds = {(*file.relative_to(built).parts[:2], len(file.parts)): file for file in files}
    for file in kinds.values():
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), file


@pytest.mark.browser
def test_a_long_table_can_be_searched_sorted_and_opened(built, page):
    page.goto((built / "releases" / "1" / "classification" / "individual.html").as_uri())
    figure = page.locator("figure[data-long]").first
    rows = figure.locator("> .scroll > table > tbody > tr:not(.more):visible")
    assert rows.count() == 50
    figure.locator("th button").first.click()
    figure.locator("th button").first.click()
    assert int(rows.first.locator("td").first.inner_text()) > 390
    name = rows.first.locator("a").first.inner_text()
    figure.get_by_role("searchbox").fill(name.upper())
    assert rows.count() == 1
    rows.first.locator("button").click()
    assert figure.locator(".more:visible").count() == 1
