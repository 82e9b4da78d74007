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

    What the latest one leaves out comes from the one before, and a gender even from a later one.
    """
    dates = facts[CHAMPIONSHIP].select("championship", "start", "end")
    played = facts[ATHLETES].filter(~pl.col("stand_in")).join(dates, on="championship")
    carried = facts[BALANCES].select("athlete", "name", "federation", "gender", end="date")
    records = pl.concat([played, carried], how="diagonal").lazy()
    records = records.sort(pl.col("start").is_not_null(), "end", "start", "championship", "name")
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
