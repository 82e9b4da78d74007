"""The sheets of a folder or workbook, and what the name of each says that it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake.cells.words import fold, folded, nearest, round_in
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder, is_table_file, listing, open_sheets
from analytics.intake.formats.sheet import Sheet
from analytics.language import _, current_language

# Sheets that the product itself writes beside the tables.
RULES_SHEET = "played-under"


@dataclass(frozen=True, eq=False)
class Part:
    """A sheet named `Resultados parejas ronda 3` has a `table`, a `rest` and a `round`."""

    sheet: Sheet
    table: FactTable | None
    round: int | None
    rest: tuple[str, ...]  # from the sheet's own name, its file's and its folder's

    def event_among(self, events: Mapping[str, str]) -> str | None:
        """`events` has each event's id by the folded names that may stand for it."""
        return next((events[text] for text in self.rest if text in events), None)


def parts_of(path: Path, tables: Sequence[FactTable], intake: Intake) -> list[Part]:
    if not is_folder(path):
        return _parts_of_file(path, (), tables, intake)
    parts = []
    for inner in listing(path, intake):
        if is_table_file(inner):
            parts += _parts_of_file(inner, (), tables, intake)
        elif is_folder(inner) and _holds_parts(inner.name, tables):
            for file in filter(is_table_file, listing(inner, intake)):
                parts += _parts_of_file(file, (inner.name,), tables, intake)
    return parts


def _holds_parts(folder: str, tables: Sequence[FactTable]) -> bool:
    table, number, _rest = _parsed(folder, tables)
    return bool(table or number) or fold(folder) in folded("rounds")


def _parts_of_file(
    path: Path, folders: tuple[str, ...], tables: Sequence[FactTable], intake: Intake
) -> list[Part]:
    named = any(_parsed(name, tables)[:2] != (None, None) for name in (path.stem, *folders))
    # Notes and pages lie around in folders, and one that cannot be read is no fault.
    is_aside = not named and path.suffix.lower() in (".txt", ".htm", ".html")
    sheets = open_sheets(path, replace(intake, problems=[]) if is_aside else intake)
    is_whole_book = sum(bool(_parsed(sheet.tab or "", tables)[0]) for sheet in sheets) > 1
    parts = []
    for sheet in sheets:
        names = (sheet.tab or "", *(() if is_whole_book else (sheet.stem, *folders)))
        found, rounds, rests = zip(*(_parsed(name, tables) for name in names), strict=True)
        table, number = next(filter(None, found), None), next(filter(None, rounds), None)
        parts.append(Part(sheet, table, number, tuple(filter(None, rests))))
    return parts


def _parsed(name: str, tables: Sequence[FactTable]) -> tuple[FactTable | None, int | None, str]:
    number, words = round_in(name)
    # A number in front only keeps the files in order.
    numbered = words[1:] if len(words) > 1 and words[0].isdecimal() else words
    known = {fold(text): table for table in tables for text in (table.name, *table.spellings)}
    for length in range(len(numbered), 0, -1):
        if table := known.get("".join(numbered[:length])):
            return table, number, "".join(numbered[length:])
    return None, number, "".join(words)


def is_own_sheet(part: Part) -> bool:
    return fold(part.sheet.tab or "") in {*folded("help"), fold(RULES_SHEET)}


def report_unused(part: Part, absent: Sequence[FactTable], intake: Intake) -> None:
    """Says that a sheet is left out. A slip in the name of an `absent` table is refused."""
    sheet = part.sheet
    if is_own_sheet(part) or not sheet.looks_like_data:
        return
    known = {fold(text): table.name for table in absent for text in (table.name, *table.spellings)}
    if not part.table and (near := nearest(sheet.tab or sheet.stem, known)):
        cure = _(
            "If it is the table '{table}', name it so. If not, name it something else.",
            table=table_name(known[near], current_language()),
        )
        intake.refuse(_("No table has this name, but one has nearly the same."), cure, sheet.file)
    else:
        cure = _("If it should be read, give it a table's name and headers.")
        intake.warn(_("This looks like data, but is not read."), cure, sheet.file)
