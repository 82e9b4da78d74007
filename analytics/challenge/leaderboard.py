"""A season's leaderboard, from the same ranking library as the IDF's lists."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.challenge.audit import unfinished
from analytics.challenge.frames import frame
from analytics.challenge.season import Season, seasons_of, weeks_of
from analytics.facts.document import Facts
from analytics.language.catalogue import Notice
from analytics.rulebook.book import Rulebook
from analytics.rules.ranking import notices
from analytics.rules.ranking.counting import OTHER_POINTS, count
from analytics.rules.ranking.exact import as_shown
from analytics.rules.ranking.ordering import rank
from analytics.rules.ranking.strength import with_field_strength
from analytics.rules.ranking.valuing import PLACINGS, value


@dataclass(frozen=True)
class Leaderboard:
    """Its columns have the library's names: a member is an `athlete`, a week a `championship`."""

    season: Season
    rulebook: Rulebook
    as_of: date

    @cached_property
    def placings(self) -> pl.DataFrame:
        """A week is one individual event, of one day. It does not count for an expelled player."""
        rows = self.season.places.drop_nulls("place").select(
            *("name", "level", "place", "sharing", "won"),
            athlete="member",
            championship="week",
            event=pl.lit("challenge"),
            modality=pl.lit("individual"),
            category=pl.lit("open"),
            start="date",
            end="date",
            entrants=pl.len().over("week"),
            own_won="won",
            event_weight=1,
            field_strength=1,
        )
        rows = as_shown(rows, "event_weight", "field_strength")
        rows = pl.concat([PLACINGS.to_frame(), rows], how="diagonal_relaxed")
        return with_field_strength(
            rows, rows, lambda _category: OTHER_POINTS.to_frame(), self.rulebook.ranking
        )

    @cached_property
    def ledger(self) -> pl.DataFrame:
        rules = self.rulebook.ranking
        valued = value(self.placings, rules)
        return count(valued, OTHER_POINTS.to_frame(), rules.on(self.as_of), self.as_of)

    @cached_property
    def table(self) -> pl.DataFrame:
        first = ("place", "athlete", "name")
        names = self.ledger.select("athlete", "name").unique()
        ranked = rank(self.ledger, self.rulebook.ranking.on(self.as_of)).collect()
        named = ranked.join(names, on="athlete", how="left", maintain_order="left")
        return named.select(*first, pl.exclude(*first, "balance", "adjustments"))

    @cached_property
    def notices(self) -> list[Notice]:
        found = [
            *notices.about_the_rules(self.rulebook, self.ledger, self.as_of),
            *notices.unmatched_levels(self.rulebook, ()),
            *notices.doubtful_settings(self.rulebook.ranking, ["individual"]),
        ]
        for week in (week for week in self.season.weeks if week.about.date <= self.as_of):
            if not week.finished:
                found.append(unfinished(week))
            elif week.level not in self.rulebook.ranking.on(week.about.date).level_weight:
                about = {"championship": week.id, "level": week.level}
                found.append(notices.level_without_weight(about))
        return found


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
