"""Queries about what a proposal would have changed."""

from datetime import date

import polars as pl

from analytics.analysis.impact.championships import ChampionshipHistory
from analytics.analysis.impact.replay import Replay
from analytics.archive.results import ResultQueries
from analytics.store.location import PathLike


class ImpactQueries(ResultQueries):
    def impact(
        self,
        proposal: PathLike,
        *,
        as_of: date | str | None = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> pl.DataFrame:
        """Each athlete's place and points in a ranking list, without and with a proposal."""
        replay = self.replay(as_of=as_of, category=category, modality=modality, gender=gender)
        return replay.study(proposal).ranking

    def replay(
        self,
        *,
        as_of: date | str | None = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
    ) -> Replay:
        """A ranking list on which to `study` proposals in full, or to `sweep` a setting."""
        return Replay(ChampionshipHistory(self._list(as_of, category, modality, gender)))
