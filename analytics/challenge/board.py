"""The double-six set, and the tiles on the table: the open ends and the spinner."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_WRITTEN = re.compile(r"\[?([0-6])\s*[-‐‑–—−|:/_x]?\s*([0-6])\]?")


@dataclass(frozen=True, eq=False)
class Tile:
    """Its halves as they were written. 6-4 and 4-6 are the same tile."""

    first: int
    second: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tile) and {self.first, self.second} == {other.first, other.second}

    def __hash__(self) -> int:
        return 1 << self.first | 1 << self.second

    def __contains__(self, number: int) -> bool:
        return number in (self.first, self.second)

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"

    @property
    def pips(self) -> int:
        return self.first + self.second

    @property
    def is_double(self) -> bool:
        return self.first == self.second


SET = tuple(Tile(high, low) for high in range(7) for low in range(high + 1))


@lru_cache(maxsize=256)
def read_tile(text: str) -> Tile | None:
    """A tile from `6-4`, or from `6|4`, which a spreadsheet does not turn into a date."""
    found = _WRITTEN.fullmatch(text.strip())
    return Tile(int(found[1]), int(found[2])) if found else None


def read_tiles(text: str) -> list[Tile] | None:
    """Tiles with spaces or commas between them; None if any is not a tile."""
    read = [read_tile(word) for word in re.findall(r"[^\s,;]+", text)]
    return None if None in read else [tile for tile in read if tile]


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
