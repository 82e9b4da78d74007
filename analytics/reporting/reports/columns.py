"""Columns that the tables of many reports share."""

from typing import Any

import polars as pl

from analytics.reporting.exhibits import Column

ATHLETE = Column("name", link="athlete", link_by="athlete")
FEDERATION = Column("federation", link="federation")
# Where a federation is the subject of a row it goes by name, and beside an athlete by its code.
NAMED_FEDERATION = Column("federation_name", link="federation", link_by="federation")


def points_column(frame: pl.DataFrame, name: str = "points", **options: Any) -> Column:
    """Points with the same decimals all the way down, and no more than any of them needs."""
    values = frame[name].drop_nulls()
    decimals = next((n for n in (0, 1) if (values.round(n) == values.round(2)).all()), 2)
    return Column(name, decimals=decimals, **options)
