"""From the paths that a user names to checked documents, or else to every problem in them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, MOST_POINTS
from analytics.facts.document import Document, Facts, Source
from analytics.intake.championship import read_championship
from analytics.intake.context import Intake
from analytics.intake.context import Reading as Reading
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.layouts.championship_sheets import (
    REGISTER_TABLES,
    TABLES,
    Sheets,
    is_championship,
)
from analytics.intake.layouts.sheet_names import Part, parts_of
from analytics.intake.loose_file import chosen_event, read_loose
from analytics.intake.options import ReadOptions
from analytics.intake.register import Frames, read_register, register_rows
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules


def read_results(
    path: Path,
    *,
    goal: int | None = None,
    rules: ClassificationRules,
    options: ReadOptions | None = None,
) -> Reading:
    """One event: a file of results or places, a folder of rounds, or a championship's event."""
    intake = Intake(options or ReadOptions())
    if goal is not None and not 1 <= goal <= MOST_POINTS:
        intake.refuse(
            _("The goal cannot be {goal}.", goal=goal),
            _("Give the points that win a match, like 200."),
        )
        intake.raise_problems()
    parts = parts_of(path, TABLES, intake)
    if is_championship(parts) and not intake.options.sheets:
        document = _one_event(Sheets(path, parts, intake), goal, rules)
    else:
        document = read_loose(path, parts, goal, rules, intake)
    intake.raise_problems()
    return Reading([document], _in_order(intake.warnings))


def _one_event(sheets: Sheets, goal: int | None, rules: ClassificationRules) -> Document:
    intake, file = sheets.intake, shown(sheets.path)
    document, _provisional = read_championship(sheets, rules)
    register_rows(sheets)
    sheets.report_leftovers()
    intake.raise_problems()
    event = chosen_event(document.facts[EVENTS]["event"].to_list(), file, intake)
    facts = document.facts.of_event(event)
    if goal not in (None, facts[EVENTS]["goal"].item()):
        intake.refuse(_("This event has a goal of its own."), _("Leave out --goal."), file)
    return replace(document, facts=facts)


def read_championships(
    paths: Iterable[Path], *, rules: ClassificationRules, options: ReadOptions | None = None
) -> Reading:
    """Championships, and one document for whatever the paths add to the register."""
    whole = Intake(options or ReadOptions())
    documents: list[Document] = []
    unidentified: dict[str, list[str]] = {}
    known: list[Frames] = []
    sources: list[Source] = []
    for sheets in _opened(paths, whole):
        if _is_more_than_register(sheets):
            document, provisional = read_championship(sheets, rules)
            documents.append(document)
            unidentified |= {document.id: provisional} if provisional else {}
        known.append(register_rows(sheets))
        sources += sheets.intake.take_sources()
        sheets.report_leftovers()
        whole.problems += sheets.intake.problems
    _refuse_twins(documents, whole)
    if any(any(frames.values()) for frames in known):
        document, provisional = read_register(known, sources, whole)
        documents.append(document)
        unidentified |= {document.id: provisional} if provisional else {}
    whole.raise_problems()
    return Reading(documents, _in_order(whole.warnings), unidentified)


def _is_more_than_register(sheets: Sheets) -> bool:
    return any(part.table and part.table not in REGISTER_TABLES for part in sheets.parts)


def _refuse_twins(documents: list[Document], intake: Intake) -> None:
    rows = Facts.concat(
        Facts({CHAMPIONSHIP: d.facts[CHAMPIONSHIP].head(1)}) for d in documents if d.id
    )[CHAMPIONSHIP]
    intake.refuse_clashes(
        rows.filter(pl.col("championship").is_duplicated()),
        ["championship"],
        _("Two championships have the id '{championship}'."),
        _("Give each an id of its own, or name only one of them."),
    )


def _in_order(warnings: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(warnings), key=lambda warning: (warning.file, warning.lines))


def _opened(paths: Iterable[Path], whole: Intake) -> Iterator[Sheets]:
    """Each championship's sheets, with problems of its own and the warnings of `whole`."""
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
                _(
                    "This is not a championship, with tables named championship, events"
                    " and athletes."
                ),
                _(
                    "Name a folder or workbook that has them. `dominorank init` makes a blank one."
                    " To classify a loose file of results, use `dominorank standings`."
                ),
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
                fault = _("This is not a championship, and is not read.")
                whole.warn(fault, _("If it is part of one, move it there."), shown(sheets.path))
    return importable
