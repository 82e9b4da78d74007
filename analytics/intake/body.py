"""The rows under a header, less repeated headers, round headings, totals and notes."""

import re

import polars as pl

from analytics.facts.table import Kind
from analytics.intake.headers import Header
from analytics.intake.intake import Intake
from analytics.intake.sheet import Sheet
from analytics.intake.words import round_named

_LINE = pl.col("line")
_TOTAL = r"(?i)^(sub|grand? )?(total(es|s)?|sumas?|sum)( general)?:?$"
_NUMBER = r"^[-+\d.,\s%]+$"


def body_of(sheet: Sheet, header: Header, intake: Intake) -> pl.DataFrame:
    """The rows of data. `heading` is the round named by a line such as `Ronda 2` above them."""
    above = sheet.cells.filter(header.line >= _LINE)
    _refuse_data_above(above.head(-1), sheet, header, intake)
    lone = _lone_cells(sheet)
    rounds = {text: round_named(text) for text in lone["text"].unique()}
    headings = lone.select(
        "line", heading=pl.col("text").replace_strict(rounds, default=None, return_dtype=pl.Int64)
    ).drop_nulls()
    if "round" not in (column.name for column in header.layout.columns):
        headings = headings.clear()
    rows = sheet.cells.filter(header.line < _LINE)
    skipped = pl.concat([_repeats(rows, above), headings["line"]])
    others = lone.filter(header.line < _LINE, ~_LINE.is_in(skipped.implode()))
    asides = pl.concat([_notes(others, header), _totals(rows)]).unique("line", maintain_order=True)
    intake.warn_rows(
        asides.with_columns(file=pl.lit(sheet.file)),
        "'{text}' is taken for a note or a total, and its row is ignored.",
        "If it is data, fill in the rest of the row.",
    )
    if len(skipped := pl.concat([skipped, asides["line"]])):
        rows = rows.filter(~_LINE.is_in(skipped.implode()))
    return rows.join_asof(headings, on="line") if headings.height else rows


def _lone_cells(sheet: Sheet) -> pl.DataFrame:
    """The rows that hold a single cell, with its `text` and position."""
    filled = pl.sum_horizontal(pl.col(sheet.positions).is_not_null())
    at = pl.coalesce(pl.when(pl.col(n).is_not_null()).then(pl.lit(n)) for n in sheet.positions)
    return sheet.cells.filter(filled == 1).select("line", text=pl.coalesce(sheet.positions), at=at)


def _repeats(rows: pl.DataFrame, above: pl.DataFrame) -> pl.Series:
    """The lines that repeat the header or a title, as each page of a printout does."""
    names = rows.columns[1:]
    texts = {text for row in above.drop("line").rows() for text in row if text}
    cased = [case(text) for text in texts for case in (str, str.upper, str.lower, str.title)]
    suspects = rows.filter(pl.any_horizontal(pl.col(names).is_in(cased)))
    lower = pl.col(names).str.to_lowercase()
    return suspects.with_columns(lower).join(
        above.select(lower), on=names, how="semi", nulls_equal=True
    )["line"]


def _notes(lone: pl.DataFrame, header: Header) -> pl.DataFrame:
    """Lone words where no name or id belongs, or that read as a remark."""
    texts = {
        column.name for column in header.layout.columns if column.kind in (Kind.TEXT, Kind.ATHLETE)
    }
    for_names = [at for at, name in header.meanings.items() if name in texts - {"event"}]
    text = pl.col("text")
    is_remark = text.str.contains(r"^[#*]|: ") | (text.str.count_matches(" ") > 5)
    has_no_name = ~pl.col("at").is_in(for_names) & text.str.contains(r"\pL{3}|^[-=_]{3}")
    # A row typed with another separator, or with spaces, is one cell too, and is no note.
    is_row = text.str.contains(r"[,;\t|].*[,;\t|]") & text.str.contains(
        r"(^|[,;\t|])\s*\d+([,;\t|]|$)"
    )
    is_row |= text.str.contains(r"^\d+ .* \d+$")
    # In a table of groups, a lone word may say that another group starts.
    is_event = pl.col("at").is_in([at for at, name in header.meanings.items() if name == "event"])
    return lone.filter(is_remark | (has_no_name & ~is_event), ~is_row).select("line", "text")


def _totals(rows: pl.DataFrame) -> pl.DataFrame:
    names = rows.columns[1:]
    suspects = rows.with_columns(text=pl.coalesce(names)).filter(
        pl.col("text").str.contains(_TOTAL)
    )
    words = pl.sum_horizontal(~pl.col(names).str.contains(_NUMBER).fill_null(True))
    return suspects.filter(words == 1).select("line", "text")


def _refuse_data_above(above: pl.DataFrame, sheet: Sheet, header: Header, intake: Intake) -> None:
    """Sorting a sheet can leave its header in the middle."""
    kinds = {column.name: column.kind for column in header.layout.columns}
    numeric = [at for at, name in header.meanings.items() if kinds.get(name) is Kind.WHOLE]
    for row in above.iter_rows(named=True):
        filled = [row[at] for at in header.meanings if row[at] and not row[at].endswith(":")]
        numbers = [re.match(_NUMBER, row[at]) for at in numeric if row[at]]
        if numbers and all(numbers) and len(filled) >= max(3, len(header.meanings) // 2 + 1):
            fault = (
                f"This looks like a row of data, but the header is below it, on row {header.line}."
            )
            intake.refuse(fault, "Move the header to the top.", sheet.file, [row["line"]])
