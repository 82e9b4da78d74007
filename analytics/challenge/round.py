"""One round of the knockout: who was due, its tables, and who goes on."""

from dataclasses import dataclass
from functools import cached_property

from analytics.challenge.table import KnockoutTable, Seat


@dataclass(frozen=True)
class Round:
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
        # The first table of a round that is still being typed in must not pass for the final.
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
