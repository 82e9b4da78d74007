"""Telling the user what a change to the store did, or would do."""

from collections.abc import Callable

import polars as pl

from analytics.cli.output import as_text, tell, tell_warnings
from analytics.cli.played_under import tell_unapplied
from analytics.facts import register
from analytics.facts.challenge import SERIES_KIND, WEEK_KIND
from analytics.importing.change import Change
from analytics.importing.committing import ReasonNeededError
from analytics.importing.row_changes import RowChange
from analytics.reporting.findings import as_problems
from analytics.rulebook.loading import as_rulebook
from analytics.rules.played_under import recorded

_MOST_SHOWN = 25
_OF_THE_SERIES = {WEEK_KIND, SERIES_KIND}


def make_and_tell(make: Callable[[], Change]) -> None:
    """Makes a change and describes it, also when it is refused for want of a reason."""
    try:
        change = make()
    except ReasonNeededError as refusal:
        tell("\n".join(describe(refusal.change)))
        raise
    tell_doubts(change)
    tell("\n".join(describe(change)))
    tell(f"Stored as revision {change.revision}." if change.revision else "Nothing to store.")


def tell_doubts(change: Change) -> None:
    tell_warnings([*change.warnings, *as_problems(change.disagreements())])
    for one in change.documents:
        for championship, used in recorded(one.after.facts).items():
            tell_unapplied(as_rulebook(change.rules), championship, used)


def describe(change: Change, *, in_full: bool = False) -> list[str]:
    most = None if in_full else _MOST_SHOWN
    parts = []
    for one in change.documents:
        parts.append(f"{one.after.kind.capitalize()} {one.after.id}: {one.status}")
        is_merge = one.after.kind == register.KIND and change.merges_athletes
        if one.status == "corrected" or is_merge or (one.status == "extended" and in_full):
            parts += [f"  {_row(row)}" for row in one.rows[:most]] + _rest(len(one.rows), most)
    if change.needs_reason or change.merges_athletes:
        kinds = {one.after.kind for one in change.documents}
        if kinds - _OF_THE_SERIES:
            parts += _table("places", change.places(), most)
            parts += _table("ranking points or places", change.ranking(), most)
        if kinds & _OF_THE_SERIES:
            parts += _table("challenge places", change.series_places(), most)
            parts += _table("leaderboard points or places", change.leaderboard(), most)
    return parts


def _row(change: RowChange) -> str:
    key = ", ".join(f"{name} {value}" for name, value in change.key.items() if value is not None)
    cells = change.cells.items()
    if change.action == "changed":
        what = [f"{name} {_value(old)} -> {_value(new)}" for name, (old, new) in cells]
    else:
        values = {name: new if old is None else old for name, (old, new) in cells}
        what = [f"{name} {value}" for name, value in values.items() if value or name == "points"]
    row = change.row
    where = f" ({row['file']}, line {row['line']})" if change.after and row["line"] else ""
    return f"{change.table.name}: {change.action} {key}: {'; '.join(what)}".rstrip(": ") + where


def _value(value: object) -> str:
    return "(empty)" if value is None else str(value)


def _table(what: str, table: pl.DataFrame, most: int | None) -> list[str]:
    if table.is_empty():
        return [f"No {what} change."]
    shown = as_text(table if most is None else table.head(most))
    return ["", f"Changed {what}:", *shown.splitlines(), *_rest(table.height, most)]


def _rest(count: int, most: int | None) -> list[str]:
    if most is None or count <= most:
        return []
    return [
        f"  … and {count - most} more. `dominorank check` lists them all before an import,"
        " and `dominorank history --changes REVISION` afterwards."
    ]
