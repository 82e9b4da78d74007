"""The real desk, served by its command and used through Chromium."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from analytics import Archive, verify
from analytics.desk.launchers import write_launchers
from tests.desk.cups import tables, workbook

pytestmark = [pytest.mark.slow, pytest.mark.browser]

PATIENCE = 300_000  # milliseconds


@pytest.fixture
def server():
    program = shutil.which("dominorank", path=Path(sys.executable).parent)
    command = [program, "desk", "--no-browser", "--lang", "es"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        process.address = process.stdout.readline().strip()
        yield process
        process.terminate()


@pytest.fixture
def browser(server):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no Chromium on PATH to open the desk in.")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        context = browser.new_context(base_url=server.address.partition("?")[0])
        context.set_default_timeout(PATIENCE)
        outside = []
        context.route(
            lambda url: urlsplit(url).hostname != "127.0.0.1",
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield context
        browser.close()
    assert outside == []


def test_from_an_empty_folder_to_a_corrected_site_in_spanish(server, browser):
    page = browser.new_page()

    def drop(content):
        file = {"name": "copa.xlsx", "mimeType": "application/octet-stream", "buffer": content}
        page.locator(".drop input").set_input_files(file)

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def sees(text):
        expect(page.locator(".desk:not(.busy)")).to_contain_text(text, timeout=PATIENCE)

    page.goto(server.address)
    drop(bytes(20_000_001))
    sees("Es demasiado")

    drop(workbook(tables(first_table=(200, "15o"))))
    sees("Un problema")
    expect(page.locator(".note.fault")).to_contain_text("línea 2")
    expect(page.locator(".note.fault + .rows")).to_contain_text("15o")
    assert Archive().revision == 0

    drop(workbook(tables()))
    button("Confirmar y guardar").dblclick()
    sees("Guardado como revisión 1.")

    # A reload loses nothing. Then table 1 turns out to have been won by 180, and not by 50.
    page.reload()
    button("Rondas").click()
    page.get_by_label("Mesa 1, Lado B").fill("20")
    button("Revisar los resultados").click()
    sees("Puestos que cambian")
    page.get_by_label("Motivo de la corrección").fill("La mesa 1 se anotó mal")
    button("Confirmar y guardar").click()
    sees("Guardado como revisión 2.")
    assert Archive().history()["reason"].drop_nulls().to_list() == ["La mesa 1 se anotó mal"]

    button("Publicar").click()
    button("Publicar ahora").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Abrir el sitio web").click()
    opened.value.goto("/files/reports/es/ranking/index.html")
    expect(opened.value.locator("tbody tr").first).to_contain_text("Ana Pérez")
    with page.expect_download() as download:
        button("Descargarlo en un zip").click()
    with zipfile.ZipFile(download.value.path()) as packed:
        packed.extractall("unpacked")
    assert [verdict.faults for verdict in verify("unpacked")] == [(), ()]

    # Without the token there is neither desk nor site, and no other computer is listened to.
    browser.clear_cookies()
    for path in ("/", "/?token=wrong", "/files/reports/index.html", "/voila/files/desk.ipynb"):
        assert browser.request.get(path).status == 403
    sockets = psutil.Process(server.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.skipif(os.name == "nt", reason="It runs the launcher for macOS and Linux.")
def test_the_launcher_opens_the_desk_in_its_own_folder():
    folder = Path("la federación's $folder").absolute()
    folder.mkdir()
    (folder / "language.txt").write_text("es", encoding="utf-8")
    assert write_launchers(folder, "es") == []
    [launcher] = folder.glob("*.sh")
    bare = {"PATH": os.defpath, "BROWSER": "true", "PYTHONPATH": os.getenv("PYTHONPATH", "")}
    with subprocess.Popen([launcher], stderr=subprocess.PIPE, env=bare, encoding="utf-8") as desk:
        told = desk.stderr.readline()
        desk.terminate()
    assert told.startswith("La mesa de control está abierta")
    assert len(write_launchers(folder, "es")) == 3


@pytest.mark.skipif(os.name == "nt", reason="Its browser is a shell script.")
def test_the_desk_stops_while_its_browser_is_still_running():
    browser = Path("browser").absolute()
    browser.write_text("#!/bin/sh\necho opened\nexec cat\n", encoding="ascii")
    browser.chmod(0o755)
    program = shutil.which("dominorank", path=Path(sys.executable).parent)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [program, "desk"], env=os.environ | {"BROWSER": str(browser)}, **pipes
    ) as desk:
        desk.stdout.readline()  # the address
        assert desk.stdout.readline() == "opened\n"
        desk.terminate()
        assert desk.wait(timeout=30) == 0
