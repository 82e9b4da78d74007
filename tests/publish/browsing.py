"""Opening published pages from the disk, and following their links."""

import posixpath
import re
import shutil
from contextlib import contextmanager
from html import unescape

import pytest
from playwright.sync_api import sync_playwright

PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
_SCRIPT = re.compile(r"<script>.*?</script>", re.DOTALL)


@contextmanager
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("There is no Chromium on PATH to open the pages in.")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=program, args=arguments)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, size):
    """It fails on an error in a script, and on a request that fails or leaves the disk."""
    faults = []
    page = browser.new_page(viewport=size, offline=True)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda to: to.url.startswith(("file:", "data:")) or faults.append(to.url))
    yield page
    page.close()
    assert faults == []


def broken_links(folder):
    """Follows every link from the folder's index. A page that none reaches must redirect."""
    files = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    faults, ids, anchors, waiting = [], {}, set(), {"index.html"}
    while waiting:
        name = waiting.pop()
        text = _SCRIPT.sub("", (folder / name).read_text(encoding="utf-8"))
        ids[name] = set(re.findall(r' id="([^"]*)"', text))
        for link in set(re.findall(r' (?:href|src)="(?!data:)([^"]*)"', text)):
            path, _, anchor = unescape(link).partition("#")
            target = posixpath.normpath(posixpath.join(name, "..", path)) if path else name
            anchors |= {(target, anchor)} if anchor else set()
            if target not in files:
                faults.append(f"{name} leads to {link}")
            elif target.endswith(".html") and target not in ids:
                waiting.add(target)
    faults += [f"{to} has no #{anchor}" for to, anchor in anchors if anchor not in ids.get(to, ())]
    unreached = (name for name in files - ids.keys() if name.endswith(".html"))
    lost = (n for n in unreached if b'http-equiv="refresh"' not in (folder / n).read_bytes())
    return faults + [f"nothing leads to {name}" for name in lost]
