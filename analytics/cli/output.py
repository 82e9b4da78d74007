"""Printing: tables go to standard output, and messages to standard error."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

import polars as pl

from analytics.cli.options import OutputFormat
from analytics.errors import Problem
from analytics.language.catalogue import catalogue
from analytics.language.notice import Notice
from analytics.reporting.flat_tables import as_csv, as_json


def tell(message: str) -> None:
    print(*map(_printable, message.split("\n")), sep="\n", file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    """Output that is no table."""
    for line in lines:
        print(_printable(line))


def tell_notices(notices: Iterable[Notice], lang: str = "en") -> None:
    for notice in notices:
        say = catalogue(lang)
        tell(say("word.note", text=say.notice(notice)))


def tell_warnings(doubts: Iterable[Problem | Warning | str]) -> None:
    for doubt in doubts:
        tell(f"Warning: {doubt}")


@contextmanager
def warnings_told() -> Iterator[None]:
    """Prints the API's Python warnings as plain messages."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield
    tell_warnings(warning.message for warning in caught or ())


def print_table(table: pl.DataFrame, output_format: OutputFormat) -> None:
    writers = {"table": as_text, "csv": as_csv, "json": as_json}
    sys.stdout.write(writers[output_format](table))


def as_text(table: pl.DataFrame) -> str:
    """Aligned columns. Unlike a boxed table, this never cuts a name or a figure to fit."""
    columns = []
    for column in table:
        cells = [column.name, *map(_cell, column)]
        width = max(map(len, cells))
        align = str.rjust if column.dtype.is_numeric() else str.ljust
        columns.append([align(cell, width) for cell in (cells[0], "-" * width, *cells[1:])])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S} UTC"
    if isinstance(value, pl.Series):
        return "; ".join(map(_cell, value))
    return "" if value is None else _printable(str(value))


def _printable(text: str) -> str:
    """A control character in a name would otherwise reach the terminal as a command."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
