"""The people whom a printed final table names, and which athletes they are."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import halves_of, members_in, name_key, words_of
from analytics.intake.checks.names import warn_of_made_up_names
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import MEMBERS
from analytics.intake.layouts.roster import Roster
from analytics.language import _

_OWN = ("id", "name", "federation")


def people_in(rows: pl.DataFrame, roster: Roster) -> pl.DataFrame:
    """A row for each person named: a row of `rows`, with their own id, name and federation."""
    named = rows.filter(pl.any_horizontal(pl.col("name", "group", "member_1").is_not_null()))
    # A member's row may leave the federation to the first row of their pair or team.
    of_group = pl.col("federation").forward_fill().over("event", "group")
    named = named.with_columns(
        pl.when(pl.col("group").is_null()).then("federation").otherwise(of_group)
    )
    people = [
        (row["row"], *person)
        for row in named.iter_rows(named=True)
        for person in _people(row, roster)
    ]
    schema = {"row": rows.schema["row"], **dict.fromkeys(_OWN, pl.String())}
    own = pl.DataFrame(people, schema, orient="row")
    return own.join(rows.drop(_OWN), on="row", maintain_order="left")


def _people(row: Mapping[str, Any], roster: Roster) -> Iterator[tuple[str | None, str, str | None]]:
    if row["modality"] == "individual":
        names = [row["name"]]
    elif row["member_1"]:
        names = [row[member] for member in MEMBERS if row[member]]
    elif several := _names_in(row["name"] or row["group"] or "", row["modality"], roster):
        names = several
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


def _names_in(text: str, modality: str, roster: Roster) -> list[str]:
    """The people in one cell. `Sol y Luna` may be only a pair's name, so it takes whole names."""
    if len(known := roster.athletes_in(text)) > 1 and roster.ids.issuperset(known):
        halves = next((h for h in halves_of(text) if all(map(roster.named, h))), None)
        return list(halves or members_in(text))
    parts = members_in(text)
    if "/" in text:
        are_names = all(re.search(r"[^\W\d]{2}", part) for part in parts)
    else:
        # A bare hyphen or a comma may be part of one person's name.
        is_joined = len(parts) == 2 and not re.fullmatch(r"[^&+;–—]*\S[-,].*", text)
        are_names = modality == "pairs" and is_joined and all(len(words_of(p)) > 1 for p in parts)
    return parts if are_names and len(parts) > 1 else []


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
        fault = _("'{name}' is not among the athletes, and is added to them.")
        intake.warn_rows(
            strangers, fault, _("If they are listed under another spelling, use that.")
        )
    warn_of_made_up_names(strangers, "name", intake)
    roster = roster.enlisting(strangers)
    athletes = [
        own_id or (same[0] if len(same := roster.named(name, federation)) == 1 else name)
        for own_id, name, federation in people.select(_OWN).rows()
    ]
    return people.with_columns(athlete=pl.Series(athletes, dtype=pl.String)), roster
