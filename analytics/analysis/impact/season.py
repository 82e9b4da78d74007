"""The history of a season of the Challenge Series, where only the points can be replayed."""

from dataclasses import replace

import polars as pl

from analytics.analysis.impact.history import History, Scope
from analytics.challenge.leaderboard import Leaderboard
from analytics.rulebook.book import Rulebook


class SeasonHistory(History):
    def __init__(self, leaderboard: Leaderboard) -> None:
        scope = Scope(leaderboard.as_of, season=leaderboard.season.id)
        super().__init__(leaderboard.rulebook, scope)
        self._leaderboard = leaderboard

    @property
    def held(self) -> pl.DataFrame:
        return self._leaderboard.placings.filter(pl.col("end") <= self.scope.as_of)

    def listing(self, rulebook: Rulebook) -> Leaderboard:
        if rulebook == self.baseline:
            return self._leaderboard
        return replace(self._leaderboard, rulebook=rulebook)
