"""Telling the user what a change to the store did, or would do."""

from collections.abc import Callable
from typing import Annotated

import polars as pl
import typer

from analytics.cli.output import as_text, print_lines, tell, tell_unapplied, tell_warnings
from analytics.facts import register
from analytics.facts.challenge import SERIES_KIND, WEEK_KIND
from analytics.facts.championship import KIND
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.importing.change import Change, DocumentChange, ReasonNeededError
from analytics.language import _
from analytics.reporting.findings import as_problems
from analytics.rulebook.loading import as_rulebook
from analytics.rules.classification import recorded

Into = Annotated[
    str | None,
    typer.Option(
        metavar="CHAMPIONSHIP/EVENT", help="Add these sheets of results to a stored event."
    ),
]
Round = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="The round of a sheet that names none.")
]

_MOST_SHOWN = 25
_OF_THE_SERIES = {WEEK_KIND, SERIES_KIND}


def make_and_tell(make: Callable[[], Change]) -> None:
    """Makes a change and describes it, even if it is refused because it needs a reason."""
    try:
        change = make()
    except ReasonNeededError as refusal:
        tell("\n".join(describe(refusal.change)))
        raise
    tell_doubts(change)
    tell("\n".join(describe(change)))
    stored = _("Stored as revision {revision}.", revision=change.revision)
    tell(stored if change.revision else _("Nothing to store."))


def tell_preview(change: Change) -> None:
    """The doubts come last, where a long table cannot push them off the screen."""
    print_lines(describe(change, in_full=True))
    tell_doubts(change)
    if change.needs_reason:
        tell(_("Importing this needs a --reason."))


def tell_doubts(change: Change) -> None:
    tell_warnings([*change.warnings, *as_problems(change.disagreements())])
    for one in change.documents:
        for championship, used in recorded(one.after.facts).items():
            tell_unapplied(as_rulebook(change.rules), championship, used)


def describe(change: Change, *, in_full: bool = False) -> list[str]:
    most = None if in_full else _MOST_SHOWN
    changed = [one for one in change.documents if one.status != "unchanged"]
    is_rewritten = change.needs_reason or change.merges_athletes
    parts = []
    for one in change.documents:
        parts.append(str(one))
        is_listed = one.status == "corrected" or (one.status == "extended" and in_full)
        if is_listed or (one.after.kind == register.KIND and (is_rewritten or in_full)):
            parts += [f"  {row}" for row in one.rows[:most]] + _rest(len(one.rows), most)
    kinds = {one.after.kind for one in changed}
    if kinds - _OF_THE_SERIES:
        if any(one.after.kind == KIND and one.needs_reason for one in changed):
            parts += _table(change.places(), _("Changed places:"), _("No places change."), most)
        if is_rewritten or in_full or any(map(_moves_points, changed)):
            titles = (
                _("Changed ranking points or places:"),
                _("No ranking points or places change."),
            )
            parts += _table(change.ranking(), *titles, most)
    if kinds & _OF_THE_SERIES and is_rewritten:
        titles = _("Changed challenge places:"), _("No challenge places change.")
        parts += _table(change.series_places(), *titles, most)
        titles = (
            _("Changed leaderboard points or places:"),
            _("No leaderboard points or places change."),
        )
        parts += _table(change.leaderboard(), *titles, most)
    return parts


def _moves_points(one: DocumentChange) -> bool:
    return one.after.kind == register.KIND and any(
        r.table in (BALANCES, ADJUSTMENTS) for r in one.rows
    )


def _table(table: pl.DataFrame, title: str, if_empty: str, most: int | None) -> list[str]:
    if table.is_empty():
        return [if_empty]
    shown = as_text(table if most is None else table.head(most))
    return ["", title, *shown.splitlines(), *_rest(table.height, most)]


def _rest(count: int, most: int | None) -> list[str]:
    if most is None or count <= most:
        return []
    text = _(
        "… and {count} more. `dominorank check` lists them all before an import,"
        " and `dominorank history --changes REVISION` afterwards.",
        count=count - most,
    )
    return [f"  {text}"]
