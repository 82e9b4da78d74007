"""Which stored rounds were not paired as Art. 63 says."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping

import polars as pl

from analytics.facts.championship import EVENTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.rules.calculation import Calculation
from analytics.rules.pairing.event import PairedRound, SwissEvent
from analytics.rules.pairing.order import ranking_at_start
from analytics.rules.pairing.seating import Seats, compatriot_sides, sides

_DEPARTURES = pl.Schema({"event": pl.String(), "round": pl.Int64(), "reason": pl.String()})


def departures(archive: Calculation, championship: str) -> pl.DataFrame:
    """A row for each `event`, `round` and `reason`: `byes`, `halves`, `countries`, `last_table`.

    A round is judged on those who sat in it. Any order of level or unseeded entrants is accepted,
    since the draw and the ranking of the day may not be today's.
    """
    events = archive.facts[EVENTS].filter(championship=championship).sort("order", "event")
    rankings = {
        category: ranking_at_start(archive, championship, category)
        for category in events["category"].unique()
    }
    found = []
    for name, category in events.select("event", "category").iter_rows():
        event = SwissEvent(archive.narrowed(championship, name), rankings[category])
        rounds = event.calculation.matches.drop_nulls("round").sort("round", "match", "side")
        for (number,), stored in rounds.group_by("round", maintain_order=True):
            reasons = _reasons(_as_it_stood(event, number), number, stored)
            found += [(name, number, reason) for reason in reasons]
    return pl.DataFrame(found, _DEPARTURES, orient="row")


def _as_it_stood(event: SwissEvent, number: int) -> SwissEvent:
    """Rounds voided for a later substitute still counted when round `number` was paired."""
    facts = event.calculation.facts
    substitutions = facts[SUBSTITUTIONS]
    so_far = substitutions.with_columns(
        void_rounds=pl.when(pl.col("from_round") <= number).then("void_rounds")
    )
    if so_far.equals(substitutions):
        return event
    then = Calculation(facts.replacing(SUBSTITUTIONS, so_far), event.calculation.rulebook)
    return SwissEvent(then, event.ranking)


def _reasons(event: SwissEvent, number: int, stored: pl.DataFrame) -> Iterator[str]:
    due = event.round(number, set(stored["unit"]))
    units = {unit.id: unit for seats in (*due.seating.tables, due.seating.byes) for unit in seats}
    at_tables = stored.filter(pl.col("incident").ne_missing("bye")).sort("table", "match", "side")
    tables = [
        tuple(units[unit] for unit in seated)
        for seated in at_tables.group_by("match", maintain_order=True).agg("unit")["unit"].to_list()
    ]
    level = {unit: (due.standing[unit], event.order.seeds.get(unit)) for unit in units}
    byes = stored.filter(incident="bye")["unit"]
    if Counter(level[unit] for unit in byes) != Counter(level[u.id] for u in due.seating.byes):
        yield "byes"
    apart = number == 1 and event.seats == 4 and event.rules.separate_countries
    unavoidable = max(_fewest_compatriot_sides(tables), compatriot_sides(due.seating.tables))
    if apart and compatriot_sides(tables) > unavoidable:
        yield "countries"
    # Separating compatriots moves the seeds, and how it does depends on the draw.
    drawn = apart and len(set(level.values())) < len(level)
    if not drawn and _matches(tables, level) != _matches(due.seating.tables, level):
        yield "halves"
    if not _winner_is_last(due, tables):
        yield "last_table"


def _fewest_compatriot_sides(tables: list[Seats]) -> int:
    countries = Counter(unit.country for seats in tables for unit in seats if unit.country)
    return max(0, max(countries.values(), default=0) - 2 * len(tables))


def _matches(tables: Iterable[Seats], level: Mapping[str, Hashable]) -> Counter[Hashable]:
    """Who meets whom, whatever the table or side, and with level units interchangeable."""
    return Counter(
        frozenset(frozenset(level[unit.id] for unit in side) for side in sides(seats))
        for seats in tables
    )


def _winner_is_last(due: PairedRound, tables: list[Seats]) -> bool:
    has_winner = [any(unit.entrant == due.winner for unit in seats) for seats in tables]
    return has_winner == sorted(has_winner)
