"""Plays one legal game of All Fives for four seats, and writes down every play.

It keeps its own board and its own count, sharing no code with the replay, so that each checks the
other.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from analytics.rulebook.challenge import ChallengeRules

Tile = tuple[int, int]

_SEATS = (1, 2, 3, 4)
_LOST_TURN = 0.01
_SECONDS_A_TURN = (4, 20)


@dataclass(frozen=True)
class LaidTiles:
    """The main line from west to east, and the further arms from the spinner outward."""

    line: tuple[Tile, ...] = ()
    further: Mapping[str, tuple[Tile, ...]] = field(default_factory=lambda: {"N": (), "S": ()})
    spinner: Tile | None = None

    def openings(self) -> dict[str, int]:
        shown = {"W": self.line[0][0], "E": self.line[-1][1]}
        if self.spinner and self.spinner in self.line[1:-1]:
            shown |= {arm: (self.spinner, *tiles)[-1][1] for arm, tiles in self.further.items()}
        return shown

    def laying(self, tile: Tile, arm: str) -> "LaidTiles":
        spinner = self.spinner or (tile if tile[0] == tile[1] else None)
        if arm == "lead":
            return LaidTiles((tile,), self.further, spinner)
        inner, outer = tile if tile[0] == self.openings()[arm] else tile[::-1]
        if arm in self.further:
            grown = (*self.further[arm], (inner, outer))
            return LaidTiles(self.line, {**self.further, arm: grown}, spinner)
        line = ((outer, inner), *self.line) if arm == "W" else (*self.line, (inner, outer))
        return LaidTiles(line, self.further, spinner)

    def count(self) -> int:
        if len(self.line) == 1:
            return sum(self.line[0])
        tips = [self.line[0][::-1], self.line[-1], *(a[-1] for a in self.further.values() if a)]
        return sum(outer * 2 if inner == outer else outer for inner, outer in tips)


@dataclass
class Game:
    """`skill` is how often each seat finds its best-scoring play. A seat with none is empty."""

    dice: Random
    rules: ChallengeRules
    skill: dict[int, float]
    scores: dict[int, int] = field(default_factory=lambda: dict.fromkeys(_SEATS, 0))
    seconds: int = 0
    # hand, move, seat, tile, arm, ends_total, scored
    plays: list[tuple[int, int, int, str, str, int, int]] = field(default_factory=list)
    # hand, seat, tiles, empty
    tiles_left: list[tuple[int, int, str | None, bool]] = field(default_factory=list)
    _hand: int = 0
    _opener: int | None = None

    def play(self, leaving: Mapping[int, int] | None = None) -> "Game":
        """Plays to the end. `leaving` gives the hand after which a seat's player is gone."""
        while not self._is_over() and self.seconds < self.rules.minutes * 60:
            self._hand += 1
            self._play_hand(self._deal())
            gone = [seat for seat, hand in (leaving or {}).items() if hand == self._hand]
            self.skill = {seat: skill for seat, skill in self.skill.items() if seat not in gone}
        return self

    @property
    def minutes(self) -> int:
        return min(self.seconds // 60, self.rules.minutes)

    def _is_over(self) -> bool:
        abandoned = len(_SEATS) - len(self.skill) >= self.rules.quits_to_end
        return abandoned or max(self.scores.values()) >= self.rules.goal

    def _deal(self) -> dict[int, list[Tile]]:
        tiles = [(high, low) for high in range(7) for low in range(high + 1)]
        while True:
            self.dice.shuffle(tiles)
            hands = {seat: tiles[(seat - 1) * 7 : seat * 7] for seat in _SEATS}
            if any((self.rules.opening_double,) * 2 in hands[seat] for seat in self.skill):
                return hands

    def _play_hand(self, hands: dict[int, list[Tile]]) -> None:
        self.tiles_left += [(self._hand, s, None, True) for s in _SEATS if s not in self.skill]
        seat, choices = self._opening(hands)
        layout, move = LaidTiles(), 1
        while True:
            self.seconds += self.dice.randint(*_SECONDS_A_TURN)
            if choices and (move == 1 or self.dice.random() > _LOST_TURN):
                tile, arm = self._choose(seat, layout, choices)
                hands[seat].remove(tile)
                layout = layout.laying(tile, arm)
                self._record(move, seat, tile, arm, layout.count())
                if self._ends_here(seat, layout, hands):
                    return
            seat, move = seat % len(_SEATS) + 1, move + 1
            choices = _choices(layout, hands[seat]) if seat in self.skill else []

    def _opening(self, hands: dict[int, list[Tile]]) -> tuple[int, list[tuple[Tile, str]]]:
        if self._opener is not None and self._opener in self.skill:
            return self._opener, [(tile, "lead") for tile in hands[self._opener]]
        double = (self.rules.opening_double, self.rules.opening_double)
        return next(seat for seat in _SEATS if double in hands[seat]), [(double, "lead")]

    def _choose(
        self, seat: int, on: LaidTiles, choices: list[tuple[Tile, str]]
    ) -> tuple[Tile, str]:
        if self.dice.random() < self.skill[seat]:
            return max(choices, key=lambda choice: self._worth(seat, on.laying(*choice).count()))
        return self.dice.choice(choices)

    def _worth(self, seat: int, count: int) -> int:
        if count % self.rules.multiple or (not self.scores[seat] and count < self.rules.on_board):
            return 0
        return count

    def _record(self, move: int, seat: int, tile: Tile, arm: str, count: int) -> None:
        scored = self._worth(seat, count)
        self.scores[seat] += scored
        self.plays.append((self._hand, move, seat, _written(tile), arm, count, scored))

    def _ends_here(self, seat: int, layout: LaidTiles, hands: dict[int, list[Tile]]) -> bool:
        if not hands[seat]:
            self._opener = seat
            self._award(seat, hands)
        elif self._is_over():
            pass
        elif any(_choices(layout, hands[player]) for player in self.skill):
            return False
        else:
            self._lock(hands)
        return True

    def _lock(self, hands: dict[int, list[Tile]]) -> None:
        self._opener = None
        for seat in self.skill:
            self.tiles_left.append((self._hand, seat, " ".join(map(_written, hands[seat])), False))
        (lowest, seat), (next_lowest, _), *_ = sorted(
            (sum(map(sum, hands[seat])), seat) for seat in self.skill
        )
        if lowest < next_lowest:
            self._award(seat, hands)

    def _award(self, winner: int, hands: dict[int, list[Tile]]) -> None:
        pips = sum(sum(tile) for seat in _SEATS if seat != winner for tile in hands[seat])
        over = pips % self.rules.rounding
        if self.scores[winner] or not self.rules.on_board:
            self.scores[winner] += (
                pips - over + self.rules.rounding * (over >= self.rules.rounding / 2)
            )


def _choices(layout: LaidTiles, hand: list[Tile]) -> list[tuple[Tile, str]]:
    return [
        (tile, arm) for arm, shown in layout.openings().items() for tile in hand if shown in tile
    ]


def _written(tile: Tile) -> str:
    return f"{tile[0]}|{tile[1]}"
