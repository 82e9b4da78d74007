"""One round's tables, from the field in order: byes, groups with equal wins, half against half."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from analytics.rulebook.pairing import PairingRules
from analytics.rules.pairing.repeats import avoid_repeats
from analytics.rules.pairing.seating import Seating, Seats, Unit, compatriots, sides


def seat(field: Sequence[Unit], rules: PairingRules, *, seats: int, round: int) -> Seating:
    """Seats `field`, which is in order with the most wins first, at tables of 2 or 4 `seats`."""
    byes = _byes(field, len(field) % seats)
    playing = [unit for unit in field if unit not in byes]
    apart = round == 1 and seats == 4 and rules.separate_countries
    tables_of = _countries_apart if apart else lambda group: _halves(group, seats)
    groups = [tables_of(group) for group in _groups(playing, seats)]
    return Seating(avoid_repeats(groups, rules, countries_apart=apart), byes)


def _byes(field: Sequence[Unit], count: int) -> list[Unit]:
    """The lowest who have had none, or the fewest once everybody has had one."""
    lowest_first = reversed(field)
    chosen = sorted(lowest_first, key=lambda unit: unit.byes)[:count]
    return [unit for unit in field if unit in chosen]


def _groups(playing: Sequence[Unit], seats: int) -> Iterator[list[Unit]]:
    """Those with equal wins. If a group does not fill its tables, its last units move down."""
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


def _countries_apart(field: Sequence[Unit]) -> list[Seats]:
    """Round 1 with changing partners: as few partners from one country as possible (Art. 63 d).

    The top half still plays the bottom half. Nobody changes half, except to separate compatriots.
    """
    top, bottom = map(list, sides(field))
    _even_out(top, bottom)
    bottom.reverse()
    top.reverse()
    _even_out(bottom, top)
    position = {unit: index for index, unit in enumerate(field)}
    a, b = (_partnerships(sorted(half, key=position.__getitem__)) for half in (top, bottom))
    return [(*side_a, *side_b) for side_a, side_b in zip(a, b, strict=True)]


def _countries(units: Iterable[Unit]) -> Counter[str | None]:
    return Counter(unit.country for unit in units if unit.country is not None)


def _largest(countries: Counter[str | None]) -> tuple[str | None, int]:
    return countries.most_common(1)[0] if countries else (None, 0)


def _even_out(half: list[Unit], other: list[Unit]) -> None:
    """If one country has most of `half`, swaps its last units with the first of `other`."""
    country, count = _largest(_countries(half))
    room = len(half) // 2
    exchanges = max(0, min(count - room, room - _countries(other)[country]))
    leaving = [index for index, unit in enumerate(half) if unit.country == country][::-1]
    arriving = [index for index, unit in enumerate(other) if unit.country != country]
    for out, into in zip(leaving[:exchanges], arriving, strict=False):
        half[out], other[into] = other[into], half[out]


def _partnerships(half: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """Each of the upper quarter takes the first of the lower quarter who is from another country,
    and whose choice does not force two compatriots together later.
    """
    upper, lower = map(list, sides(half))
    waiting = _countries(half)
    while upper:
        country, count = _largest(waiting)
        # A country with half of those still waiting must be in every remaining partnership.
        crowded = count >= len(upper)
        first = upper.pop(0)
        suitable = (
            unit
            for unit in (*lower, *reversed(upper))
            if not compatriots(first, unit)
            and (not crowded or country in (first.country, unit.country))
        )
        partner = next(suitable, lower[0])
        if partner in lower:
            lower.remove(partner)
        else:
            upper.remove(partner)
            upper.append(lower.pop(0))
        waiting -= _countries([first, partner])
        yield first, partner
