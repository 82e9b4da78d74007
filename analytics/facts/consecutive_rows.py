"""Fast operations on rows that come in runs with the same key, such as an event's or a table's.

Each does its work once for a whole run. Rows in any other order only take longer.
"""

from collections.abc import Sequence

import polars as pl


def _starts(keys: pl.DataFrame) -> pl.Series:
    """Whether each row differs from the one above."""
    differs = pl.any_horizontal(pl.all().ne_missing(pl.all().shift()))
    return keys.select(differs | (pl.int_range(pl.len()) == 0)).to_series()


def run_heads(rows: pl.DataFrame, key: Sequence[str]) -> pl.DataFrame:
    """The first row of each run of rows that have the same `key`."""
    return rows.filter(_starts(rows.select(key)))


def looked_up(rows: pl.DataFrame, table: pl.DataFrame, key: Sequence[str]) -> pl.DataFrame:
    """A left join with `table`, which has each `key` once. It copies no column of `rows`."""
    keys = rows.select(key)
    starts = _starts(keys)
    found = keys.filter(starts).join(table, on=key, how="left", maintain_order="left")
    return rows.with_columns(found.drop(key)[starts.cum_sum() - 1])


def first_rows(keys: pl.DataFrame) -> pl.Series:
    """For each row, the number of the first row that equals it."""
    starts = _starts(keys)
    heads = keys.with_row_index("first").filter(starts)
    firsts = heads.select(pl.col("first").min().over(varying(heads, keys.columns))).to_series()
    return firsts.gather(starts.cum_sum() - 1).cast(pl.Int64)


def varying(rows: pl.DataFrame, key: Sequence[str]) -> list[str]:
    """The columns of `key` that have more than one value. If none has, its last column."""
    differing = [name for name in key if rows[name].ne_missing(rows[name].first()).any()]
    return differing or [key[-1]]
