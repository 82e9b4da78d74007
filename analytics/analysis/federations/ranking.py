"""The ranking of federations: their athletes' counted points, wherever those play now."""

import polars as pl

from analytics.rules.placing import place_by
from analytics.rules.ranking.ordering import total_points


def rank_federations(ledger: pl.DataFrame) -> pl.DataFrame:
    """A row for each federation in a ranking `ledger`. Equal totals share a place."""
    ledger = ledger.filter("listed")
    sizes = ledger.group_by("federation").agg(athletes=pl.col("athlete").n_unique().cast(pl.Int64))
    totals = total_points(ledger, "federation").join(sizes, on="federation")
    return (
        place_by(totals.lazy(), ["exact_order"], then="federation")
        .select(
            "place",
            "federation",
            "athletes",
            "points",
            "place_points",
            "win_points",
            "bonus",
            (pl.col("points") / pl.col("athletes")).alias("points_per_athlete"),
            "balance",
            "adjustments",
        )
        .collect()
    )
