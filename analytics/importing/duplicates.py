"""Athletes who seem to be on record twice, and those who cannot be."""

from typing import get_args

import polars as pl

from analytics.facts.document import Facts
from analytics.facts.identity import with_merges
from analytics.importing.names import Likeness
from analytics.importing.people import People
from analytics.rules.lineups import lineups

_COLUMNS = (
    *("athlete", "name", "federation"),
    *("other", "other_name", "other_federation"),
    "likeness",
)


def _events_of(facts: Facts) -> dict[str, set[str]]:
    """The events that each athlete was entered in, as CHAMPIONSHIP/EVENT."""
    events: dict[str, set[str]] = {}
    entered = lineups(facts).select("athlete", pl.format("{}/{}", "championship", "event"))
    for athlete, event in entered.iter_rows():
        events.setdefault(athlete, set()).add(event)
    return events


def likely_duplicates(facts: Facts) -> pl.DataFrame:
    """Pairs of ids with alike names, the most alike first. `facts` are as stored.

    Two who played in the same event are two people.
    """
    people, events = People.of(facts), _events_of(with_merges(facts))
    found = [
        (athlete, one.name, one.federation, person, other.name, other.federation, why)
        for athlete in people
        for one in people.listings(athlete)
        for other, why in people.candidates_for(one)
        if athlete < (person := people.person(other.athlete))
        and events.get(athlete, set()).isdisjoint(events.get(person, ()))
    ]
    return (
        pl.DataFrame(found, schema=dict.fromkeys(_COLUMNS, pl.String), orient="row")
        .sort(
            pl.col("likeness").cast(pl.Enum(get_args(Likeness))),
            pl.col("federation") != pl.col("other_federation"),
            *_COLUMNS,
        )
        .unique(["athlete", "other"], keep="first", maintain_order=True)
    )
