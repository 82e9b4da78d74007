"""The demo, built once: its notebooks, its privacy, and its pages in a real browser."""

import csv
import json
import re
import shutil
from datetime import date
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from analytics.publish.demo import demo
from analytics.publish.notebooks import notebook_files, read_notebook
from analytics.publish.report import write_report
from analytics.shipped import shipped

DAY = date(2026, 7, 15)
# The demo has no use for these, so they are run beside it.
OTHERS = {"wall-sheet": {}, "tour": {}, "simulation": {"entrants": 16, "events": 20}}
_PAGE = """() => JSON.stringify({
    links: [...new Set(
        [...document.querySelectorAll(":any-link, link:not([href^='data:'])")].map(to => to.href)
    )],
    ids: [...document.querySelectorAll("[id]")].map(element => element.id),
    overflow: document.documentElement.scrollWidth - innerWidth,
})"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    demo(out, "en", DAY)
    return out


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no Chromium on PATH to open the pages in.")
    with sync_playwright() as playwright:
        arguments = [
            "--disable-background-networking",
            "--disable-gpu",
            "--disable-software-rasterizer",
            # Hundreds of pages open faster when each takes over from the last.
            "--disable-features=RenderDocument,BackForwardCache,PaintHolding",
            "--disable-site-isolation-trials",
        ]
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
        browser.close()


def crawl(page, folder):
    """Follows every link from the folder's index, and returns whatever is wrong."""
    faults, ids, anchors = [], {}, set()
    files = {file.as_uri() for file in folder.rglob("*")}
    # A hidden frame, as wide as a phone, is laid out but never painted, which halves the time.
    holder = Path("holder.html").absolute()
    holder.write_text('<iframe width="390" style="visibility: hidden"></iframe>', encoding="utf-8")
    page.goto(holder.as_uri())
    [frame] = page.main_frame.child_frames
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: request.url in files or faults.append(request.url))
    waiting = {(folder / "index.html").as_uri()}
    while waiting:
        frame.goto(address := waiting.pop())
        found = json.loads(frame.evaluate(_PAGE))
        ids[address] = found["ids"]
        faults += [f"{address} is wider than a phone"] if found["overflow"] > 0 else []
        for target, anchor in map(urldefrag, found["links"]):
            anchors |= {(target, anchor)} if anchor else set()
            if target not in files:
                faults.append(f"{address} leads to {target}")
            elif target.endswith(".html") and target not in ids:
                waiting.add(target)
    faults += [f"{to} has no #{anchor}" for to, anchor in anchors if anchor not in ids.get(to, ())]
    return faults + [f"nothing leads to {f}" for f in files - ids.keys() if f.endswith(".html")]


def test_every_shipped_notebook_is_run_and_is_kept_without_outputs(built):
    files = notebook_files(own=None)
    assert {file.stem for file in built.rglob("*.ipynb")} | OTHERS.keys() == files.keys()
    assert not [name for name, file in files.items() if b'"output_type"' in file.read_bytes()]


@pytest.mark.parametrize("name", OTHERS)
def test_a_notebook_outside_the_demo_runs_on_its_store(built, tmp_path, name):
    index = write_report(name, tmp_path / name, OTHERS[name], store=built / "demo.duckdb")
    assert "<table>" in index.read_text(encoding="utf-8")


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
    for file in (built / "releases").rglob("*"):
        if file.suffix in (".html", ".ipynb", ".csv", ".json"):
            text = file.read_text(encoding="utf-8")
            assert born.isdisjoint(re.findall(r"\d{4}-\d\d-\d\d", text)), file
            assert str(built) not in text, file


def test_every_page_and_every_sheet_of_the_bulletin_says_that_it_is_invented(built):
    assert [f for f in built.rglob("*.html") if b"Invented data" not in f.read_bytes()] == []
    [bulletin] = (built / "releases" / "1").glob("*.pdf")
    pages = PdfReader(bulletin).pages
    for sheet in (pages[0], pages[len(pages) // 2], pages[-1]):
        assert "Invented data" in sheet.extract_text()
    assert "Signatures" in pages[-1].extract_text()


def test_it_verifies_against_its_own_store(built, run):
    assert run("verify", built).status == 0
    assert run("verify", built / "challenge").status == 0


def test_a_browser_finds_no_broken_link_console_error_or_outside_request(built, page):
    assert crawl(page, built) == []


def test_the_browser_would_find_each_kind_of_fault(page, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    body = """<a href="gone.html"></a> <a href="#nowhere"></a> <img src="../outside.png">
        <p style="width: 500px">wide</p> <script>console.error("logged"); thrown</script>"""
    (site / "index.html").write_text(body, encoding="utf-8")
    (site / "orphan.html").touch()
    faults = "\n".join(crawl(page, site))
    for sign in ("gone.html", "#nowhere", "outside.png", "wider", "logged", "thrown", "orphan"):
        assert sign in faults


def test_a_long_table_can_be_searched_sorted_and_opened(built, page):
    page.goto((built / "releases" / "1" / "classification" / "individual.html").as_uri())
    figure = page.locator("figure[data-long]").first
    rows = figure.locator("> .scroll > table > tbody > tr:not(.more):visible")
    assert rows.count() == 50
    figure.locator("th button").first.click()
    figure.locator("th button").first.click()
    assert int(rows.first.locator("td").first.inner_text()) > 390
    name = rows.first.locator("a").first.inner_text()
    figure.locator("input").fill(name.upper())
    assert rows.count() == 1
    rows.first.locator("button").click()
    assert figure.locator(".more:visible").count() == 1
