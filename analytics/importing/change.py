"""A change to the store: what it does to rows, places and points, and its commit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import polars as pl

from analytics.errors import DominorankError, Problem
from analytics.facts import register
from analytics.facts.challenge import SERIES_KIND, WEEK_KIND
from analytics.facts.championship import EVENT_KEY, KIND, PLACES, RESULTS
from analytics.facts.document import Document, Facts, Source
from analytics.facts.identity import merged_ids, with_merges
from analytics.facts.register import BALANCES
from analytics.facts.table import FactTable
from analytics.importing.effects import (
    leaderboard_changes,
    place_changes,
    ranking_changes,
    series_place_changes,
)
from analytics.importing.matching import Question
from analytics.importing.row_changes import RowChange, is_correction, row_changes
from analytics.intake.context import Intake
from analytics.language import N_, _
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.audit.published import disagreements
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import lineups
from analytics.shipped import PathLike, store_path
from analytics.store.store import Pointer, Store, StoreChangedError

Status = Literal["new", "unchanged", "extended", "corrected", "withdrawn"]

_MOST_TRIES = 5
_DOCUMENTS = {
    KIND: N_("Championship {id}"),
    WEEK_KIND: N_("Week {id}"),
    SERIES_KIND: N_("Series {id}"),
    register.KIND: N_("Register {id}"),
}
_STATUSES = {
    "new": N_("{document}: new"),
    "unchanged": N_("{document}: unchanged"),
    "extended": N_("{document}: extended"),
    "corrected": N_("{document}: corrected"),
    "withdrawn": N_("{document}: withdrawn"),
}


def _is_empty(facts: Facts) -> bool:
    return not any(rows.height for rows in facts.tables.values())


@dataclass(frozen=True)
class DocumentChange:
    """What happens to one document. `pointer` is set if its new version is already stored."""

    before: Facts
    after: Document
    pointer: Pointer | None = None

    @cached_property
    def rows(self) -> list[RowChange]:
        return row_changes(self.after.kind, self.before, self.after.facts)

    @cached_property
    def status(self) -> Status:
        """It is `extended` by more play, and `corrected` by anything else."""
        if _is_empty(self.after.facts):
            return "unchanged" if _is_empty(self.before) else "withdrawn"
        if _is_empty(self.before):
            return "new"
        if not self.rows:
            return "unchanged"
        return "corrected" if is_correction(self.after.kind, self.before, self.rows) else "extended"

    @property
    def needs_reason(self) -> bool:
        return self.status in ("corrected", "withdrawn")

    def __str__(self) -> str:
        return _(_STATUSES[self.status], document=_(_DOCUMENTS[self.after.kind], id=self.after.id))


def register_change(
    stored: Facts, tables: Mapping[FactTable, pl.DataFrame], sources: tuple[Source, ...] = ()
) -> DocumentChange:
    """The register with these `tables` in place of its own."""
    before = stored.of_document(register.KIND, register.ID)
    facts = Facts({**before.tables, **tables})
    return DocumentChange(before, Document(register.KIND, register.ID, facts, sources))


@dataclass(frozen=True)
class _Origin:
    """Where a change is to go, and the revision that it was worked out from."""

    store: Store
    revision: int
    action: str
    reason: str | None


@dataclass(frozen=True)
class Change:
    """What an import, a merge, a revert or a withdrawal does.

    `revision` is the one that it made: None until then, and None if there was nothing to store.
    `questions` are about new ids that may be known athletes. They need no answer.
    """

    stored: Facts = field(repr=False)
    documents: Sequence[DocumentChange] = field(repr=False)
    rules: Rules = field(repr=False)
    warnings: Sequence[Problem] = ()
    revision: int | None = None
    questions: Sequence[Question] = ()
    _origin: _Origin | None = field(default=None, repr=False)

    def commit(self, reason: str | None = None) -> "Change":
        """Stores exactly what `check_only` showed, or raises `StoreChangedError` if it is stale."""
        origin = self._origin
        writes = [one.pointer or one.after for one in self.documents if one.status != "unchanged"]
        if origin is None or not writes:
            return self
        reason = (reason or "").strip() or origin.reason
        as_rulebook(self.rules)  # A bad rulebook must fail now, and not after the commit.
        if self.needs_reason and reason is None:
            raise ReasonNeededError(self)
        store = origin.store
        revision = store.commit(writes, after=origin.revision, action=origin.action, reason=reason)
        return replace(self, revision=revision)

    @property
    def needs_reason(self) -> bool:
        return any(one.needs_reason for one in self.documents)

    @property
    def merges_athletes(self) -> bool:
        return merged_ids(self.stored) != merged_ids(self.resulting)

    @cached_property
    def resulting(self) -> Facts:
        """The whole store's facts once the change is made."""
        return self.stored.with_documents([one.after for one in self.documents])

    def _rulebook(self, book: str) -> Rulebook:
        """`rules` are for either the IDF or the Challenge Series. The other uses its usual ones."""
        given = as_rulebook(self.rules, book)
        return (given if given.book == book else as_rulebook(None, book)).official()

    @cached_property
    def _calculations(self) -> tuple[Calculation, Calculation]:
        official = self._rulebook("idf")
        return (
            Calculation(with_merges(self.stored), official),
            Calculation(with_merges(self.resulting), official),
        )

    def summary(self) -> pl.DataFrame:
        """A row a document, with its `status`."""
        rows = [(one.after.kind, one.after.id, one.status) for one in self.documents]
        columns = dict.fromkeys(("kind", "document", "status"), pl.String)
        return pl.DataFrame(rows, schema=columns, orient="row")

    def rows(self) -> pl.DataFrame:
        """A row for each stored row that is `added`, `changed` or `removed`, with its values."""
        rows = [
            (one.after.id, row.table.name, row.action, *row.in_words(), *row.source)
            for one in self.documents
            for row in one.rows
        ]
        texts = dict.fromkeys(("document", "table", "action", "row", "values", "file"), pl.String)
        return pl.DataFrame(rows, schema={**texts, "line": pl.Int64}, orient="row")

    def places(self, *, every: bool = False) -> pl.DataFrame:
        """Every entrant whose place changes in a corrected championship, or in `every` one."""
        statuses = ["corrected", "new", "extended"] if every else ["corrected"]
        changed = self.summary().filter(pl.col("status").is_in(statuses), kind=KIND)
        return place_changes(*self._calculations, changed["document"].to_list())

    def disagreements(self) -> pl.DataFrame:
        """The audit's findings wherever an incoming published table and its results differ."""
        incoming = Facts.concat(one.after.facts for one in self.documents)
        both = incoming[PLACES].join(incoming[RESULTS], on=EVENT_KEY, how="semi")
        wanted = pl.col(KIND).is_in(both[KIND].unique().to_list())
        return disagreements(Calculation(incoming.where(KIND, wanted), self._rulebook("idf")))

    def ranking(self) -> pl.DataFrame:
        """Every athlete whose points or place change in a current ranking list."""
        return ranking_changes(*self._calculations)

    def series_places(self) -> pl.DataFrame:
        """Every member whose place changes in a week of the Challenge Series."""
        return series_place_changes(self.stored, self.resulting)

    def leaderboard(self) -> pl.DataFrame:
        """Every member whose points or place change in a season's leaderboard."""
        return leaderboard_changes(self.stored, self.resulting, self._rulebook("dcs"))


