"""A season: its weeks, their places, and its players' statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.challenge.frames import bracket, places
from analytics.challenge.week import SeriesRoster, Week
from analytics.facts.challenge import WEEK, WEEK_KIND, WEEK_TABLES
from analytics.facts.document import Facts


def weeks_of(facts: Facts) -> list[Week]:
    """Every week in `facts`, oldest first."""
    roster = SeriesRoster.of(facts)
    parts = {table: facts[table].partition_by(WEEK_KIND, as_dict=True) for table in WEEK_TABLES}
    return [
        Week(Facts({table: rows[key] for table, rows in parts.items() if key in rows}), roster)
        for key in facts[WEEK].sort("date", "week").select("week").iter_rows()
    ]


@dataclass(frozen=True)
class Season:
    """`weeks` are oldest first, and there is at least one."""

    id: str
    weeks: Sequence[Week]

    @property
    def last_day(self) -> date:
        return self.weeks[-1].about.date

    @cached_property
    def places(self) -> pl.DataFrame:
        """A row a player a finished week."""
        return pl.concat(
            places(week)
            .filter(week.finished)
            .with_columns(
                week=pl.lit(week.id), date=pl.lit(week.about.date), level=pl.lit(week.level)
            )
            for week in self.weeks
        )

    @cached_property
    def players(self) -> pl.DataFrame:
        """Each player's figures over the finished weeks, most titles and tables won first."""
        seats = pl.concat(bracket(week).filter(week.finished) for week in self.weeks)
        played = pl.col("table").is_not_null() & pl.col("incident").ne_missing("late")
        before_final = played & ~pl.col("final")
        at_tables = seats.group_by("member").agg(
            finals=(played & pl.col("final")).sum(),
            advanced=(before_final & (pl.col("outcome") == "advanced")).sum(),
            chances=before_final.sum(),
            high_score=pl.col("score").filter(played).max(),
            left=pl.col("incident").is_in(["quit", "disconnected"]).sum(),
        )
        by_week = self.places.group_by("member", "name").agg(
            pl.col("played", "won", "scored").sum(),
            weeks=pl.len(),
            titles=(pl.col("place") == 1).sum(),
            best_place=pl.col("place").min(),
        )
        players = by_week.join(at_tables, on="member").with_columns(
            pl.col(pl.UInt32).cast(pl.Int64),
            advance_rate=pl.when(pl.col("chances") > 0).then(
                pl.col("advanced") / pl.col("chances")
            ),
            mean_score=pl.col("scored") / pl.col("played"),
        )
        return players.select(
            *("member", "name", "weeks", "titles", "finals", "best_place", "played", "won"),
            *("advanced", "advance_rate", "scored", "mean_score", "high_score", "left"),
        ).sort("titles", "won", "scored", "member", descending=[True, True, True, False])


def seasons_of(weeks: Iterable[Week]) -> list[Season]:
    """The seasons of `weeks`, which are oldest first, in the order of their last weeks."""
    by_season: dict[str, list[Week]] = {}
    for week in weeks:
        by_season[week.season] = [*by_season.pop(week.season, []), week]
    return [Season(name, its_weeks) for name, its_weeks in by_season.items()]
