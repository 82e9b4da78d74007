"""The few kinds of widget that every page is made of."""

import base64
import json
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import polars as pl
from markupsafe import Markup
from traitlets import Unicode

from analytics.desk import files, markup
from analytics.desk.markup import macros
from analytics.errors import DominorankError
from analytics.language import _

Widget = Any
# It may return a message for the top of the page.
Action = Callable[[], Markup | None]
Values = MutableMapping[str, Any]

_PAGE_ROWS = 1_000


class _Carrier(widgets.Text):  # type: ignore[misc]
    """Brings a form's content from desk.js, and does not send it back."""

    value = Unicode().tag(sync=True, echo_update=False)


class Controls:
    """The widgets of one drawing of the screen. Once it is closed, they do nothing."""

    def __init__(self, act: Callable[[Action], None], progress: Callable[..., None]) -> None:
        self.progress = progress
        self._act = act
        self._layout = widgets.Layout()
        self._made: list[Widget] = [self._layout]

    def close(self) -> None:
        self._act = lambda action: None
        for widget in self._made:
            widget.close()

    def _new(self, kind: Any, classes: str = "", **traits: Any) -> Widget:
        widget = kind(layout=self._layout, _dom_classes=classes.split(), **traits)
        self._made += [widget, *([widget.style] if hasattr(widget, "style") else [])]
        return widget

    def html(self, *content: Markup) -> Widget:
        return self._new(widgets.HTML, value=str(Markup().join(content)))

    def heading(self, text: str, about: str = "", level: int = 2) -> Widget:
        return self.html(macros().heading(level, text, about))

    def text(self, text: str, detail: str = "") -> Widget:
        return self.html(macros().paragraph(text, detail))

    def notes(self, tone: str, messages: Iterable[object]) -> Widget | None:
        notes = [markup.note(tone, message) for message in messages]
        return self.html(*notes) if notes else None

    def nothing_stored(self) -> Widget:
        return self.html(markup.note("plain", _("Load a championship first, or start a new one.")))

    def table(self, rows: pl.DataFrame, **labels: str) -> Widget:
        rest = _("The first {shown} rows of {all}.", shown=_PAGE_ROWS, all=rows.height)
        more = [macros().paragraph("", rest)] if rows.height > _PAGE_ROWS else []
        return self.html(markup.table(rows.head(_PAGE_ROWS), labels), *more)

    def link(self, text: str, file: Path, *, main: bool = False) -> Widget:
        link = macros().link(markup.address(file), text, main)
        return self._new(widgets.HTML, "link", value=str(link))

    def column(self, classes: str, children: Iterable[Widget | None]) -> Widget:
        return self._new(widgets.VBox, classes, children=[*filter(None, children)])

    def card(self, title: str, *children: Widget | None, about: str = "") -> Widget:
        return self.column("card", [title and self.heading(title, about, 3), *children])

    def row(self, *children: Widget | None, classes: str = "row") -> Widget:
        return self._new(widgets.HBox, classes, children=[*filter(None, children)])

    def button(self, text: str, action: Action, classes: str = "") -> Widget:
        button = self._new(widgets.Button, classes, description=text)
        button.on_click(lambda _button: self._act(action))
        return button

    def download(self, text: str, make: Callable[[], Path]) -> Widget:
        return self.button(text, lambda: _downloading(make()))

    def field(self, label: str, values: Values, key: str, classes: str = "") -> Widget:
        return self._typed(widgets.Text, label, values, key, classes)

    def lines(self, label: str, values: Values, key: str, example: str) -> Widget:
        return self._typed(widgets.Textarea, label, values, key, "wide", example)

    def _typed(
        self, kind: Any, label: str, values: Values, key: str, classes: str, example: str = ""
    ) -> Widget:
        # If each key were sent by itself, the last ones could arrive after the next click.
        traits = {"continuous_update": False, "placeholder": example}
        return self._bound(kind, label, values, key, classes, value=values.get(key, ""), **traits)

    def date(self, label: str, values: Values, key: str) -> Widget:
        return self._bound(widgets.DatePicker, label, values, key, "narrow", value=values.get(key))

    def choice(
        self,
        label: str,
        values: Values,
        key: str,
        words: Mapping[Any, str],
        classes: str = "",
        then: Action | None = None,
    ) -> Widget:
        """A list to pick one of the keys of `words`. `then` runs after each pick."""
        if values.setdefault(key, None) not in words:
            values[key] = next(iter(words))
        options = [(word, code) for code, word in words.items()]
        index = list(words).index(values[key])
        choice = self._bound(
            widgets.Dropdown, label, values, key, classes, options=options, index=index
        )
        if then:
            choice.observe(lambda _change: self._act(then), "value")
        return choice

    def _bound(
        self, kind: Any, label: str, values: Values, key: str, classes: str, **traits: Any
    ) -> Widget:
        """A widget that keeps `values[key]` up to date."""
        widget = self._new(kind, f"field {classes}", description=label, **traits)
        widget.observe(lambda change: values.update({key: change.new}), "value")
        return widget

    def drop(self, text: str, receive: Callable[[dict[str, bytes]], None]) -> Widget:
        hint = _(
            "Or click to choose. Excel, LibreOffice or CSV, up to {most} MB.",
            most=files.MOST_MEGABYTES,
        )
        form = macros().drop(text, hint, files.MOST_MEGABYTES * 10**6)
        return self._form(form, lambda sent: self._act(lambda: receive(_dropped(sent))))

    def form(self, form: Markup, keep: Callable[[dict[str, str]], None], submit: Action) -> Widget:
        """`keep` is given all its fields whenever one changes."""

        def arrived(sent: dict[str, Any]) -> None:
            keep(sent["fields"])
            if sent["submitted"]:
                self._act(submit)

        return self._form(form, arrived)

    def _form(self, form: Markup, arrived: Callable[[dict[str, Any]], None]) -> Widget:
        carrier = self._new(_Carrier, "carrier", continuous_update=False)
        carrier.observe(lambda change: arrived(json.loads(change.new)), "value")
        return self.column("desk-form", [self.html(form), carrier])


def redraw() -> None:
    """The action that does nothing. The screen is drawn again after every action."""


def setter(owner: object, name: str, value: object) -> Action:
    """The action that sets one attribute."""
    return partial(setattr, owner, name, value)


def _downloading(file: Path) -> Markup:
    text = _("Your browser is downloading this file:")
    return Markup(macros().download(markup.address(file), file.name, text))


def _dropped(sent: Mapping[str, Any]) -> dict[str, bytes]:
    files.refuse_too_much(len(sent["files"]), sent["size"])
    for name in (name for name, content in sent["files"] if content is None):
        fault = _("{name} cannot be read. If it is a folder, drop the files that are in it.")
        raise DominorankError(fault.format(name=name))
    return {name: base64.b64decode(content) for name, content in sent["files"]}
