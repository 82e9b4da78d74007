"""A season's leaderboard, from the same ranking library as the IDF's lists."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.challenge.audit import unfinished
from analytics.challenge.frames import frame
from analytics.challenge.season import Season, level_of, seasons_of, weeks_of
from analytics.facts.document import Facts
from analytics.language import N_
from analytics.language.notice import Notice
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import uses_example_points
from analytics.rules.ranking import ledger, rank

EXAMPLE_POINTS = Notice(
    "example_series_points",
    {},
    N_(
        "The leaderboard's points come from dominorank's example table. They are not"
        " the organisers'."
    ),
)
_NO_WEIGHT = N_(
    "{championship} is left out: the rulebook's level_weight has no weight for its"
    " level, '{level}'."
)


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
        notices = [EXAMPLE_POINTS] if uses_example_points(self.rulebook) else []
        for week in self.season.weeks:
            if week.about.date > self.as_of:
                break
            if not week.finished:
                notices.append(unfinished(week))
            elif level_of(week) not in self.rulebook.ranking.level_weight:
                about = {"championship": week.id, "level": level_of(week)}
                notices.append(Notice("level_without_weight", about, _NO_WEIGHT))
        return notices


def all_places(facts: Facts) -> pl.DataFrame:
    rows = ((week.id, *placed) for week in weeks_of(facts) for placed in week.places.items())
    return frame("week member place", rows)


def all_leaderboards(facts: Facts, rulebook: Rulebook) -> pl.DataFrame:
    rows = (
        (season.id, *row)
        for season in seasons_of(weeks_of(facts))
        for row in Leaderboard(season, rulebook, season.last_day)
        .table.select("athlete", "name", "place", "points")
        .iter_rows()
    )
    return frame("season member name place points", rows)
