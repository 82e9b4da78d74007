"""What each placing earns (Art. 44, 45).

A *placing* is a row for an athlete who took part in a finished event: `championship`, `event`,
`athlete`, `level`, `end`, `place` (empty if unplaced), `sharing` (how many entrants have that
place) and the entrant's games `won`. It may come from matches, a published table or a knockout.
"""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import polars as pl

from analytics.rulebook.ranking import RankingRules

_WORTH_DEPENDS_ON = ("level", "place", "sharing", "won")
_WORTH: dict[str, type[pl.DataType]] = {
    "table_points": pl.Float64,
    "weight": pl.Float64,
    "place_points": pl.Float64,
    "win_points": pl.Float64,
    "exact_place_points": pl.String,
    "exact_win_points": pl.String,
    "result_order": pl.Int64,
}


def award(placings: pl.DataFrame, rules: RankingRules) -> pl.DataFrame:
    """`placings` at weighted levels, with `table_points`, `weight`, `place_points`, `win_points`
    and `bonus`. The last three also come as `exact_…` fractions, for `exact_sums`.
    """
    weighted = placings.filter(pl.col("level").is_in(list(rules.level_weight)))
    awards = weighted.join(_worth(weighted, rules), on=_WORTH_DEPENDS_ON, nulls_equal=True)
    once_for = ["athlete", "championship", *(["event"] if rules.bonus_per == "event" else [])]
    gets_bonus = pl.struct(once_for).is_first_distinct()
    bonus = Fraction(rules.participation_bonus)
    return awards.sort("athlete", "end", "championship", "event").with_columns(
        bonus=pl.when(gets_bonus).then(float(bonus)).otherwise(0.0),
        exact_bonus=pl.when(gets_bonus).then(pl.lit(str(bonus))).otherwise(pl.lit("0")),
    )


def _worth(placings: pl.DataFrame, rules: RankingRules) -> pl.DataFrame:
    """The few distinct results among many placings, each valued once and exactly."""
    results = placings.select(_WORTH_DEPENDS_ON).unique()
    valued = []
    for level, place, sharing, won in results.iter_rows():
        filled = sharing if rules.shared_places == "split" else 1
        shared_out = rules.place_points[place - 1 : place - 1 + filled] if place else ()
        for_wins = Fraction(rules.per_win) * won if rules.per_win and won else 0
        valued.append(_valued(shared_out, filled, rules.level_weight[level], for_wins))
    order = {total: index for index, total in enumerate(sorted({total for total, _ in valued}))}
    rows = [(*figures, order[total]) for total, figures in valued]
    return results.hstack(pl.DataFrame(rows, schema=_WORTH, orient="row"))


@lru_cache(maxsize=20_000)
def _valued(
    shared_out: tuple[Decimal, ...], among: int, weight: Decimal, for_wins: Fraction | int
) -> tuple[Fraction, tuple[float | str, ...]]:
    """A result's exact total, and its figures in the order of `_WORTH`."""
    points = Fraction(sum(map(Fraction, shared_out)), among)
    for_place = points * Fraction(weight)
    shown = map(float, (points, weight, for_place, for_wins))
    return for_place + for_wins, (*shown, str(for_place), str(for_wins))
