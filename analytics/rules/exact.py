"""Exact points in a frame.

A share of a place can be a third of a point, which neither a float nor a decimal holds. So exact
values travel as the text of a fraction, such as "100/3", and floats are only ever displayed.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import polars as pl


def exact_sums(rows: pl.DataFrame, by: Sequence[str], *columns: str) -> pl.DataFrame:
    """For each group, the sum of `columns` of fractions as `total` (the nearest float) and as
    `exact_order`, a whole number that orders and ties the groups just as the exact sums do.
    """
    terms = pl.concat(rows.select(*by, term=column) for column in columns)
    values = {text: Fraction(text) for text in terms["term"].unique()}
    denominator = lcm(*(value.denominator for value in values.values()))
    numerators = {text: int(value * denominator) for text, value in values.items()}
    groups = terms.group_by(by).agg("term")
    sums = [sum(map(numerators.__getitem__, texts)) for texts in groups["term"].to_list()]
    order = {total: index for index, total in enumerate(sorted(set(sums)))}
    return groups.select(by).with_columns(
        total=pl.Series([total / denominator for total in sums], dtype=pl.Float64),
        exact_order=pl.Series([order[total] for total in sums], dtype=pl.Int64),
    )
