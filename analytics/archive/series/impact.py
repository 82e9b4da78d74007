"""Queries about what a proposal would have done to a season's leaderboard."""

import polars as pl

from analytics.analysis.impact.replay import Replay
from analytics.analysis.impact.season import SeasonHistory
from analytics.analysis.impact.tables import TableName, named_table
from analytics.archive.pinned import Day
from analytics.archive.series.pinned import PinnedSeries
from analytics.language.notice import Notice
from analytics.store.location import PathLike


class SeasonImpactQueries(PinnedSeries):
    def impact(
        self,
        proposal: PathLike,
        *,
        show: TableName = "ranking",
        season: str | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """Each member's place and points without and with a proposal, or the table to `show`."""
        return named_table([self._replay(season, as_of).study(proposal)], show)

    def impact_notices(
        self, proposal: PathLike, *, season: str | None = None, as_of: Day = None
    ) -> list[Notice]:
        """What the two leaderboards leave out, and what could not be replayed."""
        return self._replay(season, as_of).study(proposal).notices

    def sweep(
        self,
        setting: str,
        *,
        proposal: PathLike | None = None,
        season: str | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """A row for each value, as in "ranking.per_win=0:5:1", tried on top of any `proposal`."""
        return self._replay(season, as_of).sweep(setting, proposal).table

    def _replay(self, season: str | None, as_of: Day) -> Replay:
        return Replay(SeasonHistory(self._leaderboard(season, as_of)))
