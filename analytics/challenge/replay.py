"""Scoring a play log, move by move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import polars as pl

from analytics.challenge.board import LEAD
from analytics.challenge.finding import Finding, found
from analytics.challenge.hand import Ending, Hand, Held, Play
from analytics.challenge.scoring import Scores
from analytics.challenge.tiles import Tile, read_tile
from analytics.facts.challenge import SEATS
from analytics.rulebook.challenge import ChallengeRules

_TEXT = ("game", "tile", "arm", "ending")
_PLAYS = ("game", "hand", "move", "ends_total", "scored", "seat", "tile", "arm", "total")
_HANDS = ("game", "hand", "ending", "winner", "pips", "award")
_SEAT_TOTALS = tuple(f"seat_{seat}" for seat in range(1, SEATS + 1))
_TOTALS = ("game", "seat", "from_plays", "from_awards", "total", "complete")

Row = tuple[object, ...]


@dataclass(frozen=True)
class Replay:
    """A log's `faults` make its figures void. Its `doubts` only make them incomplete."""

    plays: pl.DataFrame
    hands: pl.DataFrame
    totals: pl.DataFrame
    faults: list[Finding]
    doubts: list[Finding]


def replay(plays: pl.DataFrame, tiles_left: pl.DataFrame, rules: ChallengeRules) -> Replay:
    """Scores each game of a log, in order of hand and move."""
    held: dict[tuple[str, int], list[Held]] = {}
    for row in map(Held._make, tiles_left.select(Held._fields).iter_rows()):
        held.setdefault((row.game, row.hand), []).append(row)
    games: dict[str, _Game] = {}
    ordered = plays.sort(pl.col("line").min().over("game"), "game", "hand", "move", "line")
    logged = map(Play._make, ordered.select(Play._fields).iter_rows())
    for (name, number), hand in groupby(logged, lambda play: (play.game, play.hand)):
        game = games.setdefault(name, _Game(name, Scores(rules)))
        game.add_hand(list(hand), held.pop((name, number), []))
    strays = [found("no_such_hand", *rows, game=g, hand=h) for (g, h), rows in held.items()]
    return Replay(
        _frame(_PLAYS, [row for game in games.values() for row in game.plays]),
        _frame((*_HANDS, *_SEAT_TOTALS), [row for game in games.values() for row in game.hands]),
        _frame(_TOTALS, [row for game in games.values() for row in game.totals()]),
        [fault for game in games.values() for fault in game.faults] + strays,
        [doubt for game in games.values() for doubt in game.doubts],
    )


def _frame(names: Sequence[str], rows: list[Row]) -> pl.DataFrame:
    types = dict.fromkeys(_TEXT, pl.String) | {"complete": pl.Boolean}
    return pl.DataFrame(rows, {name: types.get(name, pl.Int64) for name in names}, orient="row")


@dataclass
class _Game:
    name: str
    scores: Scores
    plays: list[Row] = field(default_factory=list)
    hands: list[Row] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)
    doubts: list[Finding] = field(default_factory=list)
    awards: dict[int, int] = field(default_factory=dict)
    last_hand: int = 0
    last_ending: Ending | None = None
    complete: bool = True
    overrun: bool = False

    def add_hand(self, plays: Sequence[Play], held: Sequence[Held]) -> None:
        self.faults += self._opener_faults(plays[0], held)
        hand = Hand()
        for play in plays:
            ends_total = hand.add(play)
            if ends_total is not None and play.seat:
                self._score(play, play.seat, ends_total)
        ending = hand.ending(held)
        self.faults += hand.faults
        self._close(plays[-1], ending, hand.sound)

    def _opener_faults(self, lead: Play, held: Sequence[Held]) -> Iterator[Finding]:
        last, double = self.last_ending, self.scores.rules.opening_double
        if lead.hand != self.last_hand + 1:
            self._doubt("hands_missing", lead)
        elif last and last.how == "unfinished":
            self._doubt("hand_unfinished", lead)
        elif last and last.how == "out" and last.winner not in {r.seat for r in held if r.empty}:
            if lead.seat and lead.seat != last.winner:
                yield found("wrong_opener", lead, seat=lead.seat, winner=last.winner)
        elif lead.arm == LEAD and read_tile(lead.tile or "") not in (None, Tile(double, double)):
            code = "wrong_lead_after_lock" if last else "wrong_first_lead"
            code = "wrong_lead_after_leaving" if last and last.how == "out" else code
            yield found(code, lead, tile=lead.tile, due=str(Tile(double, double)))

    def _score(self, play: Play, seat: int, ends_total: int) -> None:
        if self.scores.goal_reached and not self.overrun:
            self.overrun = True
            self.doubts.append(found("after_goal", play, game=self.name))
        scored, total = self.scores.play(seat, ends_total), self.scores.totals[seat]
        tile = str(read_tile(play.tile or ""))
        self.plays.append((*play[:3], ends_total, scored, seat, tile, play.arm, total))

    def _close(self, last: Play, ending: Ending, sound: bool) -> None:
        award = 0 if ending.how == "level_lock" else None
        if sound and ending.winner and ending.pips is not None:
            award = self.scores.award(ending.winner, ending.pips)
            self.awards[ending.winner] = self.awards.get(ending.winner, 0) + award
        if ending.how == "unscored_lock":
            self._doubt("lock_unscored", last)
        self.hands.append((self.name, last.hand, *ending, award, *self.scores.totals.values()))
        self.last_hand, self.last_ending = last.hand, ending

    def _doubt(self, code: str, play: Play) -> None:
        self.complete = False
        self.doubts.append(found(code, play, game=self.name, hand=play.hand))

    def totals(self) -> Iterator[Row]:
        for seat, total in self.scores.totals.items():
            awards = self.awards.get(seat, 0)
            yield self.name, seat, total - awards, awards, total, self.complete


def game_name() -> pl.Expr:
    """What the play log calls the game of a row of results."""
    return pl.coalesce("game", pl.format("R{}T{}", "round", "table"))


def compared(totals: pl.DataFrame, results: pl.DataFrame, goal: int) -> pl.DataFrame:
    """`totals` beside the `recorded` scores, and the `difference` of the record from the log."""
    recorded = results.select(
        "round", "table", "seat", "member", game=game_name(), recorded="score"
    )
    # A log that ends below the goal may be of a game that ran out of time. It was cut short if
    # the record reaches the goal and is ahead of it at several seats, which no one slip explains.
    cut_short = (
        (pl.col("total").max() < goal)
        & (pl.col("recorded") >= goal).any()
        & ((pl.col("recorded") > pl.col("total")).sum() > 1)
    )
    return totals.join(recorded, on=["game", "seat"], how="left", maintain_order="left").select(
        *("game", "seat", "member", "from_plays", "from_awards", "total", "recorded"),
        difference=pl.col("recorded") - pl.col("total"),
        complete=pl.col("complete") & ~cut_short.over("game"),
        round="round",
        table="table",
    )
