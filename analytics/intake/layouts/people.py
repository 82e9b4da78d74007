"""The people whom a printed final table names, and which athletes they are."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import name_key
from analytics.intake.context import Intake
from analytics.intake.layouts.roster import Roster

_OWN = ("id", "name", "federation")


def people_in(rows: pl.DataFrame) -> pl.DataFrame:
    """A row for each person named: a row of `rows`, with their own id, name and federation."""
    named = rows.filter(pl.any_horizontal(pl.col("name", "group", "member_1").is_not_null()))
    # A member's row may leave the federation to the first row of their pair or team.
    of_group = pl.col("federation").forward_fill().over("event", "group")
    named = named.with_columns(
        pl.when(pl.col("group").is_null()).then("federation").otherwise(of_group)
    )
    people = [
        (row["row"], *person) for row in named.iter_rows(named=True) for person in _people(row)
    ]
    schema = {"row": rows.schema["row"], **dict.fromkeys(_OWN, pl.String())}
    own = pl.DataFrame(people, schema, orient="row")
    return own.join(rows.drop(_OWN), on="row", maintain_order="left")


def _people(row: Mapping[str, Any]) -> Iterator[tuple[str | None, str, str | None]]:
    slashed = [name.strip() for name in (row["name"] or row["group"] or "").split("/")]
    if row["modality"] == "individual":
        names = [row["name"]]
    elif row["member_1"]:
        names = [row["member_1"], row["member_2"]]
    elif len(slashed) > 1 and all(re.search(r"[^\W\d]{2}", name) for name in slashed):
        names = slashed
    else:
        names = [row["group"] and row["name"]]
    # A mixed pair is printed like `VEN / DOM`.
    federations = [code.strip() for code in (row["federation"] or "").split("/")]
    if len(federations) != len(names):
        federations = [federations[0] if len(federations) == 1 else ""] * len(names)
    for name, federation in zip(names, federations, strict=True):
        if name:
            own_id = row["id"] if len(names) == 1 else None
            yield own_id, name, federation_code(federation) if federation else None


def identified(people: pl.DataFrame, roster: Roster, intake: Intake) -> tuple[pl.DataFrame, Roster]:
    """Adds each person's `athlete`, enlisting those whom the roster lacks.

    A name that several athletes share stays a name, to be refused with the candidates.
    """
    is_id = pl.col("name").is_in(list(roster.ids - set(roster.provisional)))
    people = people.with_columns(id=pl.coalesce("id", pl.when(is_id).then("name")))
    new: dict[object, int] = {}
    for number, (own_id, name, federation) in enumerate(people.select(_OWN).rows()):
        if not (own_id in roster.ids if own_id else roster.named(name, federation)):
            new.setdefault(own_id or (name_key(name) or name, federation), number)
    strangers = people[list(new.values())] if new else people.clear()
    if roster.ids:
        fault = "'{name}' is not among the athletes, and is added to them."
        intake.warn_rows(strangers, fault, "If they are listed under another spelling, use that.")
    roster = roster.enlisting(strangers)
    athletes = [
        own_id or (same[0] if len(same := roster.named(name, federation)) == 1 else name)
        for own_id, name, federation in people.select(_OWN).rows()
    ]
    return people.with_columns(athlete=pl.Series(athletes, dtype=pl.String)), roster
