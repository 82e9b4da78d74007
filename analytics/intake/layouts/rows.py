"""One sheet's rows, typed as its layout declares."""

from dataclasses import replace

import polars as pl

from analytics.facts.table import Column, Kind
from analytics.intake import limits
from analytics.intake.cells import dates
from analytics.intake.cells.cell import BadCellError
from analytics.intake.cells.federations import mistaken_for
from analytics.intake.cells.values import Typed, typed
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.body import body_of
from analytics.intake.layouts.columns import positions
from analytics.intake.layouts.headers import Header
from analytics.intake.options import ReadOptions


def read_rows(sheet: Sheet, header: Header, intake: Intake) -> pl.DataFrame:
    """The columns that the sheet has, with `file`, `line`, and `faulty` where a cell is bad."""
    intake.sources.append(sheet.source)
    body = body_of(sheet, header, intake)
    places = positions(sheet, header, body, intake)
    texts = body.select(
        "line", pl.col("^heading$"), file=pl.lit(sheet.file), faulty=False, **places
    )
    texts = _with_merged_cells(texts, header)
    columns = [column for column in header.layout.columns if column.name in texts]
    options = _with_date_order(intake.options, texts, columns)
    values, faulty = [], texts["faulty"]
    for column in columns:
        result = typed(
            texts[column.name],
            column,
            options,
            None if sheet.tab is None else dates.SPREADSHEET_EPOCH,
        )
        values.append(result.values.alias(column.name))
        label = header.texts.get(places.get(column.name, ""), column.name)
        if column.kind is Kind.PENALTY and "%" in label:
            result = _with_shares_only(texts[column.name], result)
        if column.kind is Kind.PENALTY and sheet.tab is not None:
            intake.warn_rows(
                texts.filter(pl.col(column.name) == "1").select("file", "line"),
                "This penalty is read as 1 point, but a workbook also keeps 100% as 1.",
                "If it is the whole goal, write it in points.",
            )
        if result.faults or (column.required and result.values.has_nulls()):
            faulty |= _report(texts, column, quoted(label), result, intake)
    rows = pl.DataFrame([*values, texts["file"], texts["line"], faulty.alias("faulty")])
    for column in columns:
        if column.kind is Kind.FEDERATION:
            _warn_of_slips(rows, column.name, intake)
    return rows


def filled_down(name: str) -> pl.Expr:
    """A merged cell gives its value to its first row only, and so never repeats it in the next.

    In a column that does repeat its values, an empty cell is an omission and stays empty.
    """
    cells = pl.col(name)
    return pl.when((cells == cells.shift()).any()).then(cells).otherwise(cells.forward_fill())


def _with_merged_cells(texts: pl.DataFrame, header: Header) -> pl.DataFrame:
    if "heading" in texts and ("round" not in texts or texts["round"].is_null().all()):
        texts = texts.with_columns(round=pl.col("heading").cast(pl.String))
    for name in header.layout.merged:
        if name in texts and texts[name].has_nulls():
            is_within_event = "event" in texts and name != "event"
            filled = filled_down(name).over("event") if is_within_event else filled_down(name)
            texts = texts.with_columns(filled.alias(name))
    return texts


def _with_date_order(
    options: ReadOptions, texts: pl.DataFrame, columns: list[Column]
) -> ReadOptions:
    """One date that can be read in only one way settles the others on its sheet."""
    dated = [column.name for column in columns if column.kind in (Kind.DATE, Kind.MOMENT)]
    written = {text for name in dated for text in texts[name].unique() if text}
    return replace(options, dates=options.dates or dates.date_order(written))


def _with_shares_only(cells: pl.Series, penalties: Typed) -> Typed:
    """Under `Penalty (%)`, a bare 20 is points by the cell and a share by the header."""
    fault = BadCellError(
        "Under '{header}', '{text}' may be points or a percentage.",
        "Write a percentage with its sign, like 20%. For points, take the % out of the header.",
    )
    bare = cells.filter(penalties.values.str.contains(r"^[1-9][0-9]*$"))
    return replace(penalties, faults=penalties.faults | dict.fromkeys(bare, fault))


def _report(
    texts: pl.DataFrame, column: Column, label: str, result: Typed, intake: Intake
) -> pl.Series:
    """Refuses the column's bad cells, and returns where they are."""
    cells = texts.select("file", "line", text=column.name, header=pl.lit(label))
    is_bad = cells["text"].is_in(list(result.faults)).fill_null(False)
    advice = pl.DataFrame(
        [(text, error.fault, error.cure) for text, error in result.faults.items()],
        dict.fromkeys(("text", "fault", "cure"), pl.String),
        orient="row",
    )
    bad = cells.join(advice, on="text", maintain_order="left")
    for (fault, cure), rows in bad.group_by("fault", "cure", maintain_order=True):
        intake.refuse_rows(rows, str(fault), str(cure))
    is_empty = result.values.is_null() & ~is_bad & column.required
    intake.refuse_rows(cells.filter(is_empty), "The cell under '{header}' is empty.", "Fill it in.")
    return is_bad | is_empty


def _warn_of_slips(rows: pl.DataFrame, name: str, intake: Intake) -> None:
    for written in rows[name].unique(maintain_order=True).head(limits.LISTED_ROWS):
        if written and (code := mistaken_for(written)):
            file, line = rows.filter(pl.col(name) == written).select("file", "line").row(0)
            fault = f"'{quoted(written)}' is no known country, so it is a federation of its own."
            intake.warn(fault, f"If it is {code}, correct it.", file, [line])
