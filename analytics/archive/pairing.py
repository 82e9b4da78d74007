"""Queries about the next round."""

from functools import cached_property

import polars as pl

from analytics.analysis.participation import JOINT_DETAILS
from analytics.archive.results import ResultQueries
from analytics.archive.unpairable import refuse_unpairable
from analytics.facts.championship import ATHLETES
from analytics.language.notice import Notice
from analytics.rules.lineups import plays_in
from analytics.rules.pairing.next_round import NextRound
from analytics.rules.pairing.sheet import by_table


class PairingQueries(ResultQueries):
    def pairing(self, championship: str, event: str) -> pl.DataFrame:
        """The next round (Art. 63): a row for each athlete or fixed pair, table 1 first.

        A bye comes last, with no `table` or `side`. Nothing is stored.
        """
        coming = self._next_round(championship, event)
        calculation = coming.event.calculation
        names = (
            calculation.lineups.filter(plays_in(pl.lit(coming.number)))
            .join(calculation.facts[ATHLETES], on="athlete", maintain_order="left")
            .group_by(entrant="unit")
            .agg(*JOINT_DETAILS)
        )
        named = coming.seats.join(names, on="entrant", how="left", maintain_order="left")
        team = ["team"] if coming.event.about["modality"] == "teams" else []
        columns = ("entrant", "table", "side", "round", "incident", "name", "federation", *team)
        return named.select(columns)

    def pairing_notices(self, championship: str, event: str) -> list[Notice]:
        """Who is left out of that round, and what else decided it."""
        return self._next_round(championship, event).notices

    def score_sheet(self, championship: str, event: str) -> pl.DataFrame:
        """That round as a results file with its scores empty.

        It has a row a table, but for teams a row an entrant: only that layout names the team.
        """
        coming = self._next_round(championship, event)
        empty = pl.lit(None, pl.Int64)
        seats = coming.seats.with_columns(event=pl.lit(event), points=empty, penalty=empty)
        if coming.event.about["modality"] == "teams":
            placed = ("event", "round", "table", "side", "entrant", "team")
            return seats.select(*placed, "points", "penalty", "incident")
        each_bye_apart = pl.col("table").fill_null(-pl.int_range(pl.len()))
        return by_table(seats.with_columns(match=each_bye_apart), seats=coming.event.seats)

    @cached_property
    def _next_rounds(self) -> dict[tuple[str, str], NextRound]:
        return {}

    def _next_round(self, championship: str, event: str) -> NextRound:
        if (championship, event) not in self._next_rounds:
            coming = NextRound(self._calculation, self._narrowed(championship, event))
            refuse_unpairable(f"{championship}/{event}", coming)
            self._next_rounds[championship, event] = coming
        return self._next_rounds[championship, event]
