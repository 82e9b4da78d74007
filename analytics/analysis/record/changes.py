"""Changes of category and of federation (Art. 42)."""

from datetime import date

import polars as pl

from analytics.facts.championship import CATEGORIES
from analytics.facts.document import Facts
from analytics.facts.register import TRANSFERS


def changes(events: pl.DataFrame, facts: Facts, as_of: date) -> pl.DataFrame:
    """A row for each `change`, category or federation, with its `date`, `before` and `after`.

    A category is the youngest played in at a championship, and is dated by its first day: a change
    dated by a birthday would give the birthday away. A federation changes on the day of its
    recorded transfer, or else at the first championship played for it.
    """
    youngest = pl.col("category").cast(pl.Enum(list(CATEGORIES))).min().cast(pl.String)
    seen = events.group_by("athlete", "championship", date="start").agg(
        youngest, pl.col("federation").first()
    )
    transfers = facts[TRANSFERS].filter(pl.col("date") <= as_of)
    federations = pl.concat(
        [transfers.select("athlete", "date", "federation"), seen.drop("category")], how="diagonal"
    )
    both = [_steps(seen, "category"), _steps(federations, "federation")]
    return pl.concat(both).sort("athlete", "date", "change")


def _steps(rows: pl.DataFrame, change: str) -> pl.DataFrame:
    before, after = pl.col("before"), pl.col("after")
    is_transfer = pl.col("championship").is_null()
    return (
        rows.sort("athlete", "date", "championship")
        .with_columns(before=pl.col(change).shift().over("athlete"), after=change)
        .filter((before != after).fill_null(is_transfer))
        .select("athlete", "date", pl.lit(change).alias("change"), before, after)
    )
