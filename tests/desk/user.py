"""Someone at the desk, who clicks and types in its widgets with no browser."""

import base64
import json
from pathlib import Path

import ipywidgets as widgets
from bs4 import BeautifulSoup

from analytics.desk import files
from analytics.desk.screen import Screen


class User:
    def __init__(self):
        self.screen = Screen()

    def all(self, kind, label=None):
        found, waiting = [], [self.screen.root]
        while waiting:
            widget = waiting.pop(0)
            waiting[:0] = getattr(widget, "children", ())
            if isinstance(widget, kind) and label in (None, getattr(widget, "description", "")):
                found.append(widget)
        assert not files.LOG.exists(), files.LOG.read_text(encoding="utf-8")
        return found

    @property
    def page(self):
        return BeautifulSoup("".join(one.value for one in self.all(widgets.HTML)), "html.parser")

    @property
    def text(self):
        return " ".join(self.page.stripped_strings)

    @property
    def tables(self):
        """The cells of each table, less its headings."""
        bodies = self.page.select(".rows tbody")
        return [[[cell.text for cell in row("td")] for row in body("tr")] for body in bodies]

    def button(self, label, nth=0):
        found = self.all(widgets.Button, label)
        assert found, self.text
        return found[nth]

    def click(self, *labels):
        for label in labels:
            self.button(label).click()

    def fill(self, label, value, nth=0):
        field = self.all(widgets.ValueWidget, label)[nth]
        setattr(field, "label" if isinstance(field, widgets.Dropdown) else "value", value)

    def drop(self, dropped):
        sent = [[name, base64.b64encode(content).decode()] for name, content in dropped.items()]
        self._send(-1, size=sum(map(len, dropped.values())), files=sent)

    def type_scores(self, typed, *, submitted=True):
        shown = {one["name"]: one.get("value", "") for one in self.page.select(".scores [name]")}
        self._send(0, submitted=submitted, fields=shown | typed)

    def _send(self, nth, **content):
        """As desk.js does."""
        self.all(widgets.Text, "")[nth].value = json.dumps(content)

    def download(self, label):
        self.click(label)
        link = self.page.select_one("a[download]")
        assert link, self.text
        return Path(link["href"].removeprefix("/files/").partition("?")[0])

    def store(self, dropped):
        self.click("Load results")
        self.drop(dropped)
        self.click("Confirm and store")
