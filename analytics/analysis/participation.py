"""Who took part, for which federation, and what it earned them there (Art. 44, 45)."""

from datetime import date

import polars as pl

from analytics.facts.championship import (
    ATHLETE_KEY,
    ATHLETES,
    ENTRANT_KEY,
    EVENT_KEY,
    EVENTS,
    PLACES,
)
from analytics.rulebook.ranking import Formula
from analytics.rules.calculation import Calculation
from analytics.rules.ranking.counting import OTHER_POINTS, count
from analytics.rules.ranking.valuing import value

# The name and federation of a pair or team, over the rows of its members.
JOINT_DETAILS = (
    pl.col("name").str.join(" / "),
    pl.col("federation").filter(~pl.col("stand_in")).unique().sort().str.join(" / "),
)


def participants(calculation: Calculation) -> pl.DataFrame:
    """A row for each athlete entered in each event: their details, `place` and `took_part`."""
    athletes = calculation.facts[ATHLETES].select(*ATHLETE_KEY, "name", "federation", "gender")
    outcomes = calculation.classification.select(*ENTRANT_KEY, "place", "took_part")
    return (
        calculation.members.select(*ENTRANT_KEY, "unit", "athlete")
        .join(athletes, on=ATHLETE_KEY)
        .join(calculation.events.select(*EVENT_KEY, "category"), on=EVENT_KEY)
        .join(outcomes, on=ENTRANT_KEY, how="left")
        .with_columns(pl.col("took_part").fill_null(False))
        .sort(*ENTRANT_KEY, "athlete")
    )


def field_sizes(calculation: Calculation) -> pl.DataFrame:
    """Each event's `entrants`: its `field_size`, or else those classified, less the stand-ins."""
    classified = calculation.classification.select(ENTRANT_KEY)
    real = classified.join(calculation.stand_in_entrants, on=ENTRANT_KEY, how="anti")
    counted = calculation.events.join(real.group_by(EVENT_KEY).len(), on=EVENT_KEY, how="left")
    return counted.select(*EVENT_KEY, entrants=pl.coalesce("field_size", "len", 0).cast(pl.Int64))


def with_entrant_names(rows: pl.DataFrame, calculation: Calculation) -> pl.DataFrame:
    """`rows` with each entrant's `name`, `federation` and `members`.

    A team goes by its own name, and any other entrant by its members'. Where those are unknown,
    the published table may still name the federation.
    """
    facts = calculation.facts
    members = (
        calculation.lineups.join(facts[ATHLETES], on=ATHLETE_KEY, maintain_order="left")
        .group_by(ENTRANT_KEY)
        .agg(*JOINT_DETAILS, members=pl.col("name").str.join(", "))
    )
    published = facts[PLACES].select(*ENTRANT_KEY, published="federation")
    teams = facts[EVENTS].select(*EVENT_KEY, of_teams=pl.col("modality") == "teams")
    return (
        rows.join(members, on=ENTRANT_KEY, how="left", maintain_order="left")
        .join(published, on=ENTRANT_KEY, how="left", maintain_order="left")
        .join(teams, on=EVENT_KEY, maintain_order="left")
        .with_columns(
            name=pl.coalesce(pl.when(~pl.col("of_teams")).then("name"), "entrant"),
            federation=pl.coalesce("federation", "published"),
        )
        .drop("published", "of_teams")
    )


def representation(calculation: Calculation) -> pl.DataFrame:
    """A row for each federation in each entrant that took part, with the entrant's `place`.

    Where the members are unknown, the published table may still name the federation.
    """
    members = participants(calculation).select(*ENTRANT_KEY, "federation")
    published = calculation.facts[PLACES].select(*ENTRANT_KEY, "federation").drop_nulls()
    federations = pl.concat([members, published.join(members, on=ENTRANT_KEY, how="anti")])
    took_part = calculation.competitors.select(*ENTRANT_KEY, "place")
    return took_part.join(federations.unique(), on=ENTRANT_KEY)


def earnings(calculation: Calculation) -> pl.DataFrame:
    """A ledger of what each event gave each athlete, with no window and no result dropped."""
    valued = value(calculation.rated_placings, calculation.rulebook.ranking)
    return count(valued, OTHER_POINTS.to_frame(), Formula(), date.max)


def bonuses(calculation: Calculation) -> pl.DataFrame:
    """A row for each athlete who earned anything: their `events` and the `bonus` for them."""
    return (
        earnings(calculation)
        .group_by(*ATHLETE_KEY, "federation")
        .agg(events=pl.len().cast(pl.Int64), bonus=pl.col("bonus").sum().round(9))
        .join(calculation.facts[ATHLETES].select(*ATHLETE_KEY, "name"), on=ATHLETE_KEY)
        .select("athlete", "name", "federation", "events", "bonus")
        .sort("federation", "name", "athlete")
    )
