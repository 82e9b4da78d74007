"""Who plays for whom (Art. 27, 44).

A *unit* is what sits at a table: an athlete or a fixed pair. An *entrant* is what is classified:
the unit itself, or its team.
"""

import polars as pl

from analytics.facts.championship import ENTRIES, EVENT_KEY, EVENTS, RESULTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Facts
from analytics.facts.identity import implied_entries

UNIT_KEY = (*EVENT_KEY, "unit")
MEMBER_KEY = (*EVENT_KEY, "athlete")


def lineups(facts: Facts) -> pl.DataFrame:
    """A row for each member of each entrant.

    It has the `unit`, `seed`, `guest`, and for a substitution `first_round` (of the substitute)
    and `last_round` (of the athlete replaced).
    """
    entries = pl.concat([facts[ENTRIES], implied_entries(facts)]).select(
        *MEMBER_KEY, "team", "seed", "guest", unit="entrant"
    )
    members = entries.join(_teams(facts), on=UNIT_KEY, how="left", suffix="_of_unit")
    members = members.with_columns(team=pl.coalesce("team", "team_of_unit")).drop("team_of_unit")
    substitutions = facts[SUBSTITUTIONS]
    # A substitute may be replaced in turn, so each pass places one more link of such a chain.
    for _ in range(substitutions.group_by(EVENT_KEY).len()["len"].max() or 0):  # type: ignore[arg-type]
        members = _with_substitutes(members, substitutions)
    arrivals = substitutions.group_by(*EVENT_KEY, athlete="substitute").agg(
        first_round=pl.col("from_round").min()
    )
    departures = substitutions.select(*MEMBER_KEY, last_round=pl.col("from_round") - 1)
    return (
        members.join(arrivals, on=MEMBER_KEY, how="left")
        .join(departures, on=MEMBER_KEY, how="left")
        .join(facts[EVENTS].select(*EVENT_KEY, "modality"), on=EVENT_KEY)
        .with_columns(entrant=pl.when(modality="teams").then("team").otherwise("unit"))
        .with_columns(pl.col("entrant").fill_null(pl.col("unit")))
        .select(*UNIT_KEY, "entrant", "athlete", "seed", "guest", "first_round", "last_round")
        .sort(*EVENT_KEY, "entrant", "unit", "first_round", "athlete")
    )


def _teams(facts: Facts) -> pl.DataFrame:
    """Each unit's team, whether the entries or the results name it."""
    named = (
        facts[table].drop_nulls("team").select(*EVENT_KEY, "team", unit="entrant")
        for table in (ENTRIES, RESULTS)
    )
    return pl.concat(named).unique(UNIT_KEY, keep="first")


def _with_substitutes(members: pl.DataFrame, substitutions: pl.DataFrame) -> pl.DataFrame:
    """A substitute takes the team of whoever leaves, and the unit too unless they have one."""
    inherited = (
        substitutions.select(*MEMBER_KEY, "substitute")
        .join(members, on=MEMBER_KEY)
        .with_columns(athlete="substitute")
        .select(members.columns)
    )
    return (
        pl.concat([members, inherited])
        .group_by(MEMBER_KEY, maintain_order=True)
        .agg(pl.all().drop_nulls().first())
    )


def entrants_of_units(facts: Facts, members: pl.DataFrame) -> pl.DataFrame:
    """The `entrant` of each unit in a teams event, whether or not its members are known."""
    teams_events = facts[EVENTS].filter(modality="teams")
    known = members.select(*UNIT_KEY, "entrant")
    named = _teams(facts).select(*UNIT_KEY, entrant="team")
    units = pl.concat([named, known]).unique(UNIT_KEY, keep="first")
    return units.join(teams_events, on=EVENT_KEY, how="semi")


def voided_rounds(facts: Facts, members: pl.DataFrame) -> pl.DataFrame:
    """Each unit's `round`s that the committee voided when it allowed a substitute."""
    return (
        facts[SUBSTITUTIONS]
        .select(*MEMBER_KEY, round=pl.col("void_rounds").str.extract_all(r"\d+"))
        .explode("round")
        .drop_nulls("round")
        .join(members, on=MEMBER_KEY)
        .select(*UNIT_KEY, pl.col("round").cast(pl.Int64))
        .unique()
    )


def athletes_matches(matches: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """`matches` with a row for each `athlete` who sat there, so none before or after their time."""
    rounds = members.select(*UNIT_KEY, "athlete", "first_round", "last_round")
    return (
        matches.join(rounds, on=UNIT_KEY, maintain_order="left")
        .filter(
            (pl.col("round") >= pl.col("first_round")).fill_null(True),
            (pl.col("round") <= pl.col("last_round")).fill_null(True),
        )
        .drop("first_round", "last_round")
    )
