"""Ranking points that come from no championship."""

from analytics.facts.championship import (
    ATHLETE,
    CATEGORY,
    FEDERATION,
    GENDER,
    MODALITIES,
    NAME,
)
from analytics.facts.register import DATE, KIND
from analytics.facts.table import Column, Kind, Table

# The rows of a list that was kept elsewhere. With no modality, it is the category's whole list.
BALANCES = Table(
    KIND,
    "balances",
    (
        DATE,
        ATHLETE,
        NAME,
        FEDERATION,
        Column("points", Kind.DECIMAL, required=True),
        GENDER,
        CATEGORY,
        Column("modality", Kind.CHOICE, choices=MODALITIES),
    ),
    key=("date", "category", "modality", "athlete"),
)

ADJUSTMENTS = Table(
    KIND,
    "adjustments",
    (
        DATE,
        ATHLETE,
        Column("points", Kind.DECIMAL, required=True),
        Column("reason", Kind.TEXT, required=True),
        CATEGORY,
    ),
    key=("date", "category", "athlete", "reason"),
)

TABLES = (BALANCES, ADJUSTMENTS)
