"""Queries about what a proposal would have changed."""

import polars as pl

from analytics.analysis.impact.championships import ChampionshipHistory
from analytics.analysis.impact.replay import Replay
from analytics.analysis.impact.tables import TableName, named_table
from analytics.archive.pinned import Day
from analytics.archive.results import ResultQueries
from analytics.language.notice import Notice
from analytics.store.location import PathLike


class ImpactQueries(ResultQueries):
    """A `proposal` is a rulebook's file, or the name of a shipped example such as "best-four"."""

    def impact(
        self,
        proposal: PathLike,
        *,
        show: TableName = "ranking",
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> pl.DataFrame:
        """Each athlete's place and points without and with a proposal, or the table to `show`."""
        return named_table([self._replay(as_of, category, modality, gender).study(proposal)], show)

    def impact_notices(
        self,
        proposal: PathLike,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> list[Notice]:
        """What the two lists leave out, and what could not be replayed."""
        return self._replay(as_of, category, modality, gender).study(proposal).notices

    def sweep(
        self,
        setting: str,
        *,
        proposal: PathLike | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> pl.DataFrame:
        """A row for each value, as in "ranking.per_win=0:5:1", tried on top of any `proposal`."""
        return self._replay(as_of, category, modality, gender).sweep(setting, proposal).table

    def sweep_notices(
        self,
        setting: str,
        *,
        proposal: PathLike | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> list[Notice]:
        """What a replay of that setting cannot show."""
        return self._replay(as_of, category, modality, gender).sweep(setting, proposal).notices

    def _replay(
        self, as_of: Day, category: str, modality: str | None, gender: str | None
    ) -> Replay:
        return Replay(ChampionshipHistory(self._list(as_of, category, modality, gender)))
