"""The optional avoidance of rematches, repeated partners and team-mates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from analytics.rulebook.pairing import PairingRules
from analytics.rules.pairing.seating import Seats, Unit, compatriots

# How many of the next units are tried for a seat, and how many seats are tried again.
# Both are counts, so that the outcome never depends on the speed of the computer.
_REACH = 32
_RETRIES = 2_000


@dataclass(frozen=True)
class _Clashes:
    rules: PairingRules
    seats: int
    countries_apart: bool = False

    def of(self, unit: Unit, seated: Sequence[Unit]) -> int:
        """What there is to avoid between `unit` and those `seated` before it at its table."""
        rules, side = self.rules, self.seats // 2
        count = 0
        for seat, other in enumerate(seated):
            if seat // side == len(seated) // side:
                count += rules.avoid_repeated_partners and other.id in unit.partners
                count += self.countries_apart and compatriots(unit, other)
            else:
                count += rules.avoid_rematches and other.id in unit.opponents
                count += rules.avoid_team_mates and other.entrant == unit.entrant
        return count


def tables_with_repeats(tables: Sequence[Seats], rules: PairingRules) -> list[int]:
    """The numbers of the tables that have something that `rules` would avoid."""
    return [
        number
        for number, seats in enumerate(tables, 1)
        if any(_Clashes(rules, len(seats)).of(u, seats[:seat]) for seat, u in enumerate(seats))
    ]


def avoid_repeats(
    groups: Sequence[Sequence[Seats]], rules: PairingRules, *, countries_apart: bool
) -> list[Seats]:
    """The tables of all `groups`, changed only where they have something to avoid."""
    tables = [seats for group in groups for seats in group]
    if not tables_with_repeats(tables, rules):
        return tables
    size = len(tables[0])
    order = _Search(groups, _Clashes(rules, size, countries_apart)).best()
    return [tuple(order[start : start + size]) for start in range(0, len(order), size)]


class _Search:
    """Fills the seats in turn, each with its most suitable unit, then goes back to do better."""

    def __init__(self, groups: Sequence[Sequence[Seats]], clashes: _Clashes) -> None:
        self.clashes = clashes
        # Each unit's group and seat under the plain rule, table by table.
        self.home = {
            unit: (number, seat)
            for number, group in enumerate(groups)
            for seats in group
            for seat, unit in enumerate(seats)
        }
        self.seated: list[Unit] = []

    def best(self) -> list[Unit]:
        best = list(self.home)
        size = self.clashes.seats
        fewest = sum(self.clashes.of(u, best[i - i % size : i]) for i, u in enumerate(best))
        choices = [self._choices(0)]
        steps = len(best) + _RETRIES
        while choices and fewest and steps:
            del self.seated[len(choices) - 1 :]
            choice = next(choices[-1], None)
            if choice is None or choice[0] >= fewest:
                choices.pop()
                continue
            so_far, unit = choice
            self.seated.append(unit)
            steps -= 1
            if len(self.seated) == len(best):
                best, fewest = list(self.seated), so_far
            else:
                choices.append(self._choices(so_far))
        return best

    def _choices(self, so_far: int) -> Iterator[tuple[int, Unit]]:
        """Who may take the next seat, with the clashes that there would then be; fewest first."""
        seat = len(self.seated) % self.clashes.seats
        table = self.seated[len(self.seated) - seat :]
        taken = set(self.seated)
        near = islice((unit for unit in self.home if unit not in taken), _REACH)
        by_home = sorted(near, key=lambda unit: (self.home[unit][0], self.home[unit][1] != seat))
        # The first seat has one choice: any other would only renumber the tables.
        clashing = []
        for unit in by_home if seat else by_home[:1]:
            if count := self.clashes.of(unit, table):
                clashing.append((so_far + count, unit))
            else:
                yield so_far, unit
        yield from sorted(clashing, key=lambda choice: choice[0])
