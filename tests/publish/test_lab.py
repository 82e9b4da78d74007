"""`dominorank lab`, used as a person would: in a real browser, which can reach nothing else."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import nbformat
import psutil
import pytest
from nbformat import v4
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect, sync_playwright

from analytics.publish.workspace import make_workspace
from tests.building import championship, match, store_with

pytestmark = [pytest.mark.slow, pytest.mark.browser]

PATIENCE = 120  # seconds
TOKEN = "for-this-test"
JUPYTER_FOLDERS = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
TAB = ".lm-DockPanel-tabBar .lm-mod-current"
OUTPUTS = ".jp-OutputArea-output"

SCRATCH = (
    "import altair as alt, polars as pl\n"
    "from analytics.reporting import Item, Link, Links, table\n"
    "rows = pl.DataFrame({'name': ['José', *'abcdefghijklmnopqrst'], 'points': range(21)})\n"
    "parts = table(pl.DataFrame({'name': ['José'], 'note': ['unfolded']}))\n"
    "table(rows, breakdown=parts, by='name')",
    "rows.head(2)",
    "alt.Chart(rows).mark_bar().encode(x='points', y='name')",
    "Links([Item('To the bonuses', Link('bonuses'))])",
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A working folder in which A and B have beaten C and D."""
    folder = tmp_path_factory.mktemp("lab") / "mi federación"
    make_workspace(folder)
    store_with(folder / "data" / "dominorank.duckdb", championship(match(1, "A B", "C D", 200, 90)))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name, sources in {"scratch": SCRATCH, "mistakes": ["import polars as pl"]}.items():
        notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, sources)), metadata=kernel)
        nbformat.write(notebook, folder / "notebooks" / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    own = {name: str(folder.parent / name) for name in JUPYTER_FOLDERS}
    words = ("lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}")
    program = "import sys; from analytics.cli.main import main; sys.exit(main())"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {**own, "JUPYTER_TOKEN": TOKEN, "DOMINORANK_LANG": "en"}.items():
            patch.setenv(name, value)
        patch.delenv("DOMINORANK_STORE", raising=False)
        lab = subprocess.Popen([sys.executable, "-c", program, *words], cwd=folder)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            assert lab.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        for server in psutil.Process(lab.pid).children():
            server.terminate()
        lab.wait(PATIENCE)


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def page(address):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no Chromium on PATH to open the lab in.")
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
        # A tall window, since JupyterLab draws only the cells that are in view.
        page = browser.new_page(viewport={"width": 1200, "height": 2400})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}/?token={TOKEN}")
        # New files go where the file browser is, and it follows the tour only after a moment.
        page.locator(".jp-DirListing-itemText").get_by_text("tour.ipynb", exact=True).wait_for()
        yield page
        browser.close()


def menu(page, *labels):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(labels[0], exact=True).click()
    for label in labels[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()


def open_file(page, name):
    page.locator(".jp-DirListing-itemText").get_by_text(name, exact=True).dblclick()
    page.locator(TAB).get_by_text(name).wait_for()


def in_front(page):
    return page.locator(f"#{page.locator(TAB).get_attribute('data-id')}")


def run_all(page):
    """JupyterLab may ignore the command while its kernel connects, so it is given again."""
    in_front(page).locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    numbered = in_front(page).locator(".jp-InputPrompt").filter(has_text=re.compile(r"\d"))
    for _attempt in range(4):
        menu(page, "Run", "Run All Cells")
        with suppress(TimedOut):
            return numbered.first.wait_for(timeout=PATIENCE * 250)
    pytest.fail("No cell has run.")


def shown(page, text):
    output = in_front(page).locator(OUTPUTS).filter(has_text=text).first
    output.wait_for()
    return output


def type_in(page, cell_with, key, text):
    in_front(page).locator(".cm-content").filter(has_text=cell_with).first.click()
    page.keyboard.press(f"ControlOrMeta+{key}")
    page.keyboard.insert_text(text)


def style(locator, name):
    return locator.evaluate("(one, name) => getComputedStyle(one)[name]", name)


def test_the_lab_opens_at_the_tour_which_runs_to_its_end(page):
    page.get_by_role("heading", name="Start here").wait_for()
    run_all(page)
    shown(page, "They are not the federation's")
    shown(page, "place_after")
    assert in_front(page).locator("svg.marks").count() > 0


def test_a_proposal_saved_beside_the_notebook_is_studied(page, folder):
    menu(page, "File", "New", "Text File")
    page.locator(".jp-FileEditor .cm-content").click()
    page.keyboard.insert_text("[ranking]\nparticipation_bonus = 4321\n")
    page.keyboard.press("ControlOrMeta+s")
    page.locator(".jp-Dialog input[type=text], .jp-Dialog input:not([type])").fill("motion.toml")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    open_file(page, "impact.ipynb")
    type_in(page, "proposals = ", "End", '\nproposals = "motion.toml"')
    run_all(page)
    shown(page, "4,321")
    assert "4321" in (folder / "notebooks" / "motion.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("from analytics import Archive; Archive().events('cap')", "Did you mean 'cup'?"),
        ("import polars as pl; pl.DataFrame({'won': [1]}).filter(wins=1)", "Line 1: import"),
        ("import polars as pl; pl.read_csv('tour.ipynb')", 'write "notebooks/tour.ipynb"'),
    ],
)
def test_a_users_error_takes_a_few_lines(page, code, said):
    open_file(page, "mistakes.ipynb")
    type_in(page, "import", "a", code)
    run_all(page)
    assert len(shown(page, said).inner_text().strip().splitlines()) <= 5


def test_exhibits_work_and_can_be_read_in_the_dark_theme(page):
    open_file(page, "scratch.ipynb")
    run_all(page)
    card = shown(page, "To the bonuses")
    menu(page, "Settings", "Theme", "JupyterLab Dark")
    page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")
    page.locator("#jupyterlab-splash").wait_for(state="detached")

    exhibit, frame = in_front(page).locator(OUTPUTS).filter(has_text="José").all()[:2]
    name = exhibit.get_by_role("cell", name="José").first
    assert style(name, "color") == "rgb(27, 36, 48)"
    assert style(exhibit.locator(".dr"), "backgroundColor") == "rgb(255, 255, 255)"
    assert style(name, "textAlign") == "left"
    assert style(frame.get_by_role("cell", name="José"), "textAlign") == "left"
    assert in_front(page).locator("svg.marks:visible").count() == 1

    expect(exhibit.get_by_text("Show all")).to_be_hidden()
    expect(exhibit.get_by_text("unfolded")).to_be_hidden()
    exhibit.locator(".opener button").click()
    expect(exhibit.get_by_text("unfolded")).to_be_visible()
    exhibit.get_by_role("searchbox").press_sequentially("jose")
    expect(exhibit.locator(".scroll > table > tbody > tr:visible:not(.more)")).to_have_count(1)

    card.get_by_role("link").click()
    page.locator(TAB).get_by_text("bonuses.ipynb").wait_for()
