"""The register: what is known of athletes apart from any one championship."""

from analytics.facts.championship import ATHLETE, CATEGORY, FEDERATION, GENDER, MODALITIES, NAME
from analytics.facts.table import FactColumn, FactTable, Kind

KIND = "register"
ID = "athletes"

DATE = FactColumn("date", Kind.DATE, required=True)

# `duplicate` is read as `athlete` everywhere.
MERGES = FactTable(
    KIND,
    "merges",
    (
        FactColumn("duplicate", Kind.TEXT, required=True),
        FactColumn("athlete", Kind.TEXT, required=True),
    ),
    key=("duplicate",),
)

# The athlete whom a name means, when a file gives the name with no id.
ALIASES = FactTable(KIND, "aliases", (NAME, FEDERATION, ATHLETE), key=("name", "federation"))

TRANSFERS = FactTable(KIND, "transfers", (ATHLETE, DATE, FEDERATION), key=("athlete", "date"))

NATIONALITIES = FactTable(
    KIND,
    "nationalities",
    (ATHLETE, DATE, FactColumn("nationality", Kind.FEDERATION, required=True)),
    key=("athlete", "nationality"),
)

# Athletes whose names are left out of whatever is published.
WITHHELD = FactTable(KIND, "withheld", (ATHLETE,), key=("athlete",))


# The rows of a list that was kept elsewhere. With no modality, it is the category's whole list.
BALANCES = FactTable(
    KIND,
    "balances",
    (
        DATE,
        ATHLETE,
        NAME,
        FEDERATION,
        FactColumn("points", Kind.DECIMAL, required=True),
        GENDER,
        CATEGORY,
        FactColumn("modality", Kind.CHOICE, choices=MODALITIES),
    ),
    key=("date", "category", "modality", "athlete"),
)

ADJUSTMENTS = FactTable(
    KIND,
    "adjustments",
    (
        DATE,
        ATHLETE,
        FactColumn("points", Kind.DECIMAL, required=True),
        FactColumn("reason", Kind.TEXT, required=True),
        CATEGORY,
    ),
    key=("date", "category", "athlete", "reason"),
)

# Ranking points that come from no championship.
POINTS_TABLES = (BALANCES, ADJUSTMENTS)
TABLES = (MERGES, ALIASES, TRANSFERS, NATIONALITIES, WITHHELD, *POINTS_TABLES)
