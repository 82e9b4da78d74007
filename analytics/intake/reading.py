"""From the paths that a user names to checked documents, or else to every problem in them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, MOST_POINTS
from analytics.facts.document import Document, Facts, Source
from analytics.intake.championship import read_championship
from analytics.intake.context import Intake, Reading
from analytics.intake.formats.files import is_folder, is_table_file, listing, shown
from analytics.intake.layouts.championship_sheets import (
    REGISTER_TABLES,
    TABLES,
    ChampionshipFiles,
    is_championship,
)
from analytics.intake.layouts.sheet_names import sheets_in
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
    sheets = sheets_in(path, TABLES, intake)
    if is_championship(sheets) and not intake.options.sheets:
        document = _one_event(ChampionshipFiles(path, sheets, intake), goal, rules)
    else:
        document = read_loose(path, sheets, goal, rules, intake)
    intake.raise_problems()
    return Reading([document], _in_order(intake.warnings))


def _one_event(files: ChampionshipFiles, goal: int | None, rules: ClassificationRules) -> Document:
    intake, file = files.intake, shown(files.path)
    document = read_championship(files, rules)
    register_rows(files)
    files.report_leftovers()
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
    of_register: list[Frames] = []
    sources: list[Source] = []
    for files in _opened(paths, whole):
        if _is_more_than_register(files):
            documents.append(read_championship(files, rules))
        of_register.append(register_rows(files))
        sources += files.intake.take_sources()
        files.report_leftovers()
        whole.problems += files.intake.problems
    _refuse_shared_ids(documents, whole)
    if any(any(frames.values()) for frames in of_register):
        documents.append(read_register(of_register, sources, whole))
    whole.raise_problems()
    return Reading(documents, _in_order(whole.warnings))


def _is_more_than_register(files: ChampionshipFiles) -> bool:
    return any(sheet.table and sheet.table not in REGISTER_TABLES for sheet in files.sheets)


def _refuse_shared_ids(documents: list[Document], intake: Intake) -> None:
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


def _opened(paths: Iterable[Path], whole: Intake) -> Iterator[ChampionshipFiles]:
    """Each championship's files. Each records its own problems, and warns through `whole`."""
    for path in {os.path.realpath(path): path for path in paths}.values():
        files = _files(path, whole)
        books = {sheet.source for sheet in files.sheets if sheet.table is CHAMPIONSHIP}
        if is_folder(path) and len(books) != 1 and (inner := _championships_in(path, whole)):
            yield from inner
        elif _has_tables(files):
            yield files
        elif files.intake.problems:
            whole.problems += files.intake.problems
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


def _files(path: Path, whole: Intake) -> ChampionshipFiles:
    intake = replace(whole, problems=[], sources=[])
    return ChampionshipFiles(path, sheets_in(path, TABLES, intake), intake)


def _has_tables(files: ChampionshipFiles) -> bool:
    """Only a table of the register can stand alone in a file."""
    tables = {sheet.table for sheet in files.sheets if sheet.table}
    is_enough = is_folder(files.path) or len(tables) > 1 or tables <= {*REGISTER_TABLES}
    return bool(tables) and is_enough


def _championships_in(folder: Path, whole: Intake) -> list[ChampionshipFiles]:
    """Everything importable in a folder of championships, or nothing if it is no such folder."""
    paths = (path for path in listing(folder, whole) if is_folder(path) or is_table_file(path))
    inner = [_files(path, whole) for path in paths]
    if not any(is_championship(files.sheets) for files in inner):
        return []
    importable = [files for files in inner if _has_tables(files)]
    for files in inner:
        if files not in importable:
            whole.problems += files.intake.problems
            if any(sheet.looks_like_data for sheet in files.sheets):
                fault = _("This is not a championship, and is not read.")
                whole.warn(fault, _("If it is part of one, move it there."), shown(files.path))
    return importable
