"""The order of round 1, which also breaks ties in later rounds: seed, ranking, then the draw."""

from collections.abc import Iterable
from hashlib import sha256
from math import inf

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.register import BALANCES
from analytics.rules.calculation import Calculation
from analytics.rules.lists import RankingList

_RANKING = pl.Schema({"athlete": pl.String(), "place": pl.Int64(), "points": pl.Float64()})


def ranking_at_start(archive: Calculation, championship: str, category: str) -> pl.DataFrame:
    """The list on a championship's first day, which none of its own results can change."""
    start = archive.facts[CHAMPIONSHIP].filter(championship=championship)["start"].item()
    others = (pl.col("end") <= start) & (pl.col("championship") != championship)
    earlier = archive.facts[CHAMPIONSHIP].filter(others)["championship"].to_list()
    if not earlier and archive.facts[BALANCES].is_empty():
        return pl.DataFrame(schema=_RANKING)
    facts = archive.facts.where("championship", pl.col("championship").is_in(earlier))
    listed = RankingList(Calculation(facts, archive.rulebook), start, category)
    return listed.table.select(_RANKING.names())


def lot(draw: int, event: str, unit: str) -> str:
    """What a unit draws. Anyone can repeat it, and nobody's lot depends on who else entered."""
    return sha256(f"{draw}/{event}/{unit}".encode()).hexdigest()


class StartingOrder:
    """A pair has its members' best seed, and the sum of the ranking points of those who began."""

    def __init__(self, members: pl.DataFrame, ranking: pl.DataFrame, draw: int, event: str) -> None:
        ranked = members.join(ranking, on="athlete", how="left")
        began = pl.col("first_round").fill_null(1) == 1
        merits = ranked.group_by("unit").agg(
            pl.col("seed").min(),
            pl.col("points").filter(began).sum().round(6),
            pl.col("place").filter(began).min(),
        )
        self.seeds: dict[str, int] = dict(merits.select("unit", "seed").drop_nulls().iter_rows())
        self._merits: dict[str, tuple[float, float, float]] = {
            unit: (seed or inf, -points, place or inf)
            for unit, seed, points, place in merits.iter_rows()
        }
        self._draw, self._event = draw, event

    def _merit(self, unit: str) -> tuple[float, float, float]:
        return self._merits.get(unit, (inf, 0, inf))

    def key(self, unit: str) -> tuple[float, float, float, str]:
        return *self._merit(unit), lot(self._draw, self._event, unit)

    def needs_draw(self, level: Iterable[str]) -> bool:
        """Whether seeds and the ranking leave some of these units level."""
        merits = [self._merit(unit) for unit in level]
        return len(set(merits)) < len(merits)
