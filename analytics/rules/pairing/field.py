"""Who is to be seated in an event's next round."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from analytics.facts.championship import EVENTS
from analytics.rules.calculation import Calculation
from analytics.rules.discipline import suspended_on
from analytics.rules.exclusion import EXPELS, cards_with_revocations
from analytics.rules.lineups import plays_in
from analytics.rules.marks import withdrawn_units
from analytics.rules.pairing.event import SwissEvent


@dataclass(frozen=True)
class Field:
    playing: list[str]
    withdrawn: list[str]
    barred: list[str]  # a member may not play, and has no substitute


def field_of(event: SwissEvent, number: int, barred: Collection[str]) -> Field:
    """The units of round `number`, given the athletes who are `barred` from playing."""
    facts, members = event.calculation.facts, event.calculation.lineups
    present = members.filter(plays_in(pl.lit(number)))
    # A unit with members, none of them present, was replaced or is still in reserve.
    units = event.entrants.keys() - (set(members["unit"]) - set(present["unit"]))
    gone = withdrawn_units(facts, members).filter(pl.col("from_round") <= number)
    withdrawn = units & set(gone["unit"])
    out = set(present.filter(pl.col("athlete").is_in(list(barred)))["unit"]) - withdrawn
    return Field(sorted(units - withdrawn - out), sorted(withdrawn), sorted(out))


def barred_athletes(archive: Calculation, event: Calculation) -> set[str]:
    """Those put out of the event, expelled from an earlier one, or suspended at the start."""
    about = event.events.row(0, named=True)
    earlier = archive.facts[EVENTS].filter(
        pl.col("order") < about["order"], championship=about["championship"]
    )
    expelled = (
        cards_with_revocations(archive.facts)
        .filter(EXPELS, ~pl.col("revoked"))
        .join(earlier, on=["championship", "event"], how="semi")
    )
    suspended = suspended_on(archive.facts, about["start"]).filter(
        pl.col("championship") != about["championship"]
    )
    return {*event.exclusions["athlete"], *expelled["athlete"], *suspended["athlete"]}
