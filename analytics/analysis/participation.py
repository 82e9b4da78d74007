"""Who took part, for which federation, and what it earned them there (Art. 44, 45)."""

import polars as pl

from analytics.facts.championship import ATHLETE_KEY, ATHLETES, ENTRANT_KEY, EVENT_KEY, PLACES
from analytics.rules.awards import award
from analytics.rules.calculation import Calculation
from analytics.rules.exact import exact_sums

MATCH_KEY = (*EVENT_KEY, "match")
# The name and federation of a pair or team, over the rows of its members.
JOINT_DETAILS = (
    pl.col("name").str.join(" / "),
    pl.col("federation").unique().sort().str.join(" / "),
)


def participants(calculation: Calculation) -> pl.DataFrame:
    """A row for each athlete entered in each event: their details, `place` and `took_part`."""
    athletes = calculation.facts[ATHLETES].select(*ATHLETE_KEY, "name", "federation", "gender")
    outcomes = calculation.classification.select(*ENTRANT_KEY, "place", "took_part")
    return (
        calculation.lineups.select(*ENTRANT_KEY, "unit", "athlete")
        .join(athletes, on=ATHLETE_KEY)
        .join(calculation.events.select(*EVENT_KEY, "category"), on=EVENT_KEY)
        .join(outcomes, on=ENTRANT_KEY, how="left")
        .with_columns(pl.col("took_part").fill_null(False))
        .sort(*ENTRANT_KEY, "athlete")
    )


def representation(calculation: Calculation) -> pl.DataFrame:
    """A row for each federation in each entrant that took part, with the entrant's `place`.

    Where the members are unknown, the published table may still name the federation.
    """
    members = participants(calculation).select(*ENTRANT_KEY, "federation")
    published = calculation.facts[PLACES].select(*ENTRANT_KEY, "federation").drop_nulls()
    federations = pl.concat([members, published.join(members, on=ENTRANT_KEY, how="anti")])
    took_part = calculation.classification.filter("took_part").select(*ENTRANT_KEY, "place")
    return took_part.join(federations.unique(), on=ENTRANT_KEY)


def earnings(calculation: Calculation) -> pl.DataFrame:
    """A ledger of what each event gave each athlete, with no window and no result dropped."""
    awards = award(calculation.placings, calculation.rulebook.ranking)
    terms = ("exact_place_points", "exact_win_points", "exact_bonus")
    key = [*EVENT_KEY, "athlete"]
    totals = exact_sums(awards, key, *terms).select(*key, points="total")
    return awards.join(totals, on=key, maintain_order="left").with_columns(counted=True)


def bonuses(calculation: Calculation) -> pl.DataFrame:
    """A row for each athlete who earned anything: their `events` and the `bonus` for them."""
    earned = earnings(calculation)
    sums = exact_sums(earned, ATHLETE_KEY, "exact_bonus").select(*ATHLETE_KEY, bonus="total")
    return (
        earned.group_by(*ATHLETE_KEY, "federation")
        .agg(events=pl.len().cast(pl.Int64))
        .join(sums, on=ATHLETE_KEY)
        .join(calculation.facts[ATHLETES].select(*ATHLETE_KEY, "name"), on=ATHLETE_KEY)
        .select("athlete", "name", "federation", "events", "bonus")
        .sort("federation", "name", "athlete")
    )
