"""From the paths that a user names to checked documents, or else to every problem in them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, MOST_POINTS
from analytics.facts.document import Document, Facts, Source
from analytics.intake.championship import read_championship
from analytics.intake.context import Intake
from analytics.intake.discovery import opened
from analytics.intake.formats.files import shown
from analytics.intake.layouts.championship_sheets import (
    REGISTER_TABLES,
    TABLES,
    Sheets,
    is_championship,
)
from analytics.intake.layouts.parts import parts_of
from analytics.intake.loose import chosen_event, read_loose
from analytics.intake.options import ReadOptions
from analytics.intake.register import Frames, read_register, register_rows
from analytics.rulebook.classification import ClassificationRules


@dataclass(frozen=True)
class Reading:
    documents: list[Document]
    warnings: list[Problem]
    # For each document, the ids that stand in for athletes who came with only a name.
    unidentified: dict[str, list[str]] = field(default_factory=dict)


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
        intake.refuse(f"The goal cannot be {goal}.", "Give the points that win a match, like 200.")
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
    document, _ = read_championship(sheets, rules)
    register_rows(sheets)
    sheets.report_leftovers()
    intake.raise_problems()
    event = chosen_event(document.facts[EVENTS]["event"].to_list(), file, intake)
    tables = document.facts.tables.items()
    facts = Facts({t: rows.filter(event=event) if "event" in rows else rows for t, rows in tables})
    if goal not in (None, facts[EVENTS]["goal"].item()):
        intake.refuse("This event has a goal of its own.", "Leave out --goal.", file)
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
    for sheets in opened(paths, whole):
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
        "Two championships have the id '{championship}'.",
        "Give each an id of its own, or name only one of them.",
    )


def _in_order(warnings: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(warnings), key=lambda warning: (warning.file, warning.lines))
