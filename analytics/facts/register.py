"""The register: what is known of athletes apart from any one championship."""

from analytics.facts.championship import ATHLETE, NAME
from analytics.facts.table import Column, Kind, Table

KIND = "register"
ID = "athletes"

DATE = Column("date", Kind.DATE, required=True)

# `duplicate` is read as `athlete` everywhere.
MERGES = Table(
    KIND,
    "merges",
    (Column("duplicate", Kind.TEXT, required=True), Column("athlete", Kind.TEXT, required=True)),
    key=("duplicate",),
)

# Who is meant by a name that comes with no id.
ALIASES = Table(
    KIND,
    "aliases",
    (NAME, Column("federation", Kind.FEDERATION, required=True), ATHLETE),
    key=("name", "federation"),
)

TRANSFERS = Table(
    KIND,
    "transfers",
    (ATHLETE, DATE, Column("federation", Kind.FEDERATION, required=True)),
    key=("athlete", "date"),
)

NATIONALITIES = Table(
    KIND,
    "nationalities",
    (ATHLETE, DATE, Column("nationality", Kind.FEDERATION, required=True)),
    key=("athlete", "nationality"),
)

# Athletes whose names are left out of whatever is published.
WITHHELD = Table(KIND, "withheld", (ATHLETE,), key=("athlete",))

TABLES = (MERGES, ALIASES, TRANSFERS, NATIONALITIES, WITHHELD)
