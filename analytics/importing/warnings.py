"""What is doubtful about an incoming championship, given the store and the rules in force."""

from collections.abc import Iterator

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import CHAMPIONSHIP, KIND, PLACES, RESULTS
from analytics.facts.document import Facts
from analytics.importing.change import Change, document_in
from analytics.intake.cells.words import fold
from analytics.intake.context import quoted
from analytics.rulebook.loading import as_rulebook


def doubts(change: Change) -> Iterator[Problem]:
    for one in change.documents:
        if one.after.kind != KIND or one.status != "new":
            continue
        about = one.after.facts[CHAMPIONSHIP].row(0, named=True)
        where = about["file"] or "", (about["line"],) if about["line"] else ()
        if about["level"] not in as_rulebook(change.rules).ranking.level_weight:
            yield Problem(
                f"The level '{quoted(about['level'])}' earns no ranking points.",
                "If it should, give it a level_weight under [ranking] in your rulebook.",
                *where,
            )
        for twin in _twins(one.after.id, change.resulting):
            yield Problem(
                f"This looks like '{quoted(twin)}' under another id, and both earn points.",
                'If they are one, take one out: dominorank withdraw ID --reason "A copy".',
                *where,
            )


def _twins(championship: str, facts: Facts) -> Iterator[str]:
    """Those on the same days that have its name, or its very results."""
    is_own = pl.col(KIND) == championship
    about = facts[CHAMPIONSHIP].filter(is_own).row(0, named=True)
    others = facts[CHAMPIONSHIP].filter(~is_own, start=about["start"], end=about["end"])
    for other, name in others.select(KIND, "name").rows():
        is_namesake = fold(name or other) == fold(about["name"] or championship)
        if is_namesake or _have_same_results(facts, championship, other):
            yield other


def _have_same_results(facts: Facts, *championships: str) -> bool:
    one, other = (document_in(facts, KIND, id) for id in championships)
    tables = [table for table in (RESULTS, PLACES) if one[table].height]
    return bool(tables) and all(
        one.content(table).drop(KIND).equals(other.content(table).drop(KIND)) for table in tables
    )
