"""Who is to be seated in an event's next round."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from analytics.facts.championship import ATHLETES, ENTRIES
from analytics.rules.calculation import Calculation
from analytics.rules.eligibility import breaches
from analytics.rules.lineups import plays_in
from analytics.rules.marks import withdrawn_units
from analytics.rules.pairing.event import SwissEvent


@dataclass(frozen=True)
class Field:
    playing: list[str]
    withdrawn: list[str]
    barred: list[str]  # a member may not play, and has no substitute
    reserves: list[str]  # entered alone in a team that plays in fixed pairs


def field_of(event: SwissEvent, number: int, barred: Collection[str]) -> Field:
    """The units of round `number`, given the athletes who are `barred` from playing."""
    facts, members = event.calculation.facts, event.calculation.lineups
    present = members.filter(plays_in(pl.lit(number)))
    # A unit with members, none of them present, was replaced or is still in reserve.
    units = event.entrants.keys() - (set(members["unit"]) - set(present["unit"]))
    gone = withdrawn_units(facts, members).filter(pl.col("from_round") <= number)
    withdrawn = units & set(gone["unit"])
    out = set(present.filter(pl.col("athlete").is_in(list(barred)))["unit"]) - withdrawn
    reserves = _reserves(event) & (units - withdrawn - out)
    return Field(*map(sorted, (units - withdrawn - out - reserves, withdrawn, out, reserves)))


def _reserves(event: SwissEvent) -> set[str]:
    if event.about["modality"] != "teams" or event.seats != 2:
        return set()
    alone = event.calculation.lineups.filter(pl.col("unit").is_unique())
    return set(alone["unit"]) - set(event.calculation.matches["unit"])


def breaches_of(archive: Calculation, event: Calculation) -> pl.DataFrame:
    """Each `breach` that any athlete of the championship would commit by playing in the event."""
    everybody = event.facts[ATHLETES].with_columns(event=pl.lit(event.events["event"].item()))
    return breaches(everybody, archive.facts, archive.rulebook.eligibility)


def barred_athletes(event: Calculation, breaching: pl.DataFrame) -> set[str]:
    """Those put out of the event, expelled from an earlier one, or suspended.

    An entry of the wrong age or gender is seated all the same: the audit reports it.
    """
    sanctioned = breaching.filter(pl.col("breach").is_in(["barred", "suspended"]))
    return {*event.exclusions["athlete"], *sanctioned["athlete"]}


def with_eligible_entered(event: Calculation, breaching: pl.DataFrame) -> Calculation:
    """An individual event with no entries is open to every athlete who may play in it."""
    eligible = event.facts[ATHLETES].join(breaching, on="athlete", how="anti")
    entries = eligible.select(
        "championship", "athlete", event=pl.lit(event.events["event"].item()), entrant="athlete"
    )
    return Calculation(event.facts.replacing(ENTRIES, entries), event.rulebook)
