"""Exact points in a frame.

A share of a place can be a third of a point, which neither a float nor a decimal holds. So a
column `x` of floats, which people read, has a twin `exact_x` with the text of a fraction: "100/3".
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

import polars as pl

from analytics.rulebook.ranking import Rounding

# A figure as its two columns hold it.
Twins = tuple[float, str]

_PART_BITS = 32


@lru_cache(maxsize=100_000)
def fraction(number: str | Decimal | int) -> Fraction:
    return Fraction(number)


def twins(number: Fraction) -> Twins:
    return float(number), str(number)


def twin_columns(name: str) -> dict[str, pl.DataType]:
    return {name: pl.Float64(), f"exact_{name}": pl.String()}


def rounded(numerator: int, denominator: int, how: Rounding) -> int:
    """The numerator, over the same denominator, once the fraction is rounded to a whole number."""
    if how == "none":
        return numerator
    half = denominator if how == "nearest" else 0
    return (2 * numerator + half) // (2 * denominator) * denominator


def worked_out(
    rows: pl.DataFrame,
    given: Sequence[str],
    work: Callable[..., Sequence[Any]],
    giving: Mapping[str, pl.DataType],
) -> pl.DataFrame:
    """Adds the columns that `work` makes of those `given`, calling it once for each distinct row.

    Fractions are slow, but many results have few distinct values.
    """
    constant = rows.select(pl.col(given).eq_missing(pl.col(given).first()).all()).row(0)
    key = [name for name, is_constant in zip(given, constant, strict=True) if not is_constant]
    distinct = rows.select(given).unique(key) if key else rows.head(1).select(given)
    made = pl.DataFrame([work(*row) for row in distinct.rows()], schema=giving, orient="row")
    if not key:
        return rows.with_columns(
            pl.lit(column.first(), column.dtype).alias(column.name) for column in made
        )
    found = rows.select(key).join(
        made.hstack(distinct.select(key)),
        on=key,
        how="left",
        nulls_equal=True,
        maintain_order="left",
    )
    return rows.with_columns(found.drop(key))


def as_shown(rows: pl.DataFrame, *names: str) -> pl.DataFrame:
    """Makes the twins of these columns agree with their floats, which a user may have changed."""

    def exact(shown: float | None, text: str | None) -> Twins:
        is_unchanged = text is not None and float(fraction(text)) == shown
        return twins(fraction(text if is_unchanged else repr(round(shown or 0, 12))))

    for name in names:
        columns = twin_columns(name)
        both = pl.concat(
            [rows.cast({name: pl.Float64()}), pl.DataFrame(schema=columns)], how="diagonal"
        )
        given = both.rename(dict(zip(columns, ("shown", "text"), strict=True)))
        rows = worked_out(given, ("shown", "text"), exact, columns).drop("shown", "text")
    return rows


def exact_totals(
    rows: pl.DataFrame, by: Sequence[str], name: str, rounding: Rounding = "none"
) -> pl.DataFrame:
    """For each group, the sum of `name` as the nearest float, and as `exact_order`: a whole number
    that orders and ties the groups just as the exact sums do.
    """
    terms = rows[f"exact_{name}"]
    texts = terms.unique()
    ratios = [fraction(text).as_integer_ratio() for text in texts]
    common = lcm(*{below for _, below in ratios})
    numerators = [above * (common // below) for above, below in ratios]
    # A numerator may be too long for polars, so it is cut into parts that are summed apart.
    shifts = range(0, max(map(int.bit_length, numerators), default=0) + 1, _PART_BITS)
    parts = {
        str(shift): pl.Series([_part(n, shift, shifts[-1]) for n in numerators], dtype=pl.Int64)
        for shift in shifts
    }
    groups = (
        rows.select(*by, terms.name)
        .join(texts.to_frame().with_columns(**parts), on=terms.name)
        .group_by(by)
        .agg(pl.col(parts).sum())
    )
    sums = [0] * groups.height
    for shift in shifts:
        sums = [
            total + (part << shift)
            for total, part in zip(sums, groups[str(shift)].to_list(), strict=True)
        ]
    if rounding != "none":
        sums = [rounded(total, common, rounding) for total in sums]
    order = {total: index for index, total in enumerate(sorted(set(sums)))}
    return groups.select(by).with_columns(
        pl.Series(name, [total / common for total in sums], pl.Float64()),
        exact_order=pl.Series([order[total] for total in sums], dtype=pl.Int64),
    )


def _part(number: int, shift: int, highest: int) -> int:
    """The highest part keeps the sign."""
    return number >> shift if shift == highest else (number >> shift) % 2**_PART_BITS


def from_decimal(stored: str, name: str) -> tuple[pl.Expr, pl.Expr]:
    """The twin columns of a number that the store holds."""
    text = pl.col(stored).cast(pl.String())
    return text.cast(pl.Float64()).alias(name), text.alias(f"exact_{name}")
