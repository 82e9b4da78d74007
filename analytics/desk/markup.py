"""Text, problems and frames as HTML. Every value is escaped, so users' text stays text."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import polars as pl
from markupsafe import Markup

from analytics.archive.archive import Archive
from analytics.errors import Problem, where
from analytics.language import _, current_language
from analytics.language.catalogue import CODED_COLUMNS, Catalogue, Notice, catalogue
from analytics.reporting.exhibits import Note
from analytics.reporting.names import Names

STATIC = Path(__file__).with_name("static")

_FOR_THE_TERMINAL = re.compile(r"(?:^|[\s`(])--[a-z]{2}|`dominorank ")
_SENTENCE = re.compile(r".+?(?:[.?!](?: +|$)|$)", re.MULTILINE)
_OWN_FOLDER = re.compile(r"desk[/\\](?:received|made)[/\\][\da-f-]+[/\\]?")


@cache
def macros() -> Any:
    """The macros of static/parts.html."""
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(STATIC), autoescape=True)
    return templates.get_template("parts.html").module


def local() -> Catalogue:
    """Words, numbers and dates in the language of the screen."""
    return catalogue(current_language())


def worded(notices: Iterable[Notice], archive: Archive) -> list[str]:
    """The notices as text, with the names of championships and events in place of their ids."""
    notes = Names(archive, local()).notes(notices).exhibits
    return [one.text for one in notes if isinstance(one, Note)]


def label_for(column: str) -> str:
    return local().column(column).label


def address(file: Path) -> str:
    """Where the desk, and the lab too, serve a file of the working folder."""
    return f"/files/{quote(file.as_posix())}"


def for_the_desk(text: str) -> str:
    """A message without its sentences about commands: the desk has controls for those.

    >>> for_the_desk("Write it in full. Or say which with --dates day-first.")
    'Write it in full.'
    """
    return without_folders(_SENTENCE.sub(lambda one: _at_the_desk(one[0]), text)).strip()


def _at_the_desk(sentence: str) -> str:
    if "`dominorank athletes merge" in sentence:
        return _("If they are one person, join them under History and backup.") + " "
    return "" if _FOR_THE_TERMINAL.search(sentence) else sentence


def without_folders(text: str) -> str:
    """The text with the desk's own folders left out of each file's name."""
    return _OWN_FOLDER.sub("", text)


def note(tone: str, message: object, *, arrives: bool = False) -> Markup:
    """`tone` is plain, done, warning or fault."""
    if isinstance(message, Problem):
        place = where(without_folders(message.file), message.lines)
        told = without_folders(message.fault), place, for_the_desk(message.cure)
        return Markup(macros().note(tone, *told, arrives))
    text = for_the_desk(str(message)) or without_folders(str(message))
    return Markup(macros().note(tone, text, arrives=arrives))


def table(rows: pl.DataFrame, labels: Mapping[str, str] | None = None) -> Markup:
    """Columns take their usual labels, unless `labels` has others."""
    say, own = local(), labels or {}
    columns, cells = [], []
    for column in rows:
        name, kind = column.name, CODED_COLUMNS.get(column.name)
        label = own[name] if name in own else label_for(name)
        columns.append((label, "number" if column.dtype.is_numeric() else "text"))
        values = column.replace(say.words(kind)) if kind and name not in own else column
        cells.append([say.value(value) for value in values])
    return Markup(macros().table(columns, zip(*cells, strict=True)))
