"""Sanctions are announced by competition number, never by name (Art. 66, 87)."""

import re
from datetime import date

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.names import words
from analytics.rules.expressions import in_number_order


def by_number(
    rows: pl.DataFrame, facts: Facts, championship: str | None, day: date
) -> pl.DataFrame:
    """`rows` with each athlete's `number` at a championship, or the last begun, and no id.

    The rows are sorted again, because the order of the ids could also reveal names.
    """
    if championship is None:
        begun = facts[CHAMPIONSHIP].filter(pl.col("start") <= day)
        championship = begun.sort("start", "championship").select(pl.last("championship")).item()
    listed = (
        facts[ATHLETES]
        .filter(pl.col("championship").eq_missing(championship))
        .join(rows, on="athlete", how="semi")
    )
    numbers = {
        athlete: number
        for athlete, name, number in listed.select("athlete", "name", "number").iter_rows()
        if number and not _spells(number, name) and not _repeats(number, athlete)
    }
    return rows.select(
        pl.col("athlete")
        .replace_strict(numbers, default=None, return_dtype=pl.String)
        .alias("number"),
        pl.lit(None, pl.String).alias("athlete"),
        pl.exclude("athlete"),
    ).sort(*in_number_order("number"), *rows.columns, nulls_last=True)


def _spells(code: str, name: str) -> bool:
    """Whether a code holds a word of the name, as "jperez" does. Initials are allowed."""
    letters = "".join(words(code))
    return any(len(word) > 2 and word.isalpha() and word in letters for word in words(name))


def _repeats(number: str, athlete: str) -> bool:
    """Whether a number leads to the athlete's page, as 7 does for the id "VEN-007"."""
    own, of_id = (
        {int(digits) for digits in re.findall(r"\d+", code)} for code in (number, athlete)
    )
    return number.casefold() == athlete.casefold() or bool(own & of_id)
