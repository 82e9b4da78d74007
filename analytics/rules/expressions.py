"""The polars expressions that several rules need, and that are no rule themselves."""

import polars as pl


def first_true(otherwise: str | None = None, /, **cases: pl.Expr) -> pl.Expr:
    """The name of the first case that is true in each row. An empty condition is not true."""
    name = pl.lit(otherwise, pl.String)
    for case, condition in reversed(cases.items()):
        name = pl.when(condition).then(pl.lit(case)).otherwise(name)
    return name


def in_number_order(name: str) -> tuple[pl.Expr, ...]:
    """Sort keys that put 9 before 10 in a column of text, such as ids."""
    code = pl.col(name)
    return code.str.replace(r"[0-9].*", ""), code.str.extract(r"([0-9]+)").str.zfill(20), code
