"""The knockout's tables and rounds: the finishing order, and who goes on."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import inf
from typing import NamedTuple

# The rules forbid one-on-one play.
FEWEST_PLAYERS = 3


class Seat(NamedTuple):
    """A row of a week's results."""

    round: int
    table: int | None
    seat: int | None
    member: str
    score: int | None = None
    incident: str | None = None
    draw: int | None = None
    minutes: int | None = None
    file: str = ""
    line: int = 0

    @property
    def is_gone(self) -> bool:
        """Out for the week, whatever the score."""
        return self.incident not in (None, "bye")

    @property
    def played(self) -> bool:
        return self.table is not None and self.incident != "late"


def _standing(seat: Seat) -> tuple[bool, int, float]:
    return seat.is_gone, -(seat.score or 0), seat.draw or inf


@dataclass(frozen=True)
class KnockoutTable:
    number: int
    seats: tuple[Seat, ...]
    advance: int
    is_final: bool

    @cached_property
    def stayers(self) -> list[Seat]:
        """Those who played to the end, best first."""
        return sorted((seat for seat in self.seats if not seat.is_gone), key=_standing)

    @property
    def is_pending(self) -> bool:
        return any(seat.score is None for seat in self.stayers)

    @cached_property
    def positions(self) -> dict[str, int]:
        """The finishing order. Whoever left comes after all who stayed, and level players share."""
        placed = [seat for seat in self.seats if seat.incident != "expelled"]
        marks = {seat.member: (_standing(seat), not seat.played) for seat in placed}
        order = sorted(marks.values())
        return {} if self.is_pending else {who: order.index(at) + 1 for who, at in marks.items()}

    @cached_property
    def unsettled(self) -> list[list[Seat]]:
        """Level players whom a draw must separate: for a place, or for a seat in the next round."""
        ties = []
        for _, group in groupby([] if self.is_pending else self.stayers, _standing):
            level = list(group)
            first = self.positions[level[0].member]
            spans_the_cut = first <= self.advance < first + len(level) - 1
            if len(level) > 1 and (self.is_final or spans_the_cut):
                ties.append(level)
        return ties

    @cached_property
    def undecided(self) -> set[str]:
        waiting = [self.stayers] if self.is_pending else self.unsettled
        return {seat.member for seats in waiting for seat in seats}

    @property
    def advancing(self) -> set[str]:
        top = [] if self.is_final else self.stayers[: self.advance]
        return {seat.member for seat in top} - self.undecided


@dataclass(frozen=True)
class KnockoutRound:
    number: int
    due: set[str]
    seats: list[Seat]
    advance: int
    is_last_recorded: bool

    @cached_property
    def missing(self) -> set[str]:
        return self.due - {seat.member for seat in self.seats}

    @property
    def is_all_there(self) -> bool:
        """Whether it has as many players as were due, even if some are the wrong ones."""
        instead = [s for s in self.seats if s.member not in self.due and not _never_sat(s)]
        return len(self.missing) <= len(instead)

    @property
    def byes(self) -> set[str]:
        return {seat.member for seat in self.seats if seat.incident == "bye"}

    @cached_property
    def tables(self) -> list[KnockoutTable]:
        numbers = sorted({seat.table for seat in self.seats if seat.table is not None})
        # The first table of a round that is still being typed in must not be taken for the final.
        is_final = (
            self.is_last_recorded and len(numbers) == 1 and self.is_all_there and not self.byes
        )
        return [
            KnockoutTable(n, tuple(s for s in self.seats if s.table == n), self.advance, is_final)
            for n in numbers
        ]

    @property
    def is_final(self) -> bool:
        return any(table.is_final for table in self.tables)

    @cached_property
    def advancing(self) -> set[str]:
        return self.byes.union(*(table.advancing for table in self.tables))

    @cached_property
    def undecided(self) -> set[str]:
        return {member for table in self.tables for member in table.undecided}


def _never_sat(seat: Seat) -> bool:
    return seat.table is None and seat.is_gone
