"""One sheet's rows, typed as its layout declares."""

import re
from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from analytics.facts.table import FactColumn, Kind
from analytics.intake.cells import dates
from analytics.intake.cells.federations import mistaken_for
from analytics.intake.cells.values import Typed, typed
from analytics.intake.cells.words import bare, fold
from analytics.intake.context import LISTED_ROWS, BadCellError, Intake, quoted
from analytics.intake.formats.sheet import Sheet, beyond_ascii
from analytics.intake.layouts.body import body_of
from analytics.intake.layouts.columns import column_positions
from analytics.intake.layouts.forms import BY_ENTRANT, BY_TABLE, headers_for
from analytics.intake.layouts.headers import Header
from analytics.intake.layouts.score_cells import (
    with_incidents_apart,
    with_scores_apart,
    with_winner_as_won,
)
from analytics.intake.options import ReadOptions
from analytics.language import _

# Signs of a wrong encoding: a lost letter, or inside a word another alphabet, a symbol or an
# accented capital.
_MISSPELT = (
    r"\x{fffd}|\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}|\p{Ll}[\p{Lu}&&[^\x00-\x7f]]"
    r"|\pL[[\pS\pP\p{No}]&&[^\x00-\x7f‘’´–—]]\p{Ll}"
)


def read_rows(header: Header, intake: Intake) -> pl.DataFrame:
    """The columns that the sheet has, with `file`, `line`, and `faulty` where a cell is bad."""
    sheet = header.sheet
    intake.sources.append(sheet.source)
    body = body_of(header, intake)
    positions = column_positions(header, body, intake)
    texts = body.select(
        "line", pl.col("^heading$"), file=pl.lit(sheet.file), faulty=False, **positions
    )
    _warn_of_hidden(header, texts, positions, intake)
    _warn_of_garbled(sheet, texts, positions, intake)
    texts = _filled_down(_filled_across(texts, sheet, positions), header)
    if header.layout is BY_TABLE:
        if bare(header.texts.get(positions.get("a", ""), "")) in map(bare, headers_for("winner")):
            texts = texts.with_columns(winner="a")
        texts = with_winner_as_won(with_scores_apart(texts, positions, intake), intake)
    if header.layout in (BY_TABLE, BY_ENTRANT):
        texts = with_incidents_apart(texts, intake)
    columns = [column for column in header.layout.columns if column.name in texts]
    options = _with_date_order(intake.options, texts, columns)
    epoch = None if sheet.tab is None else sheet.look.epoch
    values, faulty = [], texts["faulty"]
    for column in columns:
        result = typed(texts[column.name], column, options, epoch)
        values.append(result.values.alias(column.name))
        at = positions.get(column.name) or positions.get("scores", "")
        label = header.texts.get(at, column.name)
        if column.kind is Kind.PENALTY and "%" in label:
            result = _with_shares_only(texts[column.name], result)
        if result.faults or (column.required and result.values.has_nulls()):
            faulty |= _report(texts, column, quoted(label), result, intake)
    rows = pl.DataFrame([*values, texts["file"], texts["line"], faulty.alias("faulty")])
    for column in columns:
        if column.kind is Kind.FEDERATION:
            _warn_of_slips(rows, column.name, intake)
    return rows


def with_round(rows: pl.DataFrame, sheet: Sheet, *, among_others: bool) -> pl.DataFrame:
    """Rows with no round of their own take the one that their sheet or file is named for."""
    if "round" in rows and rows["round"].null_count() < rows.height:
        return rows
    # Among several sheets, a name that is only a number is a round too.
    numbers = (int(text) for text in sheet.rest_of_name if re.fullmatch("0?[1-9][0-9]?", text))
    number = sheet.round or (next(numbers, None) if among_others else None)
    is_meant = among_others or "table" in rows
    return rows.with_columns(round=pl.lit(number if is_meant else None, pl.Int64))


def _warn_of_hidden(
    header: Header, texts: pl.DataFrame, positions: Mapping[str, str], intake: Intake
) -> None:
    """What is hidden still counts: a filter hides rows that nobody meant to remove."""
    sheet, look = header.sheet, header.sheet.look
    cure = _("Show it and check it. If it should not count, delete it.")
    if look.is_hidden and texts.height:
        intake.warn(_("This sheet is hidden, and is read all the same."), cure, sheet.file)
    if lines := sorted(look.hidden_lines and look.hidden_lines.intersection(texts["line"])):
        intake.warn(
            _("Some rows are hidden, and are read all the same."),
            _("Show them and check them. If they should not count, delete them."),
            sheet.file,
            lines[:LISTED_ROWS],
        )
    cancelled = {line for line, at in look.cancelled if str(at) in positions.values()}
    if lines := sorted(cancelled and cancelled.intersection(texts["line"])):
        intake.warn(
            _("Some cells are struck through or show nothing, and are read all the same."),
            _("If they should count, clear their format. If not, delete them."),
            sheet.file,
            lines[:LISTED_ROWS],
        )
    for name, at in positions.items():
        if at in look.hidden_columns and texts[name].count():
            fault = _("The column '{header}' is hidden, and is read all the same.")
            intake.warn(
                fault.format(header=quoted(header.texts[at])), cure, sheet.file, [header.line]
            )


