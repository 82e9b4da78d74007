"""Each athlete's name, federation and other details on a date."""

from datetime import date

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.register import BALANCES


def athletes_as_of(
    facts: Facts, as_of: date | None = None, *, later_gender: bool = True
) -> pl.DataFrame:
    """From their latest championship up to the date, or else their latest balance.

    A missing detail comes from an earlier record. A missing gender may also come from a later one.
    """
    dates = facts[CHAMPIONSHIP].sort("end", "start", "championship").select("championship", "end")
    listed = facts[ATHLETES].filter(~pl.col("stand_in"))
    played = dates.join(listed, on="championship", maintain_order="left")
    carried = facts[BALANCES].select("athlete", "name", "federation", "gender", end="date")
    records = pl.concat([carried.sort("end", "name"), played], how="diagonal").lazy()
    so_far = (
        records.filter(pl.col("end") <= (as_of or date.max))
        .group_by("athlete")
        .agg(pl.col("name", "federation", "gender", "birth_date", "club").drop_nulls().last())
    )
    if later_gender:
        first = (
            records.drop_nulls("gender")
            .sort("end", maintain_order=True)
            .unique("athlete", keep="first")
        )
        so_far = so_far.join(first.select("athlete", later="gender"), on="athlete", how="left")
        so_far = so_far.with_columns(pl.coalesce("gender", "later")).drop("later")
    return so_far.sort("athlete").collect()
