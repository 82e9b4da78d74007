"""Queries about how a championship's places and points came about."""

from datetime import date, timedelta

import polars as pl

from analytics.analysis import participation, progress
from analytics.analysis.movement import movement
from analytics.archive.results import ResultQueries
from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.identity import merged_ids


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

    def movement(
        self,
        championship: str,
        *,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        previous: pl.DataFrame | None = None,
    ) -> pl.DataFrame:
        """The ranking at a championship's end, with `previous_place` and the places `moved` up.

        `previous` is the list to compare with, as `athlete` and `place`. By default it is the list
        of the day before the championship began.
        """
        start, end = self._dates(championship)
        if previous is None:
            previous = self._list(start - timedelta(days=1), category, modality, gender).table
        current = self._list(end, category, modality, gender).table
        return movement(current, previous, merged_ids(self._facts))

    def _dates(self, championship: str) -> tuple[date, date]:
        start, end = self._narrowed(championship).facts[CHAMPIONSHIP].select("start", "end").row(0)
        return start, end
