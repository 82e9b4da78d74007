"""What pairing knows of an athlete or a fixed pair."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Unit:
    id: str
    entrant: str  # its team, or else itself
    country: str | None = None
    won: int = 0
    byes: int = 0
    opponents: frozenset[str] = frozenset()
    partners: frozenset[str] = frozenset()


# The seats of one table: side a's, then side b's.
Seats = tuple[Unit, ...]


def sides(seats: Sequence[Unit]) -> tuple[Sequence[Unit], Sequence[Unit]]:
    half = len(seats) // 2
    return seats[:half], seats[half:]
