"""How a ranking list differs from an earlier one."""

from collections.abc import Mapping

import polars as pl


def movement(
    current: pl.DataFrame, previous: pl.DataFrame, merged: Mapping[str, str]
) -> pl.DataFrame:
    """`current` with each athlete's `previous_place` and the places `moved` up since then.

    Both are empty for an athlete who is new to the list. One whose ids have been `merged` since
    is measured from the better of their places.
    """
    before = (
        previous.select(pl.col("athlete").cast(pl.String).replace(merged), "place")
        .group_by("athlete")
        .agg(previous_place=pl.col("place").min().cast(pl.Int64))
    )
    return current.join(before, on="athlete", how="left", maintain_order="left").with_columns(
        moved=pl.col("previous_place") - pl.col("place")
    )
