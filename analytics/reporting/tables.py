"""From a polars frame to a table exhibit, and from its values to the text of its cells."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

import polars as pl

from analytics.language import _
from analytics.language.catalogue import CODED_COLUMNS, Catalogue
from analytics.language.catalogue import catalogue as catalogue
from analytics.reporting.exhibits import Column, Style, Table

NUMERIC: tuple[Style, ...] = ("number", "signed", "percent", "movement")
_PLAIN = (pl.String(), pl.Boolean(), pl.List(pl.String))
_SIGNS = {"signed": ("+", "−"), "movement": ("▲ ", "▼ ")}


def table(
    frame: pl.DataFrame,
    columns: Sequence[Column | str] | None = None,
    say: Catalogue | None = None,
    *,
    title: str = "",
    note: str = "",
    empty: str = "",
    data: str = "",
    bulletin: bool = True,
    breakdown: Table | None = None,
    by: str = "",
    keep: Sequence[str] = (),
) -> Table:
    """The `columns` of `frame` (by default all), labelled from the catalogue.

    `data` names its CSV, JSON and workbook sheet, which also get the unshown columns in `keep`.
    Each row opens on the rows of `breakdown` that share its value of `by`; both must hold `by`.

    >>> shown = table(pl.DataFrame({"place": [1], "points": [822.5]}), say=catalogue("es"))
    >>> [(column.label, *cell_texts(shown, column)) for column in shown.columns]
    [('Puesto', '1'), ('Puntos', '822,5')]
    """
    say = say or catalogue()
    schema = dict(zip(frame.columns, frame.dtypes, strict=True))  # quicker than `frame.schema`
    bare = (Column(name, words=CODED_COLUMNS.get(name, "")) for name in schema)
    given = [Column(c) if isinstance(c, str) else c for c in columns or bare]
    shown = [described(column, schema[column.name], say) for column in given]
    unshown = (name for c in given for name in (c.link_by, c.under, c.under_link_by, c.tone_by))
    used = [*(column.name for column in given), by, *keep, *unshown]
    if breakdown and by not in breakdown.values:
        raise ValueError(
            _(
                "The breakdown lacks the column '{column}'. Build it with keep=['{column}'].",
                column=by,
            )
        )
    values = {name: _plain(frame.get_column(name)) for name in dict.fromkeys(used) if name}
    if schema.get("what_if") == pl.Boolean and frame["what_if"].any():
        note = f"{say('This is a what-if, not an official result.')} {note}".strip()
        title = say("What-if: {title}", title=title) if title else say("What-if")
        values.setdefault("what_if", frame["what_if"].to_list())
    return Table(
        columns=[_aligned(c, values[c.name]) if schema[c.name].is_float() else c for c in shown],
        values=values,
        lang=say.lang,
        title=title,
        note=note,
        empty=empty,
        data=data,
        bulletin=bulletin,
        breakdown=breakdown,
        by=by,
    )


@lru_cache(maxsize=5_000)  # hundreds of pages have the same columns
def described(column: Column, dtype: pl.DataType, say: Catalogue) -> Column:
    usual = say.column(column.name)
    return replace(
        column,
        label=column.label or usual.label,
        short=column.short or ("" if column.label else usual.short),
        meaning=column.meaning or usual.meaning,
        style=column.style
        or ("text" if column.words or column.name == "year" else _style_of(dtype)),
    )


def _aligned(column: Column, values: Sequence[Any]) -> Column:
    """The same decimals all the way down, and no more than any of its numbers needs."""
    if column.decimals is not None or column.style not in ("number", "signed"):
        return column
    fractions = [abs(value) for value in values if isinstance(value, float) and value % 1]
    if 1e-9 < (smallest := min(fractions, default=1)) < 0.005 and max(fractions) < 1:
        return _with_decimals(column, 1 - math.floor(math.log10(smallest)))  # or it would show as 0
    parts = [round(value, 2) for value in fractions]
    if all(part % 1 == 0 for part in parts):
        return column
    return _with_decimals(column, 1 if all(round(part, 1) == part for part in parts) else 2)


@lru_cache(maxsize=5_000)
def _with_decimals(column: Column, decimals: int) -> Column:
    return replace(column, decimals=decimals)


def _style_of(dtype: pl.DataType) -> Style:
    if dtype.is_numeric():
        return "number"
    return "date" if dtype == pl.Date else "flag" if dtype == pl.Boolean else "text"


def _plain(column: pl.Series) -> list[Any]:
    dtype, values = column.dtype, column.to_list()
    if dtype.is_integer() or dtype in _PLAIN:
        return values
    if dtype.is_numeric():
        return [None if v is None or not math.isfinite(v) else float(v) for v in values]
    if isinstance(dtype, pl.List):
        return [v and [None if item is None else str(item) for item in v] for v in values]
    return [None if value is None else str(value) for value in values]


def cell_texts(table: Table, column: Column) -> list[str]:
    """A column's cells as a reader of the table's language sees them."""
    text_of = _writer(column, table.lang)
    return [column.missing if v is None else text_of(v) for v in table.values[column.name]]


def _writer(column: Column, lang: str) -> Callable[[Any], str]:
    if column.words:
        return lambda code: word_for(code, column, catalogue(lang))
    if column.style == "text":
        return joined
    return lambda value: _local(value, column.style, column.decimals, lang)


def word_for(code: object, column: Column, say: Catalogue) -> str:
    """A code that has no word stands for itself."""
    if isinstance(column.words, str):
        return say.word(column.words, joined(code))
    return column.words.get(str(code), joined(code))


def joined(value: object) -> str:
    """The text of a cell, which may list a pair's or a team's members."""
    if isinstance(value, list):
        return " / ".join(item for item in value if item is not None)
    return "" if value is None else str(value)


@lru_cache(maxsize=50_000)
def _local(value: Any, style: Style, decimals: int | None, lang: str) -> str:
    say = catalogue(lang)
    if style == "date":
        return say.date(date.fromisoformat(value), "medium")
    if style == "flag":
        return say.value(bool(value))
    size = say.percent(abs(value), decimals or 0) if style == "percent" else None
    size = size or say.number(abs(value), decimals)
    if not any(digit in size for digit in "123456789"):
        return "=" if style == "movement" else size
    return _SIGNS.get(style, ("", "−"))[value < 0] + size


def tones(table: Table, column: Column) -> list[str]:
    """For each cell "good", "bad", "muted" or nothing. A tone never carries meaning alone."""
    if column.tone_by:
        return [t if t in ("good", "bad", "muted") else "" for t in table.values[column.tone_by]]
    if column.style == "movement":
        moves = table.values[column.name]
        return ["muted" if not move else "good" if move > 0 else "bad" for move in moves]
    return [""] * table.height


def rows_by(rows: pl.DataFrame, *key: str) -> Callable[..., pl.DataFrame]:
    """A function from the values of `key` to their rows, in order. There may be none.

    It takes far less memory than `partition_by`, which makes every part at once.

    >>> places_of = rows_by(pl.DataFrame({"athlete": list("787"), "place": [3, 1, 2]}), "athlete")
    >>> places_of("7")["place"].to_list(), places_of("9")["place"].to_list()
    ([3, 2], [])
    """
    rows = rows.sort(key, maintain_order=True).rechunk()
    sizes = rows.select(key).group_by(key, maintain_order=True).len("_rows")
    spans = sizes.select(pl.col("_rows").cum_sum().shift(fill_value=0).alias("_first"), "_rows")
    span_of = dict(zip(sizes.select(key).rows(), spans.rows(), strict=True))
    return lambda *subject: rows.slice(*span_of.get(subject, (0, 0)))
