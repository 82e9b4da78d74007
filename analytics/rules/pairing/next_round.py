"""The round that an event is about to play."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.language.notice import Notice
from analytics.rulebook.loading import uses_example_points
from analytics.rules.calculation import Calculation
from analytics.rules.pairing.countries import compatriot_sides
from analytics.rules.pairing.event import Round, SwissEvent
from analytics.rules.pairing.field import (
    Field,
    barred_athletes,
    breaches_of,
    field_of,
    with_eligible_entered,
)
from analytics.rules.pairing.order import ranking_at_start
from analytics.rules.pairing.repeats import tables_with_repeats
from analytics.rules.pairing.sheet import by_entrant


@dataclass(frozen=True)
class NextRound:
    archive: Calculation
    stored: Calculation  # narrowed to the event

    @cached_property
    def number(self) -> int:
        return int(self.stored.matches.select(pl.col("round").max()).item() or 0) + 1

    @property
    def _is_unentered(self) -> bool:
        individual = self.stored.events["modality"].item() == "individual"
        return individual and self.stored.lineups.is_empty()

    @cached_property
    def _breaches(self) -> pl.DataFrame:
        return breaches_of(self.archive, self.stored)

    @cached_property
    def event(self) -> SwissEvent:
        championship, category = self.stored.events.select("championship", "category").row(0)
        entered = self.stored
        if self._is_unentered:
            entered = with_eligible_entered(entered, self._breaches)
        return SwissEvent(entered, ranking_at_start(self.archive, championship, category))

    @cached_property
    def field(self) -> Field:
        return field_of(self.event, self.number, barred_athletes(self.stored, self._breaches))

    @cached_property
    def dropped_out(self) -> list[str]:
        """Those due to play who sat in the last round but one, and have no row in the last."""
        gone = self._seated_in(self.number - 2) - self._seated_in(self.number - 1)
        return [unit for unit in self.field.playing if unit in gone]

    def _seated_in(self, round: int) -> set[str]:
        return set(self.stored.matches.filter(round=round)["unit"])

    @cached_property
    def _round(self) -> Round:
        return self.event.round(self.number, self.field.playing)

    @cached_property
    def seats(self) -> pl.DataFrame:
        """A row a unit, in the layout of a results file."""
        return by_entrant(self._round.seating).with_columns(round=pl.lit(self.number, pl.Int64))

    @cached_property
    def notices(self) -> list[Notice]:
        """Whatever decided this round that its table does not show."""
        return [*self._about_the_field(), *self._about_the_order(), *self._about_the_tables()]

    def _about_the_field(self) -> Iterator[Notice]:
        field = self.field
        if self._is_unentered:
            yield Notice("pairing.unentered", {"count": len(field.playing)})
        seated_last = self._seated_in(self.number - 1)
        arriving = set(self.stored.lineups.filter(first_round=self.number)["unit"])
        missed = sorted(set(field.playing) - seated_last - arriving) if seated_last else []
        listed = {
            "withdrawn": field.withdrawn,
            "barred": field.barred,
            "reserves": field.reserves,
            "missed": missed,
        }
        for code, units in listed.items():
            if units:
                yield Notice(f"pairing.{code}", {"entrants": units})

    def _about_the_order(self) -> Iterator[Notice]:
        level = defaultdict(list)
        for unit, standing in self._round.standing.items():
            level[standing].append(unit)
        if any(map(self.event.order.needs_draw, level.values())):
            yield Notice("pairing.drawn", {"draw": str(self.event.rules.draw)})
        by_ranking = self.number == 1 and self.event.ranking.height
        if by_ranking and uses_example_points(self.archive.rulebook):
            yield Notice("example_points")

    def _about_the_tables(self) -> Iterator[Notice]:
        tables, rules, about = self._round.seating.tables, self.event.rules, self.event.about
        if self._round.winner:
            yield Notice("pairing.winner", {"entrant": self._round.winner})
        if about["level"] == "world" and rules.winner_at_last_table and not about["rounds"]:
            yield Notice("pairing.rounds_unknown")
        if self.number == 1 and rules.separate_countries and (count := compatriot_sides(tables)):
            yield Notice("pairing.compatriots", {"count": count})
        if repeats := tables_with_repeats(tables, rules):
            yield Notice("pairing.repeats", {"tables": repeats})
