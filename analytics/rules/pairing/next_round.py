"""The round that an event is about to play."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.facts.championship import ATHLETES
from analytics.language import N_, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.loading import uses_example_points
from analytics.rules.calculation import Calculation
from analytics.rules.eligibility import breaches
from analytics.rules.pairing.event import PairedRound, SwissEvent
from analytics.rules.pairing.field import (
    Field,
    field_of,
    with_everyone_entered,
)
from analytics.rules.pairing.order import ranking_at_start
from analytics.rules.pairing.repeats import tables_with_repeats
from analytics.rules.pairing.seating import by_entrant, compatriot_sides
from analytics.rules.ranking.notices import EXAMPLE_POINTS

_NOTICES: dict[str, str | tuple[str, str]] = {
    "unentered": N_(
        "This event has no entries, so its field is the {count} athletes of the championship "
        "whom no recorded gender, age or sanction rules out. To choose the field, list it in "
        "the entries table."
    ),
    "withdrawn": N_("Withdrawn, and not seated: {entrants}."),
    "barred": N_("Not seated, because of a sanction: {entrants}."),
    "reserves": N_(
        "Not seated, as reserves with no partner: {entrants}. To bring one in, add a row to the"
        " substitutions table."
    ),
    "missed": N_(
        "Seated, though missing from the last round: {entrants}. If a sheet is missing, enter "
        "it and pair again. If they have left, list them in the withdrawals table."
    ),
    "drawn": N_(
        "Entrants whom results, seeds and the ranking leave level were ordered by draw number "
        "{draw} (the setting pairing.draw)."
    ),
    "winner": N_("{entrant} can no longer be caught, and plays at the last table (Art. 63)."),
    "rounds_unknown": N_(
        "The event's number of rounds is not recorded, so nobody is moved to the last table for"
        " being out of reach (Art. 63)."
    ),
    "compatriots": plural(
        "One side has partners from the same federation, which has more than half of the field.",
        "{count} sides have partners from the same federation, which has more than half of the "
        "field.",
    ),
    "repeats": N_(
        "No seating was found that avoids every rematch, repeated partner or team-mate that the"
        " rulebook asks for. See tables: {tables}."
    ),
    "stand_ins": N_("Seated as stand-ins, so that nobody needs a bye: {entrants}."),
}


def _notice(code: str, **values: object) -> Notice:
    return Notice(f"pairing.{code}", values, _NOTICES[code])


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
        return individual and self.stored.members.is_empty()

    @cached_property
    def _breaches(self) -> pl.DataFrame:
        """Each `breach` that any athlete of the championship would commit by playing here."""
        event = pl.lit(self.stored.events["event"].item())
        everybody = self.stored.facts[ATHLETES].with_columns(event=event)
        return breaches(everybody, self.archive.facts, self.archive.rulebook.eligibility)

    @cached_property
    def event(self) -> SwissEvent:
        championship, category = self.stored.events.select("championship", "category").row(0)
        entered = with_everyone_entered(self.stored, self._breaches)
        return SwissEvent(entered, ranking_at_start(self.archive, championship, category))

    @cached_property
    def field(self) -> Field:
        """An entry of the wrong age or gender is still seated: the audit reports it."""
        sanctioned = self._breaches.filter(pl.col("breach").is_in(["barred", "suspended"]))
        barred = {*self.stored.exclusions["athlete"], *sanctioned["athlete"]}
        return field_of(self.event, self.number, barred)

    @cached_property
    def dropped_out(self) -> list[str]:
        """Those due to play who sat in the last round but one, and have no row in the last."""
        gone = self._seated_in(self.number - 2) - self._seated_in(self.number - 1)
        return [unit for unit in self.field.playing if unit in gone]

    def _seated_in(self, round: int) -> set[str]:
        return set(self.stored.matches.filter(round=round)["unit"])

    @cached_property
    def _round(self) -> PairedRound:
        return self.event.round(self.number, [*self.field.playing, *self.field.stand_ins])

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
            yield _notice("unentered", count=len(field.playing))
        seated_last = self._seated_in(self.number - 1)
        arriving = set(self.stored.lineups.filter(first_round=self.number)["unit"])
        missed = sorted(set(field.playing) - seated_last - arriving) if seated_last else []
        listed = {
            "withdrawn": field.withdrawn,
            "barred": field.barred,
            "reserves": field.reserves,
            "missed": missed,
            "stand_ins": field.stand_ins,
        }
        for code, units in listed.items():
            if units:
                yield _notice(code, entrants=units)

    def _about_the_order(self) -> Iterator[Notice]:
        level = defaultdict(list)
        for unit in self.field.playing:
            level[self._round.standing[unit]].append(unit)
        if any(map(self.event.order.needs_draw, level.values())):
            yield _notice("drawn", draw=str(self.event.rules.draw))
        by_ranking = self.number == 1 and self.event.ranking.height
        if by_ranking and uses_example_points(self.archive.rulebook):
            yield EXAMPLE_POINTS

    def _about_the_tables(self) -> Iterator[Notice]:
        tables, rules, about = self._round.seating.tables, self.event.rules, self.event.about
        if self._round.winner:
            yield _notice("winner", entrant=self._round.winner)
        if about["level"] == "world" and rules.winner_at_last_table and not about["rounds"]:
            yield _notice("rounds_unknown")
        if self.number == 1 and rules.separate_countries and (count := compatriot_sides(tables)):
            yield _notice("compatriots", count=count)
        if repeats := tables_with_repeats(tables, rules):
            yield _notice("repeats", tables=repeats)
