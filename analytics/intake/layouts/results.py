"""From sheets of results to the one table that the rules read."""

import re
from collections.abc import Sequence

import polars as pl

from analytics.intake.checks import seating
from analytics.intake.checks.scores import (
    check_goals,
    check_scores,
    warn_of_large_awards,
    warn_of_odd_penalties,
    warn_of_unreached_goals,
    with_side_troubles,
)
from analytics.intake.context import Intake
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.seats import IS_BYE, SEAT
from analytics.rulebook.classification import ClassificationRules


def with_round(rows: pl.DataFrame, sheet: Sheet, *, among_others: bool) -> pl.DataFrame:
    """Rows with no round of their own take the one that their sheet or file is named for."""
    if "round" in rows and rows["round"].null_count() < rows.height:
        return rows
    # Among several sheets, a name that is only a number is a round too.
    numbers = (int(text) for text in sheet.rest_of_name if re.fullmatch("0?[1-9][0-9]?", text))
    number = sheet.round or (next(numbers, None) if among_others else None)
    is_meant = among_others or "table" in rows
    return rows.with_columns(round=pl.lit(number if is_meant else None, pl.Int64))


def joined(parts: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """The seats of several sheets, with no match number in two of them."""
    apart = [seats.with_columns(pl.col("match") + n * 2**32) for n, seats in enumerate(parts)]
    return pl.concat(apart, how="diagonal") if apart else pl.DataFrame(schema=SEAT)


def finished(
    seats: pl.DataFrame, events: pl.DataFrame, rules: ClassificationRules, intake: Intake
) -> pl.DataFrame:
    """Checks seats that have one row a playing unit, and numbers their matches for good."""
    seats = with_side_troubles(seats, intake)
    seating.check_rounds(seats, events, intake)
    seating.check_modality(seats, events, intake)
    seating.check_nobody_twice(seats, intake)
    results = seating.numbered(_with_byes_apart(seats), intake).with_columns(
        championship=pl.lit(events["championship"].first(), pl.String)
    )
    check_goals(results, events, intake)
    warn_of_unreached_goals(results, events, intake)
    check_scores(results, events, intake)
    warn_of_odd_penalties(results, events, intake)
    warn_of_large_awards(results, events, rules, intake)
    return results


def _with_byes_apart(seats: pl.DataFrame) -> pl.DataFrame:
    """Each bye is a match of its own, at no table. One row may have listed two."""
    if not seats["incident"].eq("bye").any():
        return seats
    second = IS_BYE & ~pl.col("match").is_first_distinct()
    return seats.with_columns(
        pl.when(~IS_BYE).then(pl.col("table", "side")), match=pl.col("match") * 2 + second
    )
