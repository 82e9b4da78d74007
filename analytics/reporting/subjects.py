"""Each subject's own rows, for a notebook that makes a page for thousands of them."""

from collections.abc import Callable

import polars as pl


def rows_by(rows: pl.DataFrame, *key: str) -> Callable[..., pl.DataFrame]:
    """A function from the values of `key` to their rows, in order. There may be none.

    It takes far less memory than `partition_by`, which makes every part at once.

    >>> places_of = rows_by(pl.DataFrame({"athlete": list("787"), "place": [3, 1, 2]}), "athlete")
    >>> places_of("7")["place"].to_list(), places_of("9")["place"].to_list()
    ([3, 2], [])
    """
    rows = rows.sort(key, maintain_order=True).rechunk()
    sizes = rows.select(key).group_by(key, maintain_order=True).len("_rows")
    spans = sizes.select(pl.col("_rows").cum_sum().shift(fill_value=0).alias("_first"), "_rows")
    span_of = dict(zip(sizes.select(key).rows(), spans.rows(), strict=True))
    return lambda *subject: rows.slice(*span_of.get(subject, (0, 0)))
