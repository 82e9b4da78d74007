"""Reading any declared table, from a folder, a workbook or a single file."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl

from analytics.errors import suggestion
from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake import limits
from analytics.intake.cells.words import fold
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.files import open_sheets, shown
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.columns import listed, refuse_missing
from analytics.intake.layouts.forms import SheetLayout, layout_of, local_header
from analytics.intake.layouts.headers import Header, find_header, readings_of
from analytics.intake.layouts.rows import read_rows
from analytics.intake.layouts.sheet_names import Part, parts_of, report_unused
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language


def read_table(path: Path, table: FactTable, intake: Intake) -> pl.DataFrame:
    """One table from one file of any name. A bad cell is null, and recorded in `intake`."""
    sheets = chosen_sheets(open_sheets(Path(path), intake), intake)
    found = list(
        headed([Part(sheet, table, None, ()) for sheet in sheets], [layout_of(table)], intake)
    )
    if len(found) > 1 and not intake.options.sheets:
        refuse_several_sheets([part.sheet for part, _header in found], intake)
        found = []
    return conformed(
        [read_rows(part.sheet, header, intake) for part, header in found], table, intake
    )


def holds_table(path: Path, table: FactTable, options: ReadOptions | None = None) -> bool:
    """Whether a folder or workbook has a file or sheet named for `table`."""
    return bool(named_for(table, parts_of(Path(path), [table], Intake(options or ReadOptions()))))


def named_for(table: FactTable, parts: Sequence[Part]) -> list[Part]:
    """The parts that bear the table's name and no more, or else those whose name starts with it."""
    own = [part for part in parts if part.table is table]
    return [part for part in own if not part.rest] or own


def table_of(parts: Sequence[Part], table: FactTable, intake: Intake) -> pl.DataFrame:
    found = read_parts(parts, [layout_of(table)], intake)
    return conformed([rows for _part, rows in once_each(found, intake)], table, intake)


def read_parts(
    parts: Sequence[Part], layouts: Sequence[SheetLayout], intake: Intake
) -> list[tuple[Part, pl.DataFrame]]:
    found = headed(parts, layouts, intake)
    return [(part, read_rows(part.sheet, header, intake)) for part, header in found]


def headed(
    parts: Sequence[Part], layouts: Sequence[SheetLayout], intake: Intake
) -> Iterator[tuple[Part, Header]]:
    """The parts that have a whole header. The others are covers, or else are refused."""
    headers = [find_header(part.sheet, layouts, intake.saved_headers) for part in parts]
    found = list(zip(parts, headers, strict=True))
    with_table = {part.sheet.source for part, header in found if _is_nearly_whole(header)}
    for part, header in found:
        sheet = part.sheet
        is_meant = _is_nearly_whole(header) or (part.round and sheet.looks_like_data)
        if header and not header.missing:
            yield part, header
        elif sheet.source in with_table and not is_meant:
            report_unused(part, (), intake)
        elif (
            line := header.line if header and _is_all_words(header) else _words_over_numbers(sheet)
        ):
            refuse_missing(sheet, readings_of(sheet, line, layouts, intake.saved_headers), intake)
        elif sheet.cells.height:
            refuse_headless(sheet, layouts[0], intake)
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


def once_each(
    found: Sequence[tuple[Part, pl.DataFrame]], intake: Intake, events: Mapping[str, str] = {}
) -> list[tuple[Part, pl.DataFrame]]:
    """Two copies of a table would count its rows twice. One for each event or round is fine."""
    kept: dict[object, tuple[Part, pl.DataFrame]] = {}
    for part, rows in found:
        if rows.height:
            first, _rows = kept.setdefault((part.event_among(events), part.round), (part, rows))
            if first is not part:
                fault = _("This is the same table as {other}.", other=first.sheet.file)
                intake.refuse(fault, _("Keep one of the two here."), part.sheet.file)
    return list(kept.values())


def conformed(frames: Sequence[pl.DataFrame], table: FactTable, intake: Intake) -> pl.DataFrame:
    """The rows of several sheets as `table` declares them, with its key checked."""
    if not frames:
        return pl.DataFrame(schema=table.schema)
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


def refuse_headless(sheet: Sheet, layout: SheetLayout, intake: Intake) -> None:
    needed = listed(Header(layout, 0, {}, {}).missing)
    intake.refuse_whole(
        _("No header row was found among the first {count}.", count=limits.HEADER_ROWS),
        _("Put a row of headers above the data, such as: {names}.", names=needed),
        sheet.file,
        sheet.cells["line"].head(1),
    )
