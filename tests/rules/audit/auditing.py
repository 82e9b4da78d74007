"""Small championships that pass the audit, to be spoilt one fact at a time."""

import json
from datetime import date

import polars as pl

from analytics.facts.document import Facts
from analytics.facts.register import NATIONALITIES, TRANSFERS
from analytics.language.catalogue import catalogue, languages
from analytics.reporting.findings import worded
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import as_frame
from tests.building import calculate, championship, match, rows

DAY = date(2025, 6, 10)


def table_of_four(round=1, **more):
    return match(round, "1 2", "3 4", 200, 100, **more)


def podium(*entrants, **more):
    """A championship known only by its places."""
    places = [{"entrant": entrant, "place": place} for place, entrant in enumerate(entrants, 1)]
    return championship(places=places, **more)


def athlete(id, federation="VEN", **details):
    return {"athlete": id, "name": f"Athlete {id}", "federation": federation, **details}


def entries(**members):
    """`entries(P="1 2")`."""
    return [
        {"entrant": unit, "athlete": one} for unit, ids in members.items() for one in ids.split()
    ]


def register(transfers=(), nationalities=()):
    given = {TRANSFERS: transfers, NATIONALITIES: nationalities}
    return Facts(
        {table: rows(table, list(content), register="athletes") for table, content in given.items()}
    )


def found(check, *championships, day=DAY, **sections):
    """What one check finds in "cup". Every finding is also worded, so a broken phrase fails."""
    frame = as_frame(check(Audited(calculate(*championships, **sections), "cup", day)))
    for lang in languages() if frame.height else ():
        words = worded(frame, catalogue(lang))
        assert not words.filter(pl.any_horizontal(pl.col("finding", "cure") == "")).height
    return [row | json.loads(row["values"]) for row in frame.to_dicts()]


def codes(check, *championships, **options):
    return [finding["code"] for finding in found(check, *championships, **options)]
