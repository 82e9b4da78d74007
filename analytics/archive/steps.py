"""The ranking's steps as public functions on frames. A statistician may filter or replace any."""

from collections.abc import Sequence
from datetime import date
from functools import reduce
from operator import mul

import polars as pl

from analytics.arguments import as_date
from analytics.errors import DominorankError
from analytics.language import _
from analytics.rulebook.book import Rulebook
from analytics.rules.ranking.counting import OTHER_POINTS, count
from analytics.rules.ranking.exact import as_shown, fraction
from analytics.rules.ranking.ordering import rank
from analytics.rules.ranking.valuing import FACTORS, PLACINGS, value

_FIRST = (
    *("athlete", "name", "kind", "championship", "event", "end", "place", "table_points"),
    *(*FACTORS, "place_points", "win_points", "result", "age_weight", "counted", "bonus", "points"),
)
_GIVEN = [name for name in PLACINGS if not name.startswith("exact_")]


def _is_near(name: str, value: pl.Expr, within: float = 1e-6) -> pl.Expr:
    return (pl.col(name) - value).abs() < within


# How each step's figure follows from the other columns. A result may have been rounded.
_RESULT_FOLLOWS = (
    _is_near("weight", reduce(mul, map(pl.col, FACTORS)))
    & _is_near("place_points", pl.col("table_points") * pl.col("weight"))
    & _is_near("result", pl.col("place_points") + pl.col("win_points"), within=1)
)
_POINTS_FOLLOW = _is_near(
    "points",
    (pl.col("result") * pl.col("age_weight") * pl.col("counted") + pl.col("bonus"))
    * pl.col("listed"),
)


def value_results(placings: pl.DataFrame, rules: Rulebook) -> pl.DataFrame:
    """Step 1. What each row of `Archive.placings` is worth: its `result` and its `bonus`.

    Each factor has a column. The next step reads only `result` and `bonus`, so change those to try
    a formula of your own. Columns named `exact_…` keep the arithmetic exact, and need no care.

    >>> from analytics import sample_archive
    >>> archive = sample_archive()
    >>> {"result", "bonus"} <= set(value_results(archive.placings(), archive.rulebook).columns)
    True
    """
    given = _checked(placings, _GIVEN, "event_weight", "field_strength")
    return _tidy(value(given, rules.ranking))


def count_results(
    valued: pl.DataFrame,
    rules: Rulebook,
    as_of: date | str,
    other_points: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """Step 2. The ledger of a date: which rows are `counted`, and the `points` that each adds.

    `other_points` are the balances and adjustments, from `Archive.other_points`.

    >>> from analytics import sample_archive
    >>> archive = sample_archive()
    >>> valued = value_results(archive.placings(), archive.rulebook)
    >>> count_results(valued, archive.rulebook, "2022-12-31")["championship"].unique().item()
    'world-2022'
    """
    day = as_date(as_of)
    needed = ("athlete", "championship", "event", "level", "modality", "end")
    _refuse_ignored_change(valued, "result", _RESULT_FOLLOWS)
    others = OTHER_POINTS.to_frame() if other_points is None else other_points
    ledger = count(
        _checked(valued, needed, "result", "bonus"),
        _checked(others, ("kind", "athlete", "end"), "result"),
        rules.ranking.on(day),
        day,
    )
    return _tidy(ledger.with_columns(as_of=day))


def rank_results(ledger: pl.DataFrame, rules: Rulebook) -> pl.DataFrame:
    """Step 3. The list that a ledger's `points` add up to. It is marked as a `what_if`, since only
    `Archive.ranking` gives the official one.

    >>> from analytics import sample_archive
    >>> archive = sample_archive()
    >>> rules = archive.rulebook
    >>> ledger = count_results(value_results(archive.placings(), rules), rules, "2026-12-31")
    >>> rank_results(ledger, rules).select("place", "what_if").row(0)
    (1, True)
    """
    needed = ("athlete", "kind", "as_of", "listed", "counted", "age_weight", "place", "bonus")
    rows = _checked(ledger, (*needed, "place_points", "win_points"), "points")
    _refuse_ignored_change(ledger, "points", _POINTS_FOLLOW)
    listed = rank(rows, rules.ranking.on(rows["as_of"][0] if rows.height else None)).collect()
    details = [name for name in ("name", "federation", "as_of", "list") if name in rows.columns]
    latest = rows.sort("end").group_by("athlete").agg(pl.col(details).drop_nulls().last())
    first = ["place", "athlete", *(name for name in ("name", "federation") if name in details)]
    named = listed.join(latest, on="athlete", maintain_order="left")
    return named.select(*first, pl.exclude(first), what_if=True)


def _checked(rows: pl.DataFrame, columns: Sequence[str], *figures: str) -> pl.DataFrame:
    if lacking := [
        name for name in dict.fromkeys((*columns, *figures)) if name not in rows.columns
    ]:
        raise DominorankError(
            _(
                "The frame lacks the columns: {columns}. Keep those that the step before gave.",
                columns=", ".join(lacking),
            )
        )
    for name in figures:
        column = rows[name]
        if not (
            column.dtype.is_numeric() and column.cast(float).is_finite().all(ignore_nulls=False)
        ):
            raise DominorankError(
                _(
                    "The column '{column}' must have a number in every row: none empty,"
                    " NaN or infinite.",
                    column=name,
                )
            )
    return as_shown(rows, *figures)


def _refuse_ignored_change(rows: pl.DataFrame, name: str, follows: pl.Expr) -> None:
    """Only the column `name` is read, so a change to its factors alone would be lost unnoticed."""
    if {f"exact_{name}", name, *follows.meta.root_names()} - set(rows.columns):
        return
    exact = rows[f"exact_{name}"].drop_nulls().unique()
    calculated = pl.col(f"exact_{name}").replace_strict(
        {text: float(fraction(text)) for text in exact}, default=None, return_dtype=pl.Float64
    )
    if rows.select((pl.col(name) == calculated).all() & ~follows.all()).item():
        raise DominorankError(
            _(
                "A factor was changed, but '{column}' was not, and only that is read. Work out"
                " '{column}' anew too, with with_columns({column}=…).",
                column=name,
            )
        )


def _tidy(rows: pl.DataFrame) -> pl.DataFrame:
    first = [name for name in _FIRST if name in rows.columns]
    exact = pl.selectors.starts_with("exact_")
    in_order = rows.sort("athlete", "end", "championship", "event")
    return in_order.select(*first, pl.selectors.exclude(*first) - exact, exact)