def _warn_of_garbled(
    sheet: Sheet, texts: pl.DataFrame, positions: Mapping[str, str], intake: Intake
) -> None:
    intake.warn_rows(
        sheet.mended.with_columns(file=pl.lit(sheet.file)),
        _("'{written}' has garbled accents, and is read as '{meant}'."),
        _("If that is wrong, type it again."),
    )
    found = beyond_ascii(texts.select("line", *positions), _MISSPELT)
    intake.warn_clashes(
        found.with_columns(file=pl.lit(sheet.file), sheet=pl.lit(sheet.file)),
        ["sheet"],
        _("Some letters here look wrong, as in '{text}'."),
        _("Type them again, or save the file as 'CSV UTF-8'. Or give its --encoding."),
    )


def filled_down(name: str) -> pl.Expr:
    """Fills each empty cell from the one above, as if they had been one merged cell.

    If the column repeats a value in the next row, it has no merged cells, and nothing is filled.
    """
    cells = pl.col(name)
    return pl.when((cells == cells.shift()).any()).then(cells).otherwise(cells.forward_fill())


def _filled_down(texts: pl.DataFrame, header: Header) -> pl.DataFrame:
    if "heading" in texts and ("round" not in texts or texts["round"].is_null().all()):
        texts = texts.with_columns(round=pl.col("heading").cast(pl.String))
    for name in header.layout.merged:
        if name in texts and texts[name].has_nulls():
            is_within_event = "event" in texts and name != "event"
            filled = filled_down(name).over("event") if is_within_event else filled_down(name)
            texts = texts.with_columns(filled.alias(name))
    return texts


def _filled_across(texts: pl.DataFrame, sheet: Sheet, positions: Mapping[str, str]) -> pl.DataFrame:
    """A cell merged over columns of one kind, such as both partners' penalties, is in each."""
    names = {int(at): name for name, at in positions.items() if re.search("_[ab][12]?$", name)}
    lines: dict[tuple[str, str], list[int]] = {}
    for top, bottom, left, right in sheet.look.merges:
        for at, name in names.items() if left in names else ():
            if left < at <= right and name.partition("_")[0] == names[left].partition("_")[0]:
                last = min(bottom, sheet.cells["line"][-1])
                lines.setdefault((names[left], name), []).extend(range(top, last + 1))
    for (source, name), own in lines.items():
        is_merged = pl.col("line").is_in(own)
        # `200-100` merged over both scores is already both.
        is_merged &= ~pl.col(source).str.contains(r"\d") if name.startswith("points") else True
        texts = texts.with_columns(pl.when(is_merged).then(source).otherwise(name).alias(name))
    return texts


def _with_date_order(
    options: ReadOptions, texts: pl.DataFrame, columns: list[FactColumn]
) -> ReadOptions:
    """One date that can be read in only one way settles the others on its sheet."""
    dated = [column.name for column in columns if column.kind in (Kind.DATE, Kind.MOMENT)]
    written = {text for name in dated for text in texts[name].unique() if text}
    return replace(options, dates=options.dates or dates.date_order(written))


def _with_shares_only(cells: pl.Series, penalties: Typed) -> Typed:
    """Under `Penalty (%)`, a 20 with no sign could be points or a percentage."""
    fault = BadCellError(
        _("Under '{header}', '{text}' may be points or a percentage."),
        _("Write a percentage with its sign, like 20%. For points, take the % out of the header."),
    )
    unsigned = cells.filter(penalties.values.str.contains(r"^[1-9][0-9]*$"))
    return replace(penalties, faults=penalties.faults | dict.fromkeys(unsigned, fault))


def _report(
    texts: pl.DataFrame, column: FactColumn, label: str, result: Typed, intake: Intake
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
    intake.refuse_rows(
        cells.filter(is_empty), _("The cell under '{header}' is empty."), _("Fill it in.")
    )
    return is_bad | is_empty


def _warn_of_slips(rows: pl.DataFrame, name: str, intake: Intake) -> None:
    firsts = (
        rows.select("file", "line", text=name)
        .drop_nulls()
        .unique("text", keep="first", maintain_order=True)
    )
    spelt: dict[str, str] = {}
    for file, line, text in firsts.head(LISTED_ROWS).rows():
        first = spelt.setdefault(fold(text), text)
        if meant := mistaken_for(text) or (first != text and first):
            fault = _(
                "'{text}' is no known country, so it is a federation of its own.", text=quoted(text)
            )
            intake.warn(fault, _("If it is {code}, correct it.", code=quoted(meant)), file, [line])
