"""A change to the store, and what it does to rows, places and points."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import EVENT_KEY, KIND, PLACES, RESULTS
from analytics.facts.document import Document, Facts
from analytics.facts.identity import merged_ids, with_merges
from analytics.importing.effects import (
    leaderboard_changes,
    place_changes,
    ranking_changes,
    series_place_changes,
)
from analytics.importing.row_changes import RowChange, is_correction, row_changes
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.audit.published import disagreements
from analytics.rules.calculation import Calculation
from analytics.store.store import Pointer

Status = Literal["new", "unchanged", "extended", "corrected", "withdrawn"]


def document_in(facts: Facts, kind: str, id: str) -> Facts:
    """Just one document's rows, and none if it is not there."""
    own = {table: rows for table, rows in facts.tables.items() if table.document == kind}
    return Facts(own).where(kind, pl.col(kind) == id)


def _is_empty(facts: Facts) -> bool:
    return not any(rows.height for rows in facts.tables.values())


@dataclass(frozen=True)
class DocumentChange:
    """`pointer` is set where the store already holds the version to go to."""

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


@dataclass(frozen=True)
class Change:
    """What an import, a merge, a revert or a withdrawal does.

    `revision` is the one that it made: None until then, and None if there was nothing to store.
    """

    stored: Facts = field(repr=False)
    documents: Sequence[DocumentChange] = field(repr=False)
    rules: Rules = field(repr=False)
    warnings: Sequence[Problem] = ()
    revision: int | None = None

    @property
    def needs_reason(self) -> bool:
        return any(one.needs_reason for one in self.documents)

    @property
    def merges_athletes(self) -> bool:
        return merged_ids(self.stored) != merged_ids(self.resulting)

    @cached_property
    def resulting(self) -> Facts:
        """The whole store's facts once the change is made."""
        facts = self.stored
        for one in self.documents:
            facts = facts.where(one.after.kind, pl.col(one.after.kind) != one.after.id)
        return Facts.concat([facts, *(one.after.facts for one in self.documents)])

    def _rulebook(self, book: str) -> Rulebook:
        """`rules` are for one competition system; the other keeps those in force."""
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

    def places(self) -> pl.DataFrame:
        """Every entrant whose place changes in a championship that is corrected."""
        corrected = self.summary().filter(kind=KIND, status="corrected")["document"].to_list()
        return place_changes(*self._calculations, corrected)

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
