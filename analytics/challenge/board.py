"""The tiles on the table, as far as they matter: the open ends and the spinner."""

from dataclasses import dataclass
from typing import NamedTuple

from analytics.challenge.tiles import Tile

LEAD = "lead"
MAIN_ARMS = ("W", "E")
SPINNER_ARMS = ("N", "S")


class End(NamedTuple):
    arm: str
    number: int
    counts: int  # twice the number for a double, and 0 for a spinner's arm with no tile yet


@dataclass(frozen=True)
class Board:
    ends: tuple[End, ...]
    spinner: int | None
    # The arms on which a side of the spinner is still bare.
    bare_sides: frozenset[str] = frozenset()

    @classmethod
    def led_with(cls, tile: Tile) -> "Board":
        ends = (End("W", tile.first, tile.first), End("E", tile.second, tile.second))
        return cls(ends, tile.first, frozenset(MAIN_ARMS)) if tile.is_double else cls(ends, None)

    @property
    def ends_total(self) -> int:
        return sum(end.counts for end in self.ends)

    def number_at(self, arm: str) -> int | None:
        """What a tile must show to go on `arm`; None while the arm is closed."""
        return next((end.number for end in self.ends if end.arm == arm), None)

    def arms_for(self, tile: Tile) -> list[str]:
        return [end.arm for end in self.ends if end.number in tile]

    def after(self, tile: Tile, arm: str, joined: int | None = None) -> "Board":
        """The board with `tile` on `arm`, by its matching half unless another is `joined`."""
        joined = self.number_at(arm) if joined is None else joined
        outer = tile.second if tile.first == joined else tile.first
        played = End(arm, outer, tile.pips if tile.is_double else outer)
        bare = self.bare_sides - {arm}
        # A double that was led showed one half to each side. Now it is an end, and counts whole.
        ends = tuple(
            played
            if end.arm == arm
            else end._replace(counts=2 * end.number)
            if end.arm in bare
            else end
            for end in self.ends
        )
        if self.spinner is None:
            return Board(ends, outer, frozenset({arm})) if tile.is_double else Board(ends, None)
        if self.bare_sides and not bare:
            ends += tuple(End(further, self.spinner, 0) for further in SPINNER_ARMS)
        return Board(ends, self.spinner, bare)
