"""One hand of a play log: whether each play is legal, how the hand ends, and what it scores."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from analytics.challenge.board import LEAD, SET, Board, Tile, read_tile, read_tiles
from analytics.challenge.flaws import Flaw, found
from analytics.facts.challenge import SEATS, TILES_EACH
from analytics.rulebook.challenge import ChallengeRules

_MOST_BOARDS = 500


class Play(NamedTuple):
    """A row of the log. A cell that could not be read is None."""

    game: str
    hand: int
    move: int
    seat: int | None
    tile: str | None
    arm: str | None
    file: str
    line: int


class Held(NamedTuple):
    """What a seat had left when a hand ended."""

    game: str
    hand: int
    seat: int
    tiles: str | None
    empty: bool
    file: str
    line: int


class Ending(NamedTuple):
    """`how` is `out`, `lock`, `level_lock`, `unscored_lock` or `unfinished`."""

    how: str
    winner: int | None = None
    pips: int | None = None


@dataclass
class Hand:
    # A faultless hand has one board. After a fault it has every board that may have been meant,
    # so that one error is reported once. It has none before the lead, or if the board is unknown.
    boards: set[Board] = field(default_factory=set)
    played: dict[Tile, Play] = field(default_factory=dict)
    plays_of: Counter[int | None] = field(default_factory=Counter)
    went_out: Play | None = None
    faults: list[Flaw] = field(default_factory=list)
    sound: bool = True

    def add(self, play: Play) -> int | None:
        """Lays a tile and returns the total of the open ends, or None once the hand is faulty."""
        tile = read_tile(play.tile or "")
        self.faults += self._faults(play, tile)
        if tile and play.arm:
            self._lay(play, tile, play.arm)
            self.played.setdefault(tile, play)
        else:
            self.boards = set()
        self.plays_of[play.seat] += 1
        if play.seat and self.plays_of[play.seat] == TILES_EACH:
            self.went_out = self.went_out or play
        self.sound &= bool(self.boards and play.seat and not self.faults)
        return next(iter(self.boards)).ends_total if self.sound else None

    def _faults(self, play: Play, tile: Tile | None) -> Iterator[Flaw]:
        if play.tile and not tile:
            yield found("not_a_tile", play, tile=play.tile)
        if tile and tile in self.played:
            yield found("played_twice", self.played[tile], play, tile=str(tile))
        if self.went_out:
            yield found("after_going_out", play, seat=self.went_out.seat, move=self.went_out.move)

    def _lay(self, play: Play, tile: Tile, arm: str) -> None:
        if not self.plays_of:
            self.boards = {Board.led_with(tile)} if arm == LEAD else set()
            if arm != LEAD:
                self.faults.append(found("no_lead", play))
        elif fitting := {b.after(tile, arm) for b in self.boards if arm in b.arms_for(tile)}:
            self.boards = fitting | (self.boards if tile in self.played else set())
        elif self.boards:
            self.faults.append(self._misfit(play, tile, arm))
            meant = {meant for board in self.boards for meant in _possible_boards(board, tile, arm)}
            self.boards = meant if len(meant) <= _MOST_BOARDS else set()

    def _misfit(self, play: Play, tile: Tile, arm: str) -> Flaw:
        numbers = sorted({n for board in self.boards if (n := board.number_at(arm)) is not None})
        if arm == LEAD:
            return found("second_lead", play)
        if not numbers:
            return found("arm_closed", play, arm=arm)
        return found("no_match", play, tile=str(tile), arm=arm, numbers=numbers)

    def ending(self, held: Sequence[Held]) -> Ending:
        unplayed = [tile for tile in SET if tile not in self.played]
        pips = sum(tile.pips for tile in unplayed)
        hands = self._hands(held) if self.sound else {}
        if self.went_out:
            return Ending("out", self.went_out.seat, pips)
        complete = len(hands) == SEATS
        playing = {row.seat: hands[row.seat] for row in held if complete and not row.empty}
        live = [tile for tiles in playing.values() for tile in tiles] if playing else unplayed
        if not self.boards or any(board.arms_for(tile) for board in self.boards for tile in live):
            return Ending("unfinished")
        if not playing:
            return Ending("unscored_lock")
        own = {seat: sum(tile.pips for tile in tiles) for seat, tiles in playing.items()}
        winner = sole_lowest(own)
        return Ending("lock", winner, pips - own[winner]) if winner else Ending("level_lock")

    def _hands(self, held: Sequence[Held]) -> dict[int, list[Tile]]:
        """The tiles left by seat, as far as they agree with the log."""
        hands = {}
        holder: dict[Tile, Held] = {}
        for row in held:
            tiles, due = read_tiles(row.tiles or ""), TILES_EACH - self.plays_of[row.seat]
            before = len(self.faults)
            if tiles is None:
                self.faults.append(found("not_a_tile", row, tile=row.tiles))
            elif len(tiles) != due and (tiles or not row.empty):
                self.faults.append(found("tiles_left_count", row, listed=len(tiles), due=due))
            for tile in tiles or ():
                if tile in self.played:
                    move = self.played[tile].move
                    self.faults.append(found("left_but_played", row, tile=str(tile), move=move))
                elif tile in holder:
                    self.faults.append(found("left_twice", holder[tile], row, tile=str(tile)))
                holder[tile] = row
            if len(self.faults) == before:
                hands[row.seat] = tiles or []
        return hands


def _possible_boards(board: Board, tile: Tile, arm: str) -> Iterator[Board]:
    """After a tile that does not fit: it was taken back, went on another arm, or stayed there."""
    yield board
    yield from (board.after(tile, other) for other in board.arms_for(tile))
    if board.number_at(arm) is not None:
        yield from (board.after(tile, arm, half) for half in (tile.first, tile.second))


@dataclass
class Scores:
    """One game's running totals, by seat."""

    rules: ChallengeRules
    totals: dict[int, int] = field(default_factory=lambda: dict.fromkeys(range(1, SEATS + 1), 0))

    def play(self, seat: int, ends_total: int) -> int:
        """Adds and returns what a play scores."""
        counts = self.totals[seat] > 0 or ends_total >= self.rules.on_board
        scored = ends_total if counts and ends_total % self.rules.multiple == 0 else 0
        self.totals[seat] += scored
        return scored

    def award(self, seat: int, pips: int) -> int:
        """Adds and returns what the winner of a hand gets for the opponents' `pips`."""
        step = self.rules.rounding
        on_board = self.totals[seat] > 0 or not self.rules.on_board
        award = (2 * pips + step) // (2 * step) * step if on_board else 0
        self.totals[seat] += award
        return award

    @property
    def goal_reached(self) -> bool:
        return max(self.totals.values()) >= self.rules.goal


def sole_lowest(pips: Mapping[int, int]) -> int | None:
    """The seat that wins a lock; None if the lowest hands are level."""
    lowest = [seat for seat, held in pips.items() if held == min(pips.values())]
    return lowest[0] if len(lowest) == 1 else None
