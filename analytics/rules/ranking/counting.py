"""Which results count in the list of a date, and for how much: the ledger."""

from datetime import date
from functools import lru_cache

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.register import ADJUSTMENTS, BALANCES
from analytics.rulebook.ranking import Formula
from analytics.rules.ranking.exact import (
    Twins,
    exact_totals,
    fraction,
    from_decimal,
    twin_columns,
    twins,
    worked_out,
)

# The balances and adjustments of one list. `kind` says which a row is, and `end` is its date.
OTHER_POINTS = pl.Schema(
    {
        **dict.fromkeys(("kind", "athlete", "federation", "reason"), pl.String()),
        "end": pl.Date(),
        **twin_columns("result"),
    }
)

IS_RESULT, IS_BALANCE, IS_ADJUSTMENT = (
    pl.col("kind") == kind for kind in ("result", "balance", "adjustment")
)
_END = pl.col("end")


def count(
    valued: pl.DataFrame, other_points: pl.DataFrame, formula: Formula, as_of: date
) -> pl.DataFrame:
    """A row for each result, balance and adjustment that the list of `as_of` takes in.

    Each has its `age_weight`, whether it is `counted` among the athlete's best, whether the athlete
    is `listed`, the `points` that it adds, and the day on which it `expires`.
    """
    opening = balance_day(other_points, as_of) or date.min
    rows = pl.concat([valued.with_columns(kind=pl.lit("result")), other_points], how="diagonal")
    is_current = pl.when(IS_BALANCE).then(opening == _END).otherwise(opening < _END)
    rows = rows.filter(in_window(as_of, formula), is_current).with_columns(
        pl.col("bonus").fill_null(0),
        pl.col("exact_bonus").fill_null("0"),
        exact_age_weight=_age_weight(as_of, formula),
        expires=_expiry(rows, formula),
    )
    rows = _with_counted(rows, formula).with_columns(listed=_is_listed(rows, formula))
    given = ("exact_result", "exact_age_weight", "counted", "exact_bonus", "listed")
    return worked_out(rows, given, _points, {"age_weight": pl.Float64(), **twin_columns("points")})


def balance_day(other_points: pl.DataFrame, as_of: date) -> date | None:
    """The date of the balances that a list starts from. They stand for everything up to then."""
    return max(other_points.filter(IS_BALANCE, as_of >= _END)["end"].unique(), default=None)


def in_window(as_of: date, formula: Formula) -> pl.Expr:
    """Whether a championship that ended on `end` is in the window of the list of `as_of`."""
    ended = as_of >= _END
    return (
        ended & ~_is_aged(f"{formula.window_months}mo", as_of) if formula.window_months else ended
    )


def _is_aged(age: str, as_of: date) -> pl.Expr:
    return _day_before(age, as_of) >= _END


@lru_cache(maxsize=1000)
def _day_before(age: str, as_of: date) -> date:
    day: date = pl.Series([as_of]).dt.offset_by(f"-{age}").item()
    return day


def first_day_at(age: str) -> pl.Expr:
    """The first list in which a championship that ended on `end` has an age such as "12mo"."""
    anniversary = _END.dt.offset_by(age)
    # A year after 29 February is 28 February, but that day's list looks back to the 28th.
    cut_short = anniversary.dt.offset_by(f"-{age}") < _END
    return pl.when(cut_short).then(anniversary + pl.duration(days=1)).otherwise(anniversary)


def _expiry(rows: pl.DataFrame, formula: Formula) -> pl.Expr:
    if not formula.window_months:
        return pl.lit(None, pl.Date)
    days = rows.select(_END.unique()).with_columns(
        expires=first_day_at(f"{formula.window_months}mo")
    )
    return _END.replace_strict(days["end"], days["expires"], return_dtype=pl.Date)


def _age_weight(as_of: date, formula: Formula) -> pl.Expr:
    oldest_first = sorted(formula.ageing, key=lambda step: _day_before(step.age, as_of))
    reached = (
        pl.when(_is_aged(step.age, as_of), ~IS_ADJUSTMENT).then(pl.lit(str(step.weight)))
        for step in oldest_first
    )
    return pl.coalesce(*reached, pl.lit("1"))


def _with_counted(rows: pl.DataFrame, formula: Formula) -> pl.DataFrame:
    """Takes each athlete's aged results from the highest down, for as long as there is room."""
    kind, limits = "level", formula.best_per_level
    if formula.best_per_modality:
        kind, limits = "modality", formula.best_per_modality
    if not (limits or formula.best_results):
        return rows.with_columns(counted=True)
    given = ("exact_result", "exact_age_weight")
    aged = worked_out(rows, given, lambda *both: _points(*both)[1:], twin_columns("aged"))
    order = exact_totals(aged.select("exact_aged", term="exact_aged").unique(), ["term"], "aged")
    # Of equal results the newer counts, since it lasts longer.
    best_first = aged.join(order.select("exact_order", exact_aged="term"), on="exact_aged").sort(
        "exact_order", "end", "championship", "event", descending=[True, True, False, False]
    )
    counted = IS_RESULT
    if limits:
        room = pl.col(kind).replace_strict(limits, default=None, return_dtype=pl.Int64)
        counted &= (pl.int_range(pl.len()).over("athlete", kind) < room).fill_null(True)
    best_first = best_first.with_columns(counted=counted)
    counted = pl.col("counted")
    if formula.best_results:
        counted &= counted.cum_sum().over("athlete") <= formula.best_results
    return best_first.select(*rows.columns, counted=counted | ~IS_RESULT)


def _is_listed(rows: pl.DataFrame, formula: Formula) -> pl.Expr:
    """An adjustment by itself lists nobody."""
    if formula.minimum_events <= 1 and "adjustment" not in rows["kind"]:
        return pl.lit(True)
    has_events = IS_RESULT.sum() >= max(formula.minimum_events, 1)
    return (has_events | IS_BALANCE.any()).over("athlete")


@lru_cache(maxsize=100_000)
def _points(
    result: str, age_weight: str, counted: bool = True, bonus: str = "0", listed: bool = True
) -> tuple[float, *Twins]:
    points = fraction(result) * fraction(age_weight) * counted + fraction(bonus)
    return float(fraction(age_weight)), *twins(points * listed)


def other_points(facts: Facts, category: str, modality: str | None = None) -> pl.DataFrame:
    """The balances and adjustments of a list. A list of one modality has no adjustments."""
    if facts[BALANCES].is_empty() and facts[ADJUSTMENTS].is_empty():
        return OTHER_POINTS.to_frame()
    balances = facts[BALANCES].filter(pl.col("modality").eq_missing(modality), category=category)
    adjustments = facts[ADJUSTMENTS].filter(modality is None, category=category)
    rows = [
        balances.with_columns(kind=pl.lit("balance")),
        _with_federation(adjustments, facts).with_columns(kind=pl.lit("adjustment")),
    ]
    return (
        pl.concat(rows, how="diagonal")
        .with_columns(*from_decimal("points", "result"), end="date")
        .select(OTHER_POINTS.names())
    )


def _with_federation(adjustments: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    """Adds the federation that the athlete last represented by then, or else their first."""
    dates = facts[CHAMPIONSHIP].select("championship", date="end")
    seen = (facts[BALANCES], facts[ATHLETES].join(dates, on="championship"))
    known = pl.concat(rows.select("athlete", "date", "federation") for rows in seen)
    federation = pl.col("federation").forward_fill().backward_fill().over("athlete")
    return (
        pl.concat([known, adjustments], how="diagonal")
        .sort("date", "federation", nulls_last=True)
        .with_columns(federation)
        .drop_nulls("points")
    )
