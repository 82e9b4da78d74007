"""Reading any declared table, from a folder, a workbook or a single file."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl

from analytics.errors import suggestion
from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake.cells.words import fold
from analytics.intake.context import Intake, quoted
from analytics.intake.formats import limits
from analytics.intake.formats.files import open_sheets, shown
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.columns import refuse_missing
from analytics.intake.layouts.forms import SheetLayout, header_list, layout_of, local_header
from analytics.intake.layouts.headers import Header, find_header, readings_of
from analytics.intake.layouts.rows import read_rows
from analytics.intake.layouts.sheet_names import report_unused, sheets_in
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language


def read_table(path: Path, table: FactTable, intake: Intake) -> pl.DataFrame:
    """One table from one file of any name. A bad cell is null, and recorded in `intake`."""
    sheets = chosen_sheets(open_sheets(Path(path), intake), intake)
    headers = list(whole_headers(sheets, [layout_of(table)], intake))
    if len(headers) > 1 and not intake.options.sheets:
        refuse_several_sheets([header.sheet for header in headers], intake)
        headers = []
    return as_table([read_rows(header, intake) for header in headers], table, intake)


def holds_table(path: Path, table: FactTable, options: ReadOptions | None = None) -> bool:
    """Whether a folder or workbook has a file or sheet named for `table`."""
    return bool(named_for(table, sheets_in(Path(path), [table], Intake(options or ReadOptions()))))


def named_for(table: FactTable, sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheets that have exactly the table's name, or else those whose name starts with it."""
    own = [sheet for sheet in sheets if sheet.table is table]
    return [sheet for sheet in own if not sheet.rest_of_name] or own


def table_of(sheets: Sequence[Sheet], table: FactTable, intake: Intake) -> pl.DataFrame:
    return as_table([*read_once_each(sheets, layout_of(table), intake).values()], table, intake)


def read_each(
    sheets: Sequence[Sheet], layout: SheetLayout, intake: Intake
) -> dict[Sheet, pl.DataFrame]:
    """The rows of each sheet that has a whole header."""
    headers = whole_headers(sheets, [layout], intake)
    return {header.sheet: read_rows(header, intake) for header in headers}


def read_once_each(
    sheets: Sequence[Sheet], layout: SheetLayout, intake: Intake, events: Mapping[str, str] = {}
) -> dict[Sheet, pl.DataFrame]:
    """Like `read_each`, but allows only one sheet with rows for each event or round.

    Two copies of a table would count its rows twice.
    """
    found = read_each(sheets, layout, intake)
    kept: dict[object, Sheet] = {}
    for sheet in (sheet for sheet, rows in found.items() if rows.height):
        if (first := kept.setdefault((sheet.event_among(events), sheet.round), sheet)) is not sheet:
            fault = _("This is the same table as {other}.", other=first.file)
            intake.refuse(fault, _("Keep one of the two here."), sheet.file)
    return {sheet: found[sheet] for sheet in kept.values()}


def whole_headers(
    sheets: Sequence[Sheet], layouts: Sequence[SheetLayout], intake: Intake
) -> Iterator[Header]:
    """Each sheet's header, if it lacks no column. Any other sheet is a cover, or is refused."""
    headers = {sheet: find_header(sheet, layouts, intake.saved_headers) for sheet in sheets}
    with_table = {sheet.source for sheet, header in headers.items() if _is_nearly_whole(header)}
    for sheet, header in headers.items():
        is_meant = _is_nearly_whole(header) or (sheet.round and sheet.looks_like_data)
        if header and not header.missing:
            yield header
        elif sheet.source in with_table and not is_meant:
            report_unused(sheet, (), intake)
        elif (
            line := header.line if header and _is_all_words(header) else _words_over_numbers(sheet)
        ):
            refuse_missing(readings_of(sheet, line, layouts, intake.saved_headers), intake)
        elif sheet.cells.height:
            _refuse_headless(sheet, layouts[0], intake)
        elif sheet.tab is None:
            intake.warn(_("This file is empty."), _("Check that it was saved."), sheet.file)


def _is_all_words(header: Header) -> bool:
    """A row of data may have a cell or two that read like headers, such as the id `A`."""
    return not any(text.isdigit() for text in header.texts.values())


def _words_over_numbers(sheet: Sheet) -> int | None:
    """The line of a header that has no known word: the first full row, if numbers only follow."""
    rows = [
        (n, [*filter(None, cells)]) for n, *cells in sheet.cells.head(limits.HEADER_ROWS).rows()
    ]
    line, first = max(rows, key=lambda row: len(row[1]), default=(0, []))
    has_numbers = any(cell[0].isdigit() for n, cells in rows if n > line for cell in cells)
    is_words = len(first) > 1 and not any(cell[0].isdigit() for cell in first)
    return line if is_words and has_numbers else None


def _is_nearly_whole(header: Header | None) -> bool:
    return header is not None and len(header.columns) > 2 * len(header.missing)


def as_table(frames: Sequence[pl.DataFrame], table: FactTable, intake: Intake) -> pl.DataFrame:
    """The rows of several sheets as `table` declares them, with its key checked."""
    if not frames:
        return table.no_rows
    rows = table.conform(pl.concat(frames, how="diagonal"))
    if table.key and rows.height > 1:
        needed = [c.name for c in table.columns if c.required and c.name in table.key]
        twice = rows.drop_nulls(needed).filter(pl.struct(table.key).is_duplicated())
        named = ", ".join(
            f"{local_header(name, current_language())} '{{{name}}}'" for name in needed
        )
        fault = _("More than one row has {values}.", values=named)
        intake.refuse_clashes(twice, table.key, fault, _("Keep one, or correct the other."))
    return rows


def chosen_sheets(sheets: list[Sheet], intake: Intake) -> list[Sheet]:
    """The sheets that the user names, or else all."""
    tabs = {sheet.tab for sheet in sheets if sheet.tab is not None}
    if sheets and not any(sheet.cells.height for sheet in sheets):
        intake.refuse(
            _("This file is empty."), _("Check that it was saved."), sheets[0].source.file
        )
    if not intake.options.sheets or not tabs:
        return sheets
    for name in intake.options.sheets:
        if fold(name) not in map(fold, tabs):
            fault = _("There is no sheet '{sheet}'.", sheet=quoted(name))
            intake.refuse(fault, suggestion(name, tabs), sheets[0].source.file)
    return [sheet for sheet in sheets if fold(sheet.tab or "") in map(fold, intake.options.sheets)]


def refuse_several_sheets(sheets: Sequence[Sheet], intake: Intake) -> None:
    names = ", ".join(f"'{quoted(sheet.tab or sheet.stem)}'" for sheet in sheets)
    intake.refuse(
        _("Several sheets could be meant: {names}.", names=names),
        _("Choose with --sheet NAME. If they are rounds of one event, name them like 'Round 1'."),
        sheets[0].source.file,
    )


def refuse_absent(table: FactTable, path: Path, intake: Intake) -> None:
    name = table_name(table.name, current_language())
    cure = _("Add a file {table}.csv, or a sheet named '{table}'.", table=name)
    intake.refuse(_("There is no table '{table}'.", table=name), cure, shown(path))


def _refuse_headless(sheet: Sheet, layout: SheetLayout, intake: Intake) -> None:
    needed = header_list(Header(sheet, layout, 0, {}, {}).missing)
    intake.refuse_whole(
        _("No header row was found among the first {count}.", count=limits.HEADER_ROWS),
        _("Put a row of headers above the data, such as: {names}.", names=needed),
        sheet.file,
        sheet.cells["line"].head(1),
    )
