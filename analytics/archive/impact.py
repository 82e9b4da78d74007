"""Queries about what a proposal would have changed."""

from typing import Any

import polars as pl

from analytics.analysis.impact.championships import ChampionshipHistory
from analytics.analysis.impact.proposal import Proposed
from analytics.analysis.impact.replay import Replay
from analytics.analysis.impact.tables import TableName, named_table
from analytics.archive.pinned import Day
from analytics.archive.results import ResultQueries
from analytics.language.notice import Notice


class ImpactQueries(ResultQueries):
    """A `proposal` is a rulebook's file, the name of a shipped example such as "best-four",
    settings like `{"ranking": {"per_win": 2}}`, or a list from `rank_results`.
    """

    def impact(
        self,
        proposal: Proposed,
        *,
        show: TableName = "ranking",
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """Each athlete's place and points without and with a proposal, or the table to `show`."""
        return named_table(
            [self._replay(as_of, category, modality, gender, federation, club).study(proposal)],
            show,
        )

    def impact_notices(
        self,
        proposal: Proposed,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """What the two lists leave out, and what could not be replayed."""
        return (
            self._replay(as_of, category, modality, gender, federation, club)
            .study(proposal)
            .notices
        )

    def sweep(
        self,
        setting: str,
        *,
        proposal: Proposed | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """A row for each value, as in "ranking.per_win=0:5:1", tried on top of any `proposal`."""
        return (
            self._replay(as_of, category, modality, gender, federation, club)
            .sweep(setting, proposal)
            .table
        )

    def sweep_notices(
        self,
        setting: str,
        *,
        proposal: Proposed | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> list[Notice]:
        """What a replay of that setting cannot show."""
        return (
            self._replay(as_of, category, modality, gender, federation, club)
            .sweep(setting, proposal)
            .notices
        )

    def _replay(self, *which: Any) -> Replay:
        return Replay(ChampionshipHistory(self._list(*which)))
