"""The history of IDF championships, where a classification can be replayed as well."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.history import History, RankedList, Scope
from analytics.analysis.impact.proposal import SettingChange
from analytics.facts.championship import CATEGORIES, CHAMPIONSHIP, EVENT_KEY, PLACES
from analytics.language import plural
from analytics.language.catalogue import Notice
from analytics.rulebook.book import Rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.classification import listing_only_the_top
from analytics.rules.lists import RankingList

_GAPS = {
    "impact_places_only": plural(
        "One event, of {championships}, is decided by its published places. It cannot be classified"
        " again, so it keeps them.",
        "{count} events, of {championships}, are decided by their published places. They cannot be"
        " classified again, so they keep them.",
    ),
    "impact_top_only": plural(
        "One event, of {championships}, lists only the top of its field. The rest earn no place"
        " points there, with or without the proposal.",
        "{count} events, of {championships}, list only the top of their fields. The rest earn no"
        " place points there, with or without the proposal.",
    ),
}


class ChampionshipHistory(History):
    replayable = ("classification", "ranking")

    def __init__(self, ranking: RankingList) -> None:
        names = ranking.calculation.facts[CHAMPIONSHIP].select("championship", "name")
        chosen = (ranking.as_of, ranking.category, ranking.modality, ranking.gender)
        club = ranking.club[0] if ranking.club else None
        scope = Scope(*chosen, ranking.federation, club, championships=dict(names.iter_rows()))
        super().__init__(ranking.calculation.rulebook, scope)
        self._ranking = ranking
        self._classified = [ranking.calculation]

    def _calculation(self, rulebook: Rulebook) -> Calculation:
        """Classifies again only under rules not yet seen, so a change of points costs little."""
        fresh = Calculation(self._ranking.calculation.facts, rulebook)
        for known in self._classified:
            if known.classifies_as(fresh):
                # `under` shares only the steps that have already run, so run these first.
                _kept = known.placings, known.athletes_on(self.scope.as_of), known.latest_results
                return known.under(rulebook)
        # The baseline and the latest are enough, however long a sweep is.
        self._classified[1:] = [fresh]
        return fresh

    def listing(self, rulebook: Rulebook) -> RankingList:
        if rulebook == self.baseline:
            return self._ranking
        return replace(self._ranking, calculation=self._calculation(rulebook))

    def places(self, rulebook: Rulebook) -> pl.DataFrame:
        return self.listing(rulebook).plan().select("athlete", "name", "place", "points").collect()

    @cached_property
    def held(self) -> pl.DataFrame:
        return self._ranking.calculation.events.filter(pl.col("end") <= self.scope.as_of)

    def applied(self, section: str, key: str, since: date | None = None) -> tuple[Any, ...]:
        calculation = self._ranking.calculation
        held = calculation.facts[CHAMPIONSHIP].filter(pl.col("end") <= self.scope.as_of)
        if section != "classification" or held.is_empty():
            return super().applied(section, key, since)
        names = held.sort("end", "championship")["championship"]
        return tuple(dict.fromkeys(getattr(calculation.rules[name], key) for name in names))

    def categories(self, rulebook: Rulebook) -> dict[str, RankedList]:
        ranking = self.listing(rulebook)
        held = set(ranking.calculation.events["category"])
        return {name: replace(ranking, category=name) for name in CATEGORIES if name in held}

    def events(self, rulebook: Rulebook) -> EventReplay:
        after = self._calculation(rulebook)
        return EventReplay(self._ranking.calculation, after, self.scope.as_of)

    def gaps(self, changes: Sequence[SettingChange], rulebook: Rulebook) -> list[Notice]:
        calculation = self._ranking.calculation
        published = calculation.events.filter("by_places", pl.col("end") <= self.scope.as_of)
        counted = published.join(self.listing(rulebook).ledger, on=EVENT_KEY, how="semi")
        changed = {name for change in changes for name in (change.section, change.setting)}
        gaps = {}
        if "classification" in changed:
            gaps["impact_places_only"] = published
        if "ranking" in changed:
            gaps["impact_top_only"] = listing_only_the_top(counted, calculation.facts[PLACES])
        return [_about(code, events) for code, events in gaps.items() if events.height]


def _about(code: str, events: pl.DataFrame) -> Notice:
    championships = events.sort("end", "championship")["championship"].unique(maintain_order=True)
    return Notice(
        code, {"count": events.height, "championships": championships.to_list()}, _GAPS[code]
    )
