"""Queries about how a championship's places and points came about."""

import polars as pl

from analytics.analysis import participation, progress
from analytics.archive.results import ResultQueries


class ProgressQueries(ResultQueries):
    def progress(self, championship: str, event: str) -> pl.DataFrame:
        """An event's classification after each `round`. It is empty where there are no rounds."""
        return progress.progress(self._narrowed(championship, event))

    def matches(self, championship: str, event: str) -> pl.DataFrame:
        """A row for each athlete or fixed pair in each match, with partner and opponents."""
        return progress.match_sheets(self._narrowed(championship, event))

    def close_places(self, championship: str, event: str) -> pl.DataFrame:
        """The places that needed a tie-break: which one decided each, and by what `margin`."""
        classification = self._narrowed(championship, event).classification
        return progress.close_places(classification, self.classification_rules(championship))

    def participants(self, championship: str) -> pl.DataFrame:
        """A row for each athlete entered in each event, with their place and what it earned.

        The points are those earned there, whether or not a ranking list counts them.
        """
        calculation = self._narrowed(championship)
        points = ("points", "place_points", "win_points", "bonus")
        earned = participation.earnings(calculation).select("event", "athlete", *points)
        return (
            participation.participants(calculation)
            .join(earned, on=["event", "athlete"], how="left", maintain_order="left")
            .with_columns(pl.col(points).fill_null(0))
            .drop("championship", "unit")
        )

    def bonuses(self, championship: str) -> pl.DataFrame:
        """Each athlete's participation bonus from a championship (Art. 45)."""
        return participation.bonuses(self._narrowed(championship))
