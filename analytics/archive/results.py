"""Queries about championships, their classifications and the ranking."""

from datetime import date
from functools import cached_property
from pathlib import Path

import polars as pl

from analytics.archive.pinned import Day, PinnedChampionships, as_date
from analytics.archive.standings import standings_notices, standings_of
from analytics.errors import DominorankError, UnknownNameError, warn_of
from analytics.facts.championship import (
    CATEGORIES,
    CHAMPIONSHIP,
    GENDERS,
    MODALITIES,
)
from analytics.facts.table import SOURCE, Choices
from analytics.intake.options import ReadOptions
from analytics.language.notice import Notice
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.lists import RankingList, last_end
from analytics.store.location import PathLike


class ResultQueries(PinnedChampionships):
    def championships(self) -> pl.DataFrame:
        """The stored championships, oldest first."""
        return self._facts[CHAMPIONSHIP].drop(*SOURCE).sort("end", "start", "championship")

    def events(self, championship: str | None = None) -> pl.DataFrame:
        """The events in programme order, with their `entrants` and how far each has been played."""
        calculation = self._calculation if championship is None else self._narrowed(championship)
        key = ["championship", "event"]
        entrants = calculation.classification.group_by(key).agg(entrants=pl.len().cast(pl.Int64))
        return (
            calculation.events.join(entrants, on=key, how="left")
            .with_columns(pl.col("entrants").fill_null(0))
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
    ) -> pl.DataFrame:
        """The ranking list of a date: by default, the day that the last championship ended."""
        return self._list(as_of, category, modality, gender).table

    def ranking_notices(
        self,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> list[Notice]:
        """What that list leaves out, and whether its points are only an example."""
        return self._list(as_of, category, modality, gender).notices

    def compare_ranking(
        self,
        published: PathLike,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        options: ReadOptions | None = None,
    ) -> pl.DataFrame:
        """That list beside the one in the file `published`, with each athlete's `difference`."""
        from analytics.importing.comparing import compare_lists
        from analytics.importing.people import People

        ours = self._list(as_of, category, modality, gender).table
        people = People.of(self._store.facts(self.revision))
        table, doubts = compare_lists(ours, Path(published), people, options or ReadOptions())
        warn_of(doubts)
        return table

    def _day(self, as_of: Day) -> date:
        return self._list(as_of).as_of

    @cached_property
    def _lists(self) -> dict[tuple[date, str, str | None, str | None], RankingList]:
        return {}

    def _list(
        self,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> RankingList:
        latest = last_end(self._facts)
        if latest is None:
            raise DominorankError(
                f"{self._store.path}: No championship is stored here."
                " Run `dominorank import`, or name another store with --store."
            )
        key = (
            as_date(as_of or latest),
            chosen("category", category, CATEGORIES),
            modality and chosen("modality", modality, MODALITIES),
            gender and chosen("gender", gender, GENDERS),
        )
        return self._lists.setdefault(key, RankingList(self._calculation, *key))


def chosen(noun: str, given: str, choices: Choices) -> str:
    for value, spellings in choices.items():
        if given.lower() in (value, *spellings):
            return value
    raise UnknownNameError(noun, given, choices)
