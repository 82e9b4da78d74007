"""Round 1 with changing partners: as few partners from one country as can be (Art. 63 d)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from analytics.rules.pairing.seating import Seats, Unit, sides


def compatriots(one: Unit, other: Unit) -> bool:
    return one.country is not None and one.country == other.country


def compatriot_sides(tables: Iterable[Seats]) -> int:
    """How many sides have both partners from one country."""
    return sum(compatriots(*side) for seats in tables for side in sides(seats) if len(side) == 2)


def seat_countries_apart(field: Sequence[Unit]) -> list[Seats]:
    """Top half against bottom half. Nobody changes half unless that parts two compatriots."""
    top, bottom = map(list, sides(field))
    _relieve(top, bottom)
    bottom.reverse()
    top.reverse()
    _relieve(bottom, top)
    position = {unit: index for index, unit in enumerate(field)}
    a, b = (_partnerships(sorted(half, key=position.__getitem__)) for half in (top, bottom))
    return [(*side_a, *side_b) for side_a, side_b in zip(a, b, strict=True)]


def _countries(units: Iterable[Unit]) -> Counter[str | None]:
    return Counter(unit.country for unit in units if unit.country is not None)


def _largest(countries: Counter[str | None]) -> tuple[str | None, int]:
    return countries.most_common(1)[0] if countries else (None, 0)


def _relieve(half: list[Unit], other: list[Unit]) -> None:
    """While a country has most of `half`, exchanges its last there for the first of `other`."""
    country, count = _largest(_countries(half))
    room = len(half) // 2
    exchanges = max(0, min(count - room, room - _countries(other)[country]))
    leaving = [index for index, unit in enumerate(half) if unit.country == country][::-1]
    arriving = [index for index, unit in enumerate(other) if unit.country != country]
    for out, into in zip(leaving[:exchanges], arriving, strict=False):
        half[out], other[into] = other[into], half[out]


def _partnerships(half: Sequence[Unit]) -> Iterator[tuple[Unit, Unit]]:
    """Each of the upper quarter takes the first of the lower who leaves the rest a way out."""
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
