"""The ranking list (Art. 43): which awards count on a date, and the order that they give."""

from datetime import date

import polars as pl

from analytics.rulebook.ranking import RankingRules
from analytics.rules.awards import award
from analytics.rules.exact import exact_sums
from analytics.rules.placing import place_by

_TOTALS = {
    "points": ("exact_place_points", "exact_win_points", "exact_bonus"),
    "bonus": ("exact_bonus",),
    "place_points": ("exact_place_points",),
    "win_points": ("exact_win_points",),
}


def in_window(as_of: date, rules: RankingRules) -> pl.Expr:
    """Whether a championship that ended on `end` counts in the list of `as_of`."""
    ended = pl.col("end") <= as_of
    if not rules.window_months:
        return ended
    return ended & (pl.col("end") > pl.lit(as_of).dt.offset_by(f"-{rules.window_months}mo"))


def ledger(placings: pl.DataFrame, rules: RankingRules, as_of: date) -> pl.DataFrame:
    """The awards in the window, with whether each is `counted` among the athlete's best, the
    `points` that it adds to the list, and the first day on which it no longer does (`expires`).
    """
    awards = award(placings.filter(in_window(as_of, rules)), rules)
    # Of equal results the newer counts, since it lasts longer.
    best_first = awards.sort(
        "athlete",
        *("result_order", "end"),
        *("championship", "event"),
        descending=[False, True, True, False, False],
    )
    nth_best = pl.int_range(pl.len()).over("athlete")
    counted = nth_best < rules.best_results if rules.best_results else pl.lit(True)
    result = pl.col("place_points") + pl.col("win_points")
    return best_first.with_columns(counted=counted, expires=_expiry(rules)).with_columns(
        points=(pl.when("counted").then(result).otherwise(0) + pl.col("bonus")).round(9)
    )


def _expiry(rules: RankingRules) -> pl.Expr:
    if not rules.window_months:
        return pl.lit(None, pl.Date)
    anniversary = pl.col("end").dt.offset_by(f"{rules.window_months}mo")
    # From 29 February, the list of 28 February still looks back to a day before the end.
    cut_short = anniversary.dt.day() < pl.col("end").dt.day()
    return pl.when(cut_short).then(anniversary.dt.offset_by("1d")).otherwise(anniversary)


def total_points(entries: pl.DataFrame, by: str) -> pl.DataFrame:
    """The exact totals of a `ledger` for each athlete, federation or other `by`: `points`,
    `bonus`, `place_points`, `win_points`, and `exact_order` to sort by points.
    """
    counting = entries.with_columns(
        pl.when("counted").then(name).otherwise(pl.lit("0")).alias(name)
        for name in ("exact_place_points", "exact_win_points")
    )
    totals = counting.select(by).unique()
    for name, terms in _TOTALS.items():
        sums = exact_sums(counting, [by], *terms).rename({"total": name})
        totals = totals.join(sums if name == "points" else sums.drop("exact_order"), on=by)
    return totals


def rank(entries: pl.DataFrame) -> pl.DataFrame:
    """The list that a `ledger` gives. `decided_by` is `points`, `countback` or `level`."""
    # Best places first and a last mark that sorts after any place: as text, the record with the
    # most firsts, then the most seconds and so on, comes first.
    places = pl.col("place").drop_nulls().sort().cast(pl.String).str.zfill(9).str.join()
    records = entries.group_by("athlete").agg(events=pl.len().cast(pl.Int64), countback=places)
    totals = total_points(entries, "athlete").join(records, on="athlete")
    ranked = place_by(
        totals.lazy().with_columns(pl.col("countback") + "~"),
        ["exact_order", "countback"],
        fewer_is_better=["countback"],
        then="athlete",
    )
    return ranked.select(
        *("place", "athlete", "points", "bonus", "events", "place_points", "win_points"),
        pl.col("decided_by").replace("exact_order", "points"),
    ).collect()
