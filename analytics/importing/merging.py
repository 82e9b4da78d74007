"""Joining two records of one person, and parting them again. No championship's rows change."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import polars as pl

from analytics.errors import DominorankError, Problem, UnknownNameError
from analytics.facts import register
from analytics.facts.championship import ATHLETES
from analytics.facts.document import Document, Facts
from analytics.facts.identity import merged_ids
from analytics.facts.register import MERGES
from analytics.importing.change import Change, DocumentChange, document_in
from analytics.importing.committing import make_change
from analytics.importing.names import likeness
from analytics.importing.people import People
from analytics.rulebook.loading import Rules
from analytics.store.location import PathLike, store_path
from analytics.store.store import Store


def merge_athletes(
    athlete: str,
    duplicate: str,
    *,
    reason: str | None = None,
    store: PathLike | None = None,
    rules: Rules = None,
) -> Change:
    """From now on, reads `duplicate` as `athlete`."""

    def merges(stored: Facts) -> pl.DataFrame:
        known, merged = stored[ATHLETES]["athlete"], merged_ids(stored)
        for given in (athlete, duplicate):
            if given not in known:
                raise UnknownNameError("athlete", given, known.unique())
        kept, dropped = (merged.get(given, given) for given in (athlete, duplicate))
        if kept == dropped:
            raise DominorankError(f"{athlete} and {duplicate} are one athlete already.")
        row = {register.KIND: register.ID, "duplicate": dropped, "athlete": kept}
        return pl.concat([stored[MERGES], MERGES.conform(pl.DataFrame([row]))])

    reason = reason or f"{duplicate} is the same person as {athlete}"
    change = _change_merges(merges, store, rules, action="merge", reason=reason)
    return replace(change, warnings=_doubts(People.of(change.stored), athlete, duplicate))


def _doubts(people: People, athlete: str, duplicate: str) -> list[Problem]:
    pairs = list(product(people.listings(athlete), people.listings(duplicate)))
    clashes = [(one, other) for one, other in pairs if one.contradicts(other)]
    if not clashes and any(likeness(one.name, other.name) for one, other in pairs):
        return []
    one, other = (clashes or pairs)[-1]
    what = "gender or birth date" if clashes else "name"
    cure = f"If they are two people, run `dominorank athletes unmerge {people.person(duplicate)}`."
    return [Problem(f"{one} and {other} differ in {what}.", cure)]


def unmerge_athlete(
    duplicate: str, *, reason: str | None = None, store: PathLike | None = None, rules: Rules = None
) -> Change:
    """Gives `duplicate` back the results that were entered under its id."""

    def merges(stored: Facts) -> pl.DataFrame:
        if duplicate not in (merged := stored[MERGES]["duplicate"]):
            listed = f" These are: {', '.join(merged.sort())}." if merged.len() else ""
            raise DominorankError(f"'{duplicate}' is not an id that was merged away.{listed}")
        return stored[MERGES].filter(pl.col("duplicate") != duplicate)

    reason = reason or f"{duplicate} is a person apart"
    return _change_merges(merges, store, rules, action="unmerge", reason=reason)


def _change_merges(
    merges: Callable[[Facts], pl.DataFrame],
    store: PathLike | None,
    rules: Rules,
    *,
    action: str,
    reason: str,
) -> Change:
    target = Store(store_path(store))

    def plan(latest: int) -> Change:
        stored = target.facts(latest)
        before = document_in(stored, register.KIND, register.ID)
        after = Document(register.KIND, register.ID, before.replacing(MERGES, merges(stored)))
        return Change(stored, [DocumentChange(before, after)], rules)

    return make_change(target, plan, action=action, reason=reason)
