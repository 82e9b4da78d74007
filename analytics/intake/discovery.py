"""Which championships, or tables of the register, the paths that a user names hold."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from analytics.facts.championship import CHAMPIONSHIP
from analytics.intake.context import Intake
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.layouts.championship_sheets import (
    REGISTER_TABLES,
    TABLES,
    Sheets,
    is_championship,
)
from analytics.intake.layouts.parts import Part, parts_of


def opened(paths: Iterable[Path], whole: Intake) -> Iterator[Sheets]:
    """The sheets of each, once. Each has its own problems, and shares the warnings of `whole`."""
    for path in {os.path.realpath(path): path for path in paths}.values():
        sheets = _sheets(path, whole)
        books = {part.sheet.source for part in sheets.parts if part.table is CHAMPIONSHIP}
        if is_folder(path) and len(books) != 1 and (inner := _championships_in(path, whole)):
            yield from inner
        elif _has_tables(path, sheets.parts):
            yield sheets
        elif sheets.intake.problems:
            whole.problems += sheets.intake.problems
        else:
            whole.refuse(
                "This is not a championship, with tables named championship, events and athletes.",
                "Name a folder or workbook that has them; `dominorank init` makes a blank one."
                " To classify a loose file of results, use `dominorank standings`.",
                shown(path),
            )


def _sheets(path: Path, whole: Intake) -> Sheets:
    intake = replace(whole, problems=[], sources=[])
    return Sheets(path, parts_of(path, TABLES, intake), intake)


def _has_tables(path: Path, parts: Sequence[Part]) -> bool:
    """Only a table of the register can stand alone in a file."""
    tables = {part.table for part in parts if part.table}
    return bool(tables) and (is_folder(path) or len(tables) > 1 or tables <= {*REGISTER_TABLES})


def _championships_in(folder: Path, whole: Intake) -> list[Sheets]:
    """Everything importable in a folder of championships, or nothing if it is no such folder."""
    paths = (path for path in listing(folder, whole) if is_folder(path) or is_table_file(path))
    inner = [_sheets(path, whole) for path in paths]
    if not any(is_championship(sheets.parts) for sheets in inner):
        return []
    importable = [sheets for sheets in inner if _has_tables(sheets.path, sheets.parts)]
    for sheets in inner:
        if sheets not in importable:
            whole.problems += sheets.intake.problems
            if any(part.sheet.looks_like_data for part in sheets.parts):
                fault = "This is not a championship, and is not read."
                whole.warn(fault, "If it is part of one, move it there.", shown(sheets.path))
    return importable
