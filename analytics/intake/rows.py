"""One sheet's rows, typed as its layout declares."""

from dataclasses import replace

import polars as pl

from analytics.facts.table import Column, Kind
from analytics.intake import dates, limits
from analytics.intake.body import body_of
from analytics.intake.columns import positions
from analytics.intake.federations import mistaken_for
from analytics.intake.headers import Header
from analytics.intake.intake import Intake, quoted
from analytics.intake.options import ReadOptions
from analytics.intake.sheet import Sheet
from analytics.intake.values import Typed, typed


def read_rows(sheet: Sheet, header: Header, intake: Intake) -> pl.DataFrame:
    """The columns that the sheet has, with `file`, `line` and whether a bad cell made it `faulty`."""
    intake.sources.append(sheet.source)
    body = body_of(sheet, header, intake)
    places = positions(sheet, header, body, intake)
    texts = body.select(
        "line", *(pl.col(at).alias(name) for name, at in places.items()), pl.col("^heading$")
    ).with_columns(file=pl.lit(sheet.file), faulty=False)
    texts = _with_merged_cells(texts, header)
    columns = [column for column in header.layout.columns if column.name in texts.columns]
    options = _with_date_order(intake.options, texts, columns)
    rows = texts
    for column in columns:
        result = typed(texts[column.name], column, options, in_workbook=sheet.tab is not None)
        label = header.texts.get(places.get(column.name, ""), column.name)
        faulty = _report(texts, column, quoted(label), result, intake)
        rows = rows.with_columns(result.values.alias(column.name), faulty=pl.col("faulty") | faulty)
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
    if "heading" in texts.columns:
        own = ["round"] if "round" in texts.columns else []
        rounds = pl.coalesce(*own, pl.col("heading").cast(pl.String))
        texts = texts.with_columns(round=rounds).drop("heading")
    gapped = [name for name in header.layout.merged if name in texts and texts[name].has_nulls()]
    return texts.with_columns(filled_down(name).alias(name) for name in gapped)


def _with_date_order(
    options: ReadOptions, texts: pl.DataFrame, columns: list[Column]
) -> ReadOptions:
    """One date that can be read in only one way settles the others on its sheet."""
    dated = [column.name for column in columns if column.kind in (Kind.DATE, Kind.MOMENT)]
    written = {text for name in dated for text in texts[name].drop_nulls().unique()}
    return replace(options, dates=options.dates or dates.date_order(written))


def _report(
    texts: pl.DataFrame, column: Column, label: str, result: Typed, intake: Intake
) -> pl.Series:
    cells = texts.select("file", "line", text=column.name, label=pl.lit(label))
    faulty = cells["text"].is_in(list(result.faults)).fill_null(False)
    if result.faults:
        bad = cells.filter(faulty)
        listed = {text: result.faults[text] for text in bad["text"].head(limits.LISTED_ROWS)}
        described = pl.DataFrame(
            [(text, error.fault, error.cure) for text, error in listed.items()],
            schema=["text", "fault", "cure"],
            orient="row",
        )
        rows = bad.join(described, on="text", how="left", maintain_order="left")
        intake.refuse_rows(rows, "Under '{label}', '{text}' {fault}", "{cure}")
    if column.required and (empty := result.values.is_null() & ~faulty).any():
        intake.refuse_rows(cells.filter(empty), "The cell under '{label}' is empty.", "Fill it in.")
        return faulty | empty
    return faulty


def _warn_of_slips(rows: pl.DataFrame, name: str, intake: Intake) -> None:
    firsts = rows.drop_nulls(name).unique(name, keep="first", maintain_order=True)
    for written, file, line in firsts.select(name, "file", "line").head(limits.LISTED_ROWS).rows():
        if code := mistaken_for(written):
            fault = f"'{quoted(written)}' is no known country, so it is a federation of its own."
            intake.warn(fault, f"If it is {code}, correct it.", file, [line])
