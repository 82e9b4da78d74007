"""Printing: tables go to standard output, and messages to standard error."""

import re
import sys
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

import polars as pl
from anyascii import anyascii

from analytics.cli.options import OutputFormat
from analytics.errors import Problem
from analytics.language import _, current_language
from analytics.language.catalogue import CODED_COLUMNS, Notice, catalogue, vocabulary
from analytics.reporting.flat_tables import as_csv, as_excel_csv, as_json
from analytics.rulebook.book import Rulebook
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.loading import load_rulebook

_CODED = CODED_COLUMNS | {"result": "match_result"}
_CODED |= {name: name for name in ("status", "change", "kind", "outcome", "card", "severity")}


def tell(message: str) -> None:
    print(*map(_printable, message.split("\n")), sep="\n", file=sys.stderr)


def print_lines(lines: Iterable[str]) -> None:
    """Prints output that is not a table."""
    for line in lines:
        print(_printable(line))


def tell_notices(notices: Iterable[Notice | str]) -> None:
    for notice in notices:
        tell(_("Note: {text}", text=notice))


def tell_warnings(doubts: Iterable[Problem | Warning | str]) -> None:
    for doubt in doubts:
        tell(_("Warning: {text}", text=doubt))


def is_interactive() -> bool:
    """Whether a person is at a terminal, and so can be asked."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def confirmed(question: str) -> bool:
    """Asks at the terminal. Anything but a yes, in English or the user's language, is a no."""
    print(_printable(question), f"[{_('yes')}/{_('no')}]", end=" ", file=sys.stderr, flush=True)
    answer = anyascii(sys.stdin.readline().strip().casefold())
    return bool(answer) and any(anyascii(yes).startswith(answer) for yes in ("yes", _("yes")))


def print_table(table: pl.DataFrame, output_format: OutputFormat, *, worded: bool = True) -> None:
    if output_format == "table":
        sys.stdout.write(as_text(table, worded=worded))
    else:
        writers = {"csv": as_csv, "excel": as_excel_csv, "json": as_json}
        sys.stdout.write(writers[output_format](table))


def as_text(table: pl.DataFrame, *, worded: bool = True) -> str:
    """Aligned columns. Unlike a boxed table, this never cuts a name or a figure to fit.

    Column names and codes are English already. In another language they are `worded`.
    """
    columns = []
    for column in table:
        cells = [_printable(column.name), *map(_cell, column)]
        if worded and current_language() != "en":
            cells = _worded(column, cells[1:])
        width = max(map(len, cells))
        align = str.rjust if column.dtype.is_numeric() else str.ljust
        columns.append([align(cell, width) for cell in (cells[0], "-" * width, *cells[1:])])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _worded(column: pl.Series, cells: list[str]) -> list[str]:
    from babel.numbers import get_decimal_symbol

    say, name = catalogue(current_language()), column.name
    if column.dtype.is_float():
        cells = [cell.replace(".", get_decimal_symbol(say.locale)) for cell in cells]
    elif name == "action":  # as in "revert 3"
        cells = [re.sub(r"^\S+", lambda code: say.word(name, code[0]), cell) for cell in cells]
    elif name in _CODED:
        cells = [say.word(_CODED[name], cell) for cell in cells]
    return [say.column(name).label if name in vocabulary()["column"] else _printable(name), *cells]


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        if 1e-9 < abs(value) < 0.001:  # It would show as 0.
            return f"{Decimal(f'{value:.2g}'):f}"
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S} UTC"
    if isinstance(value, pl.Series):
        return "; ".join(map(_cell, value))
    return "" if value is None else _printable(str(value))


def _printable(text: str) -> str:
    """A control character in a name would otherwise reach the terminal as a command."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def tell_unapplied(rulebook: Rulebook, championship: str, used: ClassificationRules) -> None:
    """Says which of the user's `[classification]` settings a stored championship ignores."""
    files = {
        key: file
        for key, value in rulebook.classification
        if (file := rulebook.set_by.get(f"classification.{key}")) and value != getattr(used, key)
    }
    if files:
        note = _(
            "{championship} keeps the rules that it was played under, so these"
            " [classification] settings are not applied: {settings}. To correct its"
            " rules, import it again with --rules {file} and a --reason.",
            championship=championship,
            settings=", ".join(files),
            file=next(iter(files.values())),
        )
        tell_notices([note])


def tell_what_if(rulebook: Rulebook, file: str | None) -> None:
    """Says so if `file` ranks differently from the working folder's rules, the official ones."""
    if file and (rulebook.what_if or rulebook.ranking != load_rulebook().ranking):
        tell(_("These figures are a what-if, under the rules in {file}.", file=file))
