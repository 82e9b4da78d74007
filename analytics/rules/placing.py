"""Turning measures into places."""

from collections.abc import Collection, Sequence

import polars as pl

from analytics.rules.expressions import first_true


def place_by(
    rows: pl.LazyFrame,
    measures: Sequence[str],
    *,
    fewer_is_better: Collection[str] = (),
    within: Sequence[str] = (),
    then: str,
) -> pl.LazyFrame:
    """Sorts `rows` by `measures` and adds `place` and `decided_by`, separately for each `within`.

    Rows that are level on every measure share a place (1, 2, 2, 4), and are merely listed by
    `then`. `decided_by` is the first measure that separates a row from the next, `level` if none
    does, and empty for the last row.
    """
    ordered = rows.sort(
        *within,
        *measures,
        then,
        descending=[
            *(False for _ in within),
            *(name not in fewer_is_better for name in measures),
            False,
        ],
    )

    def differs(names: Sequence[str], step: int) -> pl.Expr:
        return pl.any_horizontal(
            False, *(pl.col(name).ne_missing(pl.col(name).shift(step)) for name in names)
        )

    row = pl.int_range(pl.len())

    def start_of_run(names: Sequence[str]) -> pl.Expr:
        return pl.when((row == 0) | differs(names, 1)).then(row).forward_fill()

    separating = first_true("level", **{name: differs([name], -1) for name in measures})
    is_last = (row == pl.len() - 1) | differs(within, -1)
    return ordered.with_columns(
        place=start_of_run([*within, *measures]) - start_of_run(within) + 1,
        decided_by=pl.when(~is_last).then(separating),
    )
