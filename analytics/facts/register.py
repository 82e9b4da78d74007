"""The register: what is known of athletes apart from any one championship."""

from analytics.facts.championship import ATHLETE, NAME
from analytics.facts.table import Column, Kind, Table

KIND = "register"
ID = "athletes"

DATE = Column("date", Kind.DATE, ("fecha",), required=True)

# `duplicate` is read as `athlete` everywhere.
MERGES = Table(
    KIND,
    "merges",
    (),
    (Column("duplicate", Kind.TEXT, required=True), Column("athlete", Kind.TEXT, required=True)),
    key=("duplicate",),
)

# Who is meant by a name that comes with no id.
ALIASES = Table(
    KIND,
    "aliases",
    ("alias",),
    (NAME, Column("federation", Kind.FEDERATION, ("federación", "país"), required=True), ATHLETE),
    key=("name", "federation"),
)

TRANSFERS = Table(
    KIND,
    "transfers",
    ("traspasos", "transferencias"),
    (ATHLETE, DATE, Column("federation", Kind.FEDERATION, ("federación",), required=True)),
    key=("athlete", "date"),
)

NATIONALITIES = Table(
    KIND,
    "nationalities",
    ("nacionalidades",),
    (ATHLETE, DATE, Column("nationality", Kind.FEDERATION, ("nacionalidad",), required=True)),
    key=("athlete", "nationality"),
)

# Athletes whose names are left out of whatever is published.
WITHHELD = Table(KIND, "withheld", (), (ATHLETE,), key=("athlete",))

TABLES = (MERGES, ALIASES, TRANSFERS, NATIONALITIES, WITHHELD)
