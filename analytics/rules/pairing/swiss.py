"""One round's tables, from the field in order: byes, groups with equal wins, half against half."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from analytics.rulebook.pairing import PairingRules
from analytics.rules.pairing.countries import seat_countries_apart
from analytics.rules.pairing.repeats import avoid_repeats
from analytics.rules.pairing.seating import Seating, Seats, Unit


def seat(field: Sequence[Unit], rules: PairingRules, *, seats: int, round: int) -> Seating:
    """Seats `field`, which is in order with the most wins first, at tables of 2 or 4 `seats`."""
    byes = _byes(field, len(field) % seats)
    playing = [unit for unit in field if unit not in byes]
    apart = round == 1 and seats == 4 and rules.separate_countries
    tables_of = seat_countries_apart if apart else lambda group: _halves(group, seats)
    groups = [tables_of(group) for group in _groups(playing, seats)]
    return Seating(avoid_repeats(groups, rules, countries_apart=apart), byes)


def _byes(field: Sequence[Unit], count: int) -> list[Unit]:
    """The lowest who have had none, or the fewest once everybody has had one."""
    lowest_first = reversed(field)
    chosen = sorted(lowest_first, key=lambda unit: unit.byes)[:count]
    return [unit for unit in field if unit in chosen]


def _groups(playing: Sequence[Unit], seats: int) -> Iterator[list[Unit]]:
    """Those with equal wins. The last of a group that does not fill its tables head the next."""
    passed_down: list[Unit] = []
    for _, equal in groupby(playing, key=lambda unit: unit.won):
        group = [*passed_down, *equal]
        filling = len(group) - len(group) % seats
        passed_down = group[filling:]
        if filling:
            yield group[:filling]


def _halves(group: Sequence[Unit], seats: int) -> list[Seats]:
    """Each table takes one from each half, or one from each quarter where partners change."""
    tables = len(group) // seats
    return [tuple(group[table::tables]) for table in range(tables)]
