"""From a ledger to totals, from totals to places, and from places to who qualifies."""

from collections import Counter

import polars as pl

from analytics.rulebook.ranking import Formula, TieBreak
from analytics.rules.placing import place_by
from analytics.rules.ranking.counting import IS_ADJUSTMENT, IS_BALANCE, IS_RESULT
from analytics.rules.ranking.exact import exact_totals

_COUNTING = pl.col("age_weight") * pl.col("counted")
# Where a total comes from, before any rounding. They are only shown, so floats will do.
PARTS = {
    "bonus": pl.col("bonus"),
    "place_points": pl.col("place_points") * _COUNTING,
    "win_points": pl.col("win_points") * _COUNTING,
    "balance": pl.when(IS_BALANCE).then("points"),
    "adjustments": pl.when(IS_ADJUSTMENT).then("points"),
}


def total_points(ledger: pl.DataFrame, by: str) -> pl.DataFrame:
    """For each federation or other `by`: its `points`, their `PARTS`, and their `exact_order`."""
    parts = ledger.select(by, **PARTS).group_by(by).agg(pl.all().sum().round(9))
    return exact_totals(ledger, [by], "points").join(parts, on=by)


def rank(ledger: pl.DataFrame, formula: Formula) -> pl.LazyFrame:
    """The list that a ledger gives.

    `decided_by` is what separates an athlete from the next: `points`, a tie-break, or `level`.
    """
    listed = ledger if ledger["listed"].all() else ledger.filter("listed")
    figures = listed.lazy().with_columns(**PARTS, events=IS_RESULT.cast(pl.Int64))
    figures = figures.with_columns(countback=-pl.col("place")).sort("place")
    records = figures.group_by("athlete").agg(
        pl.col(*PARTS).sum().round(9),
        pl.col("events").sum(),
        **{name: _TIE_BREAKS[name] for name in formula.tie_breaks},
    )
    totals = exact_totals(listed, ["athlete"], "points", formula.round_totals)
    ranked = place_by(
        totals.lazy().join(records, on="athlete"),
        ["exact_order", *formula.tie_breaks],
        then="athlete",
    )
    return ranked.select(
        *("place", "athlete", "points", "bonus", "events", "place_points", "win_points"),
        pl.col("decided_by").replace("exact_order", "points"),
        *("balance", "adjustments"),
    )


# For each, more is better.
_TIE_BREAKS: dict[TieBreak, pl.Expr] = {
    # Lists compare item by item, so the one with more firsts, then more seconds, is the greater.
    "countback": pl.col("countback").drop_nulls(),
    "wins": pl.col("won").sum(),
    "effectiveness": pl.col("effectiveness").sum(),
}


def qualify(listed: pl.DataFrame, places: int, per_federation: int | None) -> pl.DataFrame:
    """`listed` with each athlete's `status`: `qualified`, `tied`, `over_quota` or `reserve`."""
    gone: Counter[str] = Counter()
    statuses = []
    for sharing in listed.group_by("place", maintain_order=True).agg("federation")["federation"]:
        wanting, free = Counter(sharing), places - gone.total()
        room = {one: per_federation - gone[one] if per_federation else places for one in wanting}
        going = Counter({one: min(wanting[one], room[one]) for one in wanting})
        for federation in sharing:
            if free <= 0:
                statuses.append("reserve")
            elif not going[federation]:
                statuses.append("over_quota")
            elif going.total() > free or going[federation] < wanting[federation]:
                statuses.append("tied")
            else:
                statuses.append("qualified")
        gone += going
    return listed.with_columns(status=pl.Series(statuses, dtype=pl.String))
