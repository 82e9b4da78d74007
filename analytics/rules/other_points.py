"""Balances and adjustments, as the ranking takes them."""

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.points import ADJUSTMENTS, BALANCES
from analytics.rules.ranking.counting import OTHER_POINTS
from analytics.rules.ranking.exact import from_decimal


def other_points(facts: Facts, category: str, modality: str | None = None) -> pl.DataFrame:
    """Those of one list. A list that is narrowed to a modality has no adjustments."""
    if facts[BALANCES].is_empty() and facts[ADJUSTMENTS].is_empty():
        return OTHER_POINTS.to_frame()
    balances = facts[BALANCES].filter(pl.col("modality").eq_missing(modality), category=category)
    adjustments = facts[ADJUSTMENTS].filter(modality is None, category=category)
    rows = [
        balances.with_columns(kind=pl.lit("balance")),
        _with_federation(adjustments, facts).with_columns(kind=pl.lit("adjustment")),
    ]
    return (
        pl.concat(rows, how="diagonal")
        .with_columns(*from_decimal("points", "result"), end="date")
        .select(OTHER_POINTS.names())
    )


def _with_federation(adjustments: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    """The one last represented by that date, or else the first."""
    dates = facts[CHAMPIONSHIP].select("championship", date="end")
    seen = (facts[BALANCES], facts[ATHLETES].join(dates, on="championship"))
    known = pl.concat(rows.select("athlete", "date", "federation") for rows in seen)
    federation = pl.col("federation").forward_fill().backward_fill().over("athlete")
    return (
        pl.concat([known, adjustments], how="diagonal")
        .sort("date", "federation", nulls_last=True)
        .with_columns(federation)
        .drop_nulls("points")
    )
