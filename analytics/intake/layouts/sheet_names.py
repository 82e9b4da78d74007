"""The sheets of a folder or workbook, and what the name of each says that it holds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analytics.facts.spellings import table_name
from analytics.facts.table import FactTable
from analytics.intake.cells.words import fold, folded, nearest, round_in
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder, is_table_file, listing, open_sheets
from analytics.intake.formats.sheet import Sheet
from analytics.language import _, current_language

# The sheet in which an export gives the rules that the championship was played under.
RULES_SHEET = "played-under"


def sheets_in(path: Path, tables: Sequence[FactTable], intake: Intake) -> list[Sheet]:
    """The sheets of a file or folder, each with the table and the round that its name gives."""
    if not is_folder(path):
        return _sheets_of_file(path, (), tables, intake)
    sheets = []
    for inner in listing(path, intake):
        if is_table_file(inner):
            sheets += _sheets_of_file(inner, (), tables, intake)
        elif is_folder(inner) and _is_named_for_data(inner.name, tables):
            for file in filter(is_table_file, listing(inner, intake)):
                sheets += _sheets_of_file(file, (inner.name,), tables, intake)
    return sheets


def _is_named_for_data(folder: str, tables: Sequence[FactTable]) -> bool:
    table, number, _rest = _parsed(folder, tables)
    return bool(table or number) or fold(folder) in folded("rounds")


def _sheets_of_file(
    path: Path, folders: tuple[str, ...], tables: Sequence[FactTable], intake: Intake
) -> list[Sheet]:
    is_named = any(_parsed(name, tables)[:2] != (None, None) for name in (path.stem, *folders))
    # A folder may also hold notes and web pages. It is no error if these cannot be read.
    is_aside = not is_named and path.suffix.lower() in (".txt", ".htm", ".html")
    sheets = open_sheets(path, replace(intake, problems=[]) if is_aside else intake)
    is_whole_book = sum(bool(_parsed(sheet.tab or "", tables)[0]) for sheet in sheets) > 1
    named = []
    for sheet in sheets:
        names = (sheet.tab or "", *(() if is_whole_book else (sheet.stem, *folders)))
        found, rounds, rests = zip(*(_parsed(name, tables) for name in names), strict=True)
        table, number = next(filter(None, found), None), next(filter(None, rounds), None)
        rest = tuple(filter(None, rests))
        named.append(replace(sheet, table=table, round=number, rest_of_name=rest))
    return named


def _parsed(name: str, tables: Sequence[FactTable]) -> tuple[FactTable | None, int | None, str]:
    """The table and the round that a name gives, and the rest of the name, folded."""
    number, words = round_in(name)
    # A number in front only keeps the files in order.
    numbered = words[1:] if len(words) > 1 and words[0].isdecimal() else words
    known = {fold(text): table for table in tables for text in (table.name, *table.spellings)}
    for length in range(len(numbered), 0, -1):
        if table := known.get("".join(numbered[:length])):
            return table, number, "".join(numbered[length:])
    return None, number, "".join(words)


def report_unused(sheet: Sheet, absent: Sequence[FactTable], intake: Intake) -> None:
    """Says that a sheet is left out. A slip in the name of an `absent` table is refused."""
    is_written_by_us = fold(sheet.tab or "") in {*folded("help"), fold(RULES_SHEET)}
    if is_written_by_us or not sheet.looks_like_data:
        return
    known = {fold(text): table.name for table in absent for text in (table.name, *table.spellings)}
    if not sheet.table and (near := nearest(sheet.tab or sheet.stem, known)):
        cure = _(
            "If it is the table '{table}', name it so. If not, name it something else.",
            table=table_name(known[near], current_language()),
        )
        intake.refuse(_("No table has this name, but one has nearly the same."), cure, sheet.file)
    else:
        cure = _("If it should be read, give it a table's name and headers.")
        intake.warn(_("This looks like data, but is not read."), cure, sheet.file)
