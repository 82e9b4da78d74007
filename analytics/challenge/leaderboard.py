"""A season's leaderboard, from the same ranking library as the IDF's lists."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.challenge.season import Season, level_of
from analytics.language.notice import Notice
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import uses_example_points
from analytics.rules.ranking import ledger, rank


@dataclass(frozen=True)
class Leaderboard:
    """Its columns have the library's names: a member is an `athlete`, a week a `championship`."""

    season: Season
    rulebook: Rulebook
    as_of: date

    @cached_property
    def ledger(self) -> pl.DataFrame:
        return ledger(self.season.placings, self.rulebook.ranking, self.as_of)

    @cached_property
    def table(self) -> pl.DataFrame:
        first = ("place", "athlete", "name")
        names = self.ledger.select("athlete", "name").unique()
        named = rank(self.ledger).join(names, on="athlete", how="left", maintain_order="left")
        return named.select(*first, pl.exclude(first))

    @cached_property
    def notices(self) -> list[Notice]:
        notices = [Notice("example_series_points")] if uses_example_points(self.rulebook) else []
        for week in self.season.weeks:
            if week.about.date > self.as_of:
                break
            if not week.finished:
                notices.append(Notice("unfinished_week", {"week": week.id}))
            elif level_of(week) not in self.rulebook.ranking.level_weight:
                about = {"championship": week.id, "level": level_of(week)}
                notices.append(Notice("level_without_weight", about))
        return notices
