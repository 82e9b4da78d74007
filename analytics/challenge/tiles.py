"""The double-six set."""

import re
from dataclasses import dataclass
from functools import lru_cache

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
