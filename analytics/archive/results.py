"""Queries about championships, their classifications and the ranking."""

from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

import polars as pl

from analytics.archive.pinned import Day, PinnedChampionships
from analytics.archive.standings import standings_notices, standings_of
from analytics.errors import DominorankError, UnknownNameError, warn_of
from analytics.facts.championship import (
    ATHLETES,
    CATEGORIES,
    CHAMPIONSHIP,
    ENTRANT_KEY,
    GENDERS,
    MODALITIES,
)
from analytics.facts.given import as_date, chosen
from analytics.facts.points import ADJUSTMENTS, BALANCES
from analytics.facts.table import SOURCE
from analytics.intake.cells.words import fold
from analytics.intake.options import ReadOptions
from analytics.language import N_, _
from analytics.language.notice import Notice
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.lists import RankingList, last_end
from analytics.store.location import PathLike


class WhichList(TypedDict, total=False):
    as_of: Day
    category: str
    modality: str | None
    gender: str | None
    federation: str | None
    club: str | None


class ResultQueries(PinnedChampionships):
    def championships(self) -> pl.DataFrame:
        """The stored championships, oldest first."""
        return self._facts[CHAMPIONSHIP].drop(*SOURCE).sort("end", "start", "championship")

    def events(self, championship: str | None = None) -> pl.DataFrame:
        """The events in programme order, with their `entrants` and how far each has been played."""
        calculation = self._calculation if championship is None else self._narrowed(championship)
        key = ["championship", "event"]
        real = calculation.classification.join(
            calculation.stand_in_entrants, on=ENTRANT_KEY, how="anti"
        )
        entrants = real.group_by(key).agg(entrants=pl.len().cast(pl.Int64))
        return (
            calculation.events.join(entrants, on=key, how="left")
            .with_columns(pl.col("entrants").fill_null(0), pl.col("weight").cast(pl.Float64))
            .sort("end", "championship", "order", "event")
        )

    def classification_rules(self, championship: str) -> ClassificationRules:
        """The rules that a championship is classified by here: its own, less any what-if."""
        return self._narrowed(championship).rules[championship]

    def standings(self, championship: str, event: str, *, round: int | None = None) -> pl.DataFrame:
        """An event's classification, or as it stood after `round`, with names and federations."""
        return standings_of(self._narrowed(championship, event), round)

    def standings_notices(
        self, championship: str, event: str, *, round: int | None = None
    ) -> list[Notice]:
        """Whether that table is unfinished, partial, or a what-if."""
        return standings_notices(self._narrowed(championship, event), round)

    def ranking(
        self,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """The ranking list of a date: by default, the day that the last championship ended.

        Narrowing it to a `gender`, `federation` or `club` renumbers the list, but not the events.
        """
        return self._list(as_of, category, modality, gender, federation, club).table

    def ranking_notices(
        self,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """Its edition, what it leaves out, and whether its points are only an example."""
        listed = self._list(as_of, category, modality, gender, federation, club)
        dated = (
            self._facts[table].filter(category=listed.category) for table in (BALANCES, ADJUSTMENTS)
        )
        last = max(day for rows in dated for day in (*rows["date"].unique(), listed.as_of))
        if as_of or last == listed.as_of:
            return listed.notices
        text = N_(
            "This list is of {date}, when the last championship ended. There are later balances or"
            " adjustments: to include them, ask for the list of {last}."
        )
        return [*listed.notices, Notice("later_points", {"date": listed.as_of, "last": last}, text)]

    def compare_ranking(
        self,
        published: PathLike,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
        options: ReadOptions | None = None,
    ) -> pl.DataFrame:
        """That list beside the one in the file `published`, with each athlete's `difference`."""
        from analytics.importing.published_list import compare_lists
        from analytics.rules.people import People

        ours = self._list(as_of, category, modality, gender, federation, club).table
        people = People(self._store.facts(self.revision))
        table, doubts = compare_lists(ours, Path(published), people, options or ReadOptions())
        warn_of(doubts)
        return table

    def _day(self, as_of: Day) -> date:
        return self._list(as_of).as_of

    @cached_property
    def _lists(self) -> dict[tuple[Any, ...], RankingList]:
        return {}

    def _list(
        self,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> RankingList:
        latest = last_end(self._facts)
        if latest is None:
            raise DominorankError(
                _(
                    "{store}: No championship is stored here."
                    " Run `dominorank import`, or name another store with --store.",
                    store=self._store.path,
                )
            )
        key = (
            as_date(as_of or latest),
            chosen("category", category, CATEGORIES),
            modality and chosen("modality", modality, MODALITIES),
            gender and chosen("gender", gender, GENDERS),
            federation and self._federation(federation),
            self._club(club) if club else (),
        )
        return self._lists.setdefault(key, RankingList(self._calculation, *key))

    def _federation(self, given: str) -> str:
        from analytics.intake.cells.federations import federation_code

        known = {*self._facts[ATHLETES]["federation"], *self._facts[BALANCES]["federation"]}
        if (code := given if given in known else federation_code(given)) not in known:
            raise UnknownNameError("federation", given, known)
        return code

    def _club(self, given: str) -> tuple[str, ...]:
        """Its spellings, which may differ in capitals and accents."""
        known = self._facts[ATHLETES]["club"].drop_nulls().unique()
        if not (spellings := tuple(club for club in known.sort() if fold(club) == fold(given))):
            raise UnknownNameError("club", given, known)
        return spellings
