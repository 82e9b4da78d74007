"""The field of an individual event that has no entries: everybody who may play in it."""

import polars as pl

from analytics.facts.championship import ATHLETES, CATEGORIES, ENTRIES
from analytics.facts.committee import PERMISSIONS
from analytics.rules.calculation import Calculation
from analytics.rules.eligibility import age_on, category_of


def with_eligible_entered(event: Calculation) -> Calculation:
    """Enters each athlete of the championship, unless their gender or age rules them out."""
    about = event.events.row(0, named=True)
    own = category_of(
        age_on(pl.lit(about["start"]), pl.col("birth_date")), event.rulebook.eligibility
    )
    permitted = event.facts[PERMISSIONS].filter(category=about["category"])["athlete"]
    ages = list(CATEGORIES)
    younger = own.is_in(ages[: ages.index(about["category"])])
    of_age = (own == about["category"]) | (younger & pl.col("athlete").is_in(permitted.to_list()))
    of_gender = pl.col("gender") == about["gender"] if about["gender"] != "mixed" else pl.lit(True)
    eligible = event.facts[ATHLETES].filter(of_age.fill_null(True), of_gender.fill_null(True))
    entries = eligible.select(
        "championship", "athlete", event=pl.lit(about["event"]), entrant="athlete"
    )
    return Calculation(event.facts.replacing(ENTRIES, entries), event.rulebook)
