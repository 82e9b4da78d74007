"""Making a change: what may refuse it, and its commit."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from analytics.errors import DominorankError
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids
from analytics.importing.change import Change
from analytics.rulebook.loading import as_rulebook
from analytics.rules.lineups import lineups
from analytics.store.store import Store, StoreChangedError

_MOST_TRIES = 5


class ReasonNeededError(DominorankError):
    """A correction came with no reason. `change` tells what it would have done."""

    def __init__(self, change: Change) -> None:
        self.change = change
        names = (one.after.id for one in change.documents if one.needs_reason)
        super().__init__(
            f"This changes what is stored for {', '.join(names)}, so nothing was"
            ' stored. If it is right, repeat it with --reason "why it changed".'
        )


def make_change(
    store: Store, plan: Callable[[int], Change], *, action: str, reason: str | None
) -> Change:
    """Commits what `plan` makes of the latest revision, planning anew if a rival gets in first."""
    reason = (reason or "").strip() or None
    for _ in range(_MOST_TRIES):
        latest = store.revision()
        change = plan(latest)
        writes = [one.pointer or one.after for one in change.documents if one.status != "unchanged"]
        if not writes:
            return change
        refuse_double_entries(change.resulting)
        as_rulebook(change.rules)  # A bad one must stop the commit, not the report of it.
        if change.needs_reason and reason is None:
            raise ReasonNeededError(change)
        try:
            revision = store.commit(writes, after=latest, action=action, reason=reason)
        except StoreChangedError:
            continue
        return replace(change, revision=revision)
    raise StoreChangedError(f"{store.path}: Others keep changing the store. Try again shortly.")


def refuse_double_entries(facts: Facts) -> None:
    """Two ids in one event are two people, so they cannot also be merged."""
    if not (merges := merged_ids(facts)):
        return
    clashes = (
        lineups(facts)
        .group_by("championship", "event", person=pl.col("athlete").replace(merges))
        .agg(pl.col("athlete").unique().sort())
        .filter(pl.col("athlete").list.len() > 1)
        .sort("championship", "event", "person")
    )
    if clashes.height:
        raise DominorankError(
            "\n".join(
                f"Athletes {' and '.join(ids)} both played in {championship}/{event}, so they"
                " cannot be one person. Nothing was stored. Check the ids;"
                " `dominorank athletes unmerge` undoes an earlier merge."
                for championship, event, _, ids in clashes.iter_rows()
            )
        )
