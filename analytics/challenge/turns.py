"""Whose turn it is. Any turn may be passed or lost, so only the move numbers can prove an error."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from analytics.challenge.hand import Play
from analytics.facts.challenge import SEATS

ALL_SEATS = range(1, SEATS + 1)


class Turns(NamedTuple):
    """A hand's plays, and the seats that had no player by its end."""

    plays: Sequence[Play]
    empty: Collection[int]


class Step(NamedTuple):
    last: Play
    play: Play
    due: tuple[int, int]  # if empty seats take no move number, and if they take one

    @property
    def turns(self) -> int:
        return self.play.move - self.last.move

    @property
    def in_turn(self) -> bool:
        return self.play.seat in self.due


def silent_seat(plays: Sequence[Play]) -> int | None:
    """The one seat that never plays, though the turn has gone all round the table."""
    silent = set(ALL_SEATS) - {play.seat for play in plays}
    return silent.pop() if len(silent) == 1 and len(plays) >= SEATS else None


def out_of_turn(hands: Sequence[Turns]) -> list[Step]:
    """The plays that seem out of turn. A wrong seat makes the next play look wrong too."""
    wrong = [step for step in _steps_of(hands) if not step.in_turn]
    blamed = {step.play for step in wrong}
    return [step for step in wrong if step.last not in blamed]


def numbers_its_passes(hands: Sequence[Turns]) -> bool:
    """Whether a log leaves out a move number for each pass. If not, an error may be a pass."""
    gaps = [step.in_turn for step in _steps_of(hands) if step.turns > 1]
    return 2 * sum(gaps) > len(gaps)


def _steps_of(hands: Sequence[Turns]) -> list[Step]:
    """Seats may be numbered either way round the table."""
    up, down = ([step for hand in hands for step in _steps(hand, way)] for way in (1, -1))
    return max(up, down, key=lambda steps: sum(step.in_turn for step in steps))


def _steps(hand: Turns, way: int) -> Iterator[Step]:
    for at, (last, play) in enumerate(pairwise(hand.plays), 1):
        if last.seat and play.seat:
            ahead = [(last.seat - 1 + way * step) % SEATS + 1 for step in ALL_SEATS]
            gone = set(hand.empty) - {later.seat for later in hand.plays[at:]}
            present = [seat for seat in ahead if seat not in gone]
            passes = play.move - last.move - 1
            yield Step(last, play, (present[passes % len(present)], ahead[passes % SEATS]))
