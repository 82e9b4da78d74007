"""Our ranking beside the list that a federation has published so far."""

from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl

from analytics.errors import Problem
from analytics.facts.championship import PLACE
from analytics.facts.table import Column, Kind, Table
from analytics.importing.names import likeness, words
from analytics.importing.people import People
from analytics.intake.context import Intake
from analytics.intake.layouts.tables import read_table
from analytics.intake.options import ReadOptions

PUBLISHED_LIST = Table(
    "list",
    "ranking",
    (
        PLACE,
        Column("athlete", Kind.TEXT),
        Column("name", Kind.TEXT),
        Column("federation", Kind.FEDERATION),
        Column("points", Kind.DECIMAL),
    ),
)


def compare_lists(
    ours: pl.DataFrame, path: Path, people: People, options: ReadOptions
) -> tuple[pl.DataFrame, list[Problem]]:
    """A row for each athlete of either list, and any warnings about the published one.

    `difference` is `none`, `place`, `points`, `place_and_points`, `only_ours`, `only_theirs`,
    or `below_their_list` where theirs stops short.
    """
    intake = Intake(options)
    theirs = _read(path, people, intake)
    both = ours.join(theirs, on="athlete", how="full", coalesce=True, suffix="_published")
    table = both.select(
        *("place", "place_published", "athlete"),
        *(pl.coalesce(name, f"{name}_published") for name in ("name", "federation")),
        *("points", "points_published"),
        difference=_difference(theirs),
    )
    order = (pl.coalesce("place", "place_published"), "name", "athlete")
    return table.sort(pl.col("place").is_null(), *order, nulls_last=True), intake.warnings


def _read(path: Path, people: People, intake: Intake) -> pl.DataFrame:
    rows = read_table(path, PUBLISHED_LIST, intake).cast({"points": pl.Float64})
    if rows.is_empty() and not intake.problems:
        intake.refuse("This list has no rows.", "Check that it is the right file.", str(path))
    intake.raise_problems()
    for columns in (["athlete", "name"], ["place", "points"]):
        lacking = rows.filter(pl.all_horizontal(pl.col(columns).is_null()))
        fault, cure = f"There is no {' or '.join(columns)}.", "Give at least one of the two."
        if lacking.height == rows.height:
            intake.refuse(fault, cure, str(path))
        else:
            intake.refuse_rows(lacking, fault, cure)
    intake.raise_problems()
    ids = [_identify(row, people, intake) for row in rows.to_dicts()]
    rows = rows.with_columns(athlete=pl.Series(ids, dtype=pl.String))
    twice = rows.drop_nulls("athlete").filter(pl.col("athlete").is_duplicated())
    intake.refuse_clashes(twice, ["athlete"], "Athlete {athlete} is listed twice.", "Keep one row.")
    intake.raise_problems()
    return rows


def _identify(row: dict[str, Any], people: People, intake: Intake) -> str | None:
    given, name = row["athlete"], row["name"] or row["athlete"]
    where = row["file"], (row["line"],)
    known = people.listings(given) if given else []
    if known and (not row["name"] or any(likeness(name, one.name) for one in known)):
        return people.person(given)
    if known:  # Their list may number its athletes in its own way.
        fault = f"'{name}' has the id of {known[-1]}, so the name is used instead."
        intake.warn(fault, "If they are one person, spell the name alike.", *where)
    alike = [listing for listing, _ in people.named_like(name)]
    exact = {
        people.person(one.athlete)
        for one in alike
        if words(one.name) == words(name) and row["federation"] in (None, one.federation)
    }
    if len(exact) == 1:
        return exact.pop()
    if alike:
        candidates = " or ".join({one.athlete: str(one) for one in alike}.values())
        cure = "To compare them, give that id in a column `athlete`."
        intake.warn(f"'{name}' may be {candidates}.", cure, *where)
    return str(given) if given and not known else None


def _difference(theirs: pl.DataFrame) -> pl.Expr:
    # Their points are compared as they print them: to as many decimals as their list shows.
    exponents = (Decimal(str(p)).normalize().as_tuple().exponent for p in theirs["points"] if p)
    decimals = max((-int(exponent) for exponent in exponents), default=0)
    rounded = pl.col("points").round(max(decimals, 0), mode="half_away_from_zero")
    # An empty cell agrees with nothing, but a column that they lack is not compared.
    has_points, has_places = (theirs[name].count() > 0 for name in ("points", "place"))
    points = ((rounded - pl.col("points_published")).abs() > 1e-9).fill_null(has_points)
    place = (pl.col("place") != pl.col("place_published")).fill_null(has_places)
    theirs_lacks = pl.col("line").is_null()
    cases = {
        "only_theirs": pl.col("place").is_null(),
        "below_their_list": theirs_lacks & (pl.col("place") > theirs.height),
        "only_ours": theirs_lacks,
        "place_and_points": place & points,
        "place": place,
        "points": points,
    }
    return pl.coalesce(
        *(pl.when(case).then(pl.lit(n)) for n, case in cases.items()), pl.lit("none")
    )
