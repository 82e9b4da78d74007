"""Who is to be seated in an event's next round."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from analytics.facts.championship import ATHLETES, ENTRIES
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import plays_in, withdrawn_units
from analytics.rules.pairing.event import SwissEvent


@dataclass(frozen=True)
class Field:
    playing: list[str]
    withdrawn: list[str]
    barred: list[str]  # a member may not play, and has no substitute
    reserves: list[str]  # entered alone in a team that plays in fixed pairs
    stand_ins: list[str]  # those who are needed to fill the last table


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
    able = units - withdrawn - out - reserves
    playing, spare = able - event.stand_ins, sorted(able & event.stand_ins)
    empty_seats = -len(playing) % event.seats
    filling = spare[:empty_seats] if len(spare) >= empty_seats else []
    return Field(*map(sorted, (playing, withdrawn, out, reserves, filling)))


def _reserves(event: SwissEvent) -> set[str]:
    if event.about["modality"] != "teams" or event.seats != 2:
        return set()
    alone = event.calculation.lineups.filter(pl.col("unit").is_unique())
    return set(alone["unit"]) - set(event.calculation.matches["unit"])


def with_everyone_entered(event: Calculation, breaching: pl.DataFrame) -> Calculation:
    """An individual event with no entries is open to every athlete who may play in it.

    One that has entries may still use the championship's stand-ins.
    """
    if event.events["modality"].item() != "individual":
        return event
    athletes = event.facts[ATHLETES].join(event.lineups, on="athlete", how="anti")
    is_eligible = ~pl.col("athlete").is_in(breaching["athlete"].to_list())
    called = athletes.filter(pl.col("stand_in") | (is_eligible & event.members.is_empty()))
    if called.is_empty():
        return event
    entries = called.with_columns(event=pl.lit(event.events["event"].item()), entrant="athlete")
    both = pl.concat([event.facts[ENTRIES], ENTRIES.conform(entries)])
    return Calculation(event.facts.replacing(ENTRIES, both), event.rulebook)