class ReasonNeededError(DominorankError):
    """A correction came with no reason. `change` tells what it would have done."""

    def __init__(self, change: Change) -> None:
        self.change = change
        super().__init__(
            _(
                "This changes what is stored for {names}, so nothing was stored. If it is right,"
                ' repeat it with --reason "why it changed".',
                names=", ".join(one.after.id for one in change.documents if one.needs_reason),
            )
        )


def make_change(
    store: PathLike | None,
    plan: Callable[[Store, int], Change],
    *,
    action: str,
    reason: str | None,
    check_only: bool = False,
) -> Change:
    """Commits the change that `plan` works out from the store and its latest revision.

    If someone else commits in the meantime, it is worked out again.
    """
    target = Store(store_path(store))
    for _try in range(_MOST_TRIES):
        origin = _Origin(target, target.revision(), action, (reason or "").strip() or None)
        change = replace(plan(target, origin.revision), _origin=origin)
        _refuse_double_entries(change.resulting)
        _refuse_double_balances(change.resulting)
        try:
            return change if check_only else change.commit()
        except StoreChangedError:
            continue
    raise StoreChangedError(
        _("{store}: Others keep changing the store. Try again shortly.", store=target.path)
    )


def _refuse_double_entries(facts: Facts) -> None:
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
    fault = _(
        "Athletes {ids} both played in {championship}/{event}, so they cannot be one person."
        " Nothing was stored. Check the ids. `dominorank athletes unmerge` undoes an earlier merge."
    )
    if rows := clashes.with_columns(ids=pl.col("athlete").list.join(", ")).to_dicts():
        raise DominorankError("\n".join(map(fault.format_map, rows)))


def _refuse_double_balances(facts: Facts) -> None:
    rows = facts[BALANCES].with_columns(pl.col("athlete").replace(merged_ids(facts)))
    intake = Intake()
    intake.refuse_clashes(
        rows.filter(pl.struct(BALANCES.key).is_duplicated()),
        BALANCES.key,
        _("Athlete {athlete} would have two balances in the list of {date}."),
        _(
            "Keep one row, with all the person's points. To take out a stored one, run"
            " `dominorank withdraw balances --date {date} --athlete ID`."
        ),
    )
    intake.raise_problems()
