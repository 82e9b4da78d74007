"""What each placing earns (Art. 44, 45).

A *placing* is a row for an athlete who took part in a finished event: `championship`, `event`,
`athlete`, `level`, `end`, `place` (empty if unplaced), `sharing` (how many entrants have that
place) and the entrant's games `won`. It may come from matches, a published table or a knockout.
"""

from fractions import Fraction

import polars as pl

from analytics.rulebook.ranking import RankingRules

_WORTH_DEPENDS_ON = ("level", "place", "sharing", "won")
_WORTH: dict[str, type[pl.DataType]] = {
    "table_points": pl.Float64,
    "weight": pl.Float64,
    "place_points": pl.Float64,
    "win_points": pl.Float64,
    "result_order": pl.Int64,
    "exact_place_points": pl.String,
    "exact_win_points": pl.String,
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
    table = [Fraction(points) for points in rules.place_points]
    weights = {level: Fraction(weight) for level, weight in rules.level_weight.items()}
    per_win = Fraction(rules.per_win)
    values = []
    for level, place, sharing, won in results.iter_rows():
        filled = sharing if rules.shared_places == "split" else 1
        points = Fraction(sum(table[place - 1 : place - 1 + filled]), filled) if place else 0
        values.append((points, weights[level], points * weights[level], per_win * (won or 0)))
    totals = [for_place + for_wins for *_, for_place, for_wins in values]
    order = {total: index for index, total in enumerate(sorted(set(totals)))}
    rows = [
        (*map(float, value), order[total], *map(str, value[2:]))
        for value, total in zip(values, totals, strict=True)
    ]
    return results.hstack(pl.DataFrame(rows, schema=_WORTH, orient="row"))
