"""Scoring a play log, move by move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import polars as pl

from analytics.challenge.board import LEAD, Tile, read_tile, read_tiles
from analytics.challenge.flaws import Flaw, found
from analytics.challenge.hand import Ending, Hand, Held, Play, Scores
from analytics.challenge.turns import ALL_SEATS, Turns, numbers_its_passes, out_of_turn, silent_seat
from analytics.rulebook.challenge import ChallengeRules

_TEXT = ("game", "tile", "arm", "ending")
_PLAYS = ("game", "hand", "move", "ends_total", "scored", "seat", "tile", "arm", "total")
_HANDS = ("game", "hand", "ending", "winner", "pips", "award")
_SEAT_TOTALS = tuple(f"seat_{seat}" for seat in ALL_SEATS)
_TOTALS = ("game", "seat", "from_plays", "from_awards", "total", "complete")

Row = tuple[object, ...]


@dataclass(frozen=True)
class ScoredLog:
    """A log's `faults` make its figures invalid. Its `doubts` only make them incomplete."""

    plays: pl.DataFrame
    hands: pl.DataFrame
    totals: pl.DataFrame
    faults: list[Flaw]
    doubts: list[Flaw]


def replay(
    plays: pl.DataFrame,
    tiles_left: pl.DataFrame,
    rules: ChallengeRules,
    results: pl.DataFrame | None = None,
) -> ScoredLog:
    """Scores each game of a log, in order of hand and move. `results` show who was seated."""
    held: dict[tuple[str, int], list[Held]] = {}
    for row in map(Held._make, tiles_left.select(Held._fields).iter_rows()):
        held.setdefault((row.game, row.hand), []).append(row)
    games: dict[str, _Game] = {}
    ordered = plays.sort(pl.col("line").min().over("game"), "game", "hand", "move", "line")
    logged = map(Play._make, ordered.select(Play._fields).iter_rows())
    vacant = {} if results is None else _vacant_seats(results)
    for name, its_plays in groupby(logged, lambda play: play.game):
        game = games[name] = _Game(name, Scores(rules), list(its_plays), vacant.get(name, set()))
        for number, hand in groupby(game.log, lambda play: play.hand):
            game.add_hand(list(hand), held.pop((name, number), []))
        game.check_turns()
    strays = [found("no_such_hand", *rows, game=g, hand=h) for (g, h), rows in held.items()]
    return ScoredLog(
        _frame(_PLAYS, [row for game in games.values() for row in game.plays]),
        _frame((*_HANDS, *_SEAT_TOTALS), [row for game in games.values() for row in game.hands]),
        _frame(_TOTALS, [row for game in games.values() for row in game.totals()]),
        [fault for game in games.values() for fault in game.faults] + strays,
        [doubt for game in games.values() for doubt in game.doubts],
    )


def _vacant_seats(results: pl.DataFrame) -> dict[str, set[int]]:
    """By game, the seats that had nobody, or whose player left at some point."""
    stayed = results.filter(pl.col("incident").is_null()).drop_nulls("seat")
    tables = stayed.group_by(game=game_name()).agg("seat")
    return {game: set(ALL_SEATS) - set(seats) for game, seats in tables.iter_rows()}


def _frame(names: Sequence[str], rows: list[Row]) -> pl.DataFrame:
    types = dict.fromkeys(_TEXT, pl.String) | {"complete": pl.Boolean}
    return pl.DataFrame(rows, {name: types.get(name, pl.Int64) for name in names}, orient="row")


@dataclass
class _Game:
    name: str
    scores: Scores
    log: list[Play]
    vacant: set[int]
    turns: list[Turns] = field(default_factory=list)
    plays: list[Row] = field(default_factory=list)
    hands: list[Row] = field(default_factory=list)
    faults: list[Flaw] = field(default_factory=list)
    doubts: list[Flaw] = field(default_factory=list)
    awards: dict[int, int] = field(default_factory=dict)
    last_hand: int = 0
    last_ending: Ending | None = None
    complete: bool = True
    overrun: bool = False

    def add_hand(self, plays: Sequence[Play], held: Sequence[Held]) -> None:
        self.vacant |= {row.seat for row in held if row.empty}
        self._notice_empty_seat(plays, held)
        if plays[0].hand != self.last_hand + 1:
            self._doubt("hands_missing", plays[0])
        elif self.last_ending and self.last_ending.how == "unfinished":
            self._doubt("hand_unfinished", plays[0])
        self.faults += self._opener_faults(plays, held, self.vacant)
        hand = Hand()
        for play in plays:
            ends_total = hand.add(play)
            if ends_total is not None and play.seat:
                self._score(play, play.seat, ends_total)
        self.turns += [Turns(plays, set(self.vacant))] if hand.sound else []
        ending = hand.ending(held)
        self.faults += hand.faults
        self._close(plays[-1], ending, hand.sound)

    def check_turns(self) -> None:
        steps = out_of_turn(self.turns)
        values = [step.play._asdict() | {"due": step.due[0]} for step in steps]
        if numbers_its_passes(self.turns):
            self.faults += [
                found("out_of_turn", s.play, **v) for s, v in zip(steps, values, strict=True)
            ]
        elif steps:
            self.doubts.append(found("turn_skipped", *(step.play for step in steps), **values[0]))

    def _from(self, lead: Play) -> list[Play]:
        return [play for play in self.log if play.hand >= lead.hand]

    def _notice_empty_seat(self, plays: Sequence[Play], held: Sequence[Held]) -> None:
        """A seat that plays no more is taken to be empty, if that explains what looks wrong."""

        def error_count(vacant: set[int]) -> int:
            at_opening = list(self._opener_faults(plays, held, vacant))
            return len(at_opening) + len(out_of_turn([Turns(plays, vacant)]))

        seat = silent_seat(self._from(lead := plays[0]))
        if seat and error_count(self.vacant | {seat}) < error_count(self.vacant):
            self.vacant.add(seat)
            self.doubts.append(
                found("seat_taken_as_empty", lead, game=self.name, hand=lead.hand, seat=seat)
            )

    def _opener_faults(
        self, plays: Sequence[Play], held: Sequence[Held], vacant: set[int]
    ) -> Iterator[Flaw]:
        lead, last = plays[0], self.last_ending
        if lead.hand != self.last_hand + 1 or (last and last.how == "unfinished"):
            return
        empty = vacant - {play.seat for play in self._from(lead)}
        double = Tile(self.scores.rules.opening_double, self.scores.rules.opening_double)
        if last and last.how == "out" and last.winner not in empty:
            if lead.seat and lead.seat != last.winner:
                yield found("wrong_opener", lead, seat=lead.seat, winner=last.winner)
        elif (
            lead.arm == LEAD
            and read_tile(lead.tile or "") not in (None, double)
            and not _out_of_play(double, plays, held, empty)
        ):
            code = "wrong_lead_after_lock" if last else "wrong_first_lead"
            code = "wrong_lead_after_leaving" if last and last.how == "out" else code
            yield found(code, lead, tile=lead.tile, due=str(double))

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


def _out_of_play(tile: Tile, plays: Sequence[Play], held: Sequence[Held], empty: set[int]) -> bool:
    """Whether `tile` can have been dealt to an empty seat."""
    listed = {row.seat: read_tiles(row.tiles or "") or [] for row in held}
    in_play = [read_tile(play.tile or "") for play in plays]
    in_play += [one for seat, tiles in listed.items() if seat not in empty for one in tiles]
    return tile not in in_play and any(tile in (listed.get(seat) or [tile]) for seat in empty)


def game_name() -> pl.Expr:
    """What the play log calls the game of a row of results."""
    return pl.coalesce("game", pl.format("R{}T{}", "round", "table"))


def compared(totals: pl.DataFrame, results: pl.DataFrame, goal: int) -> pl.DataFrame:
    """`totals` beside the `recorded` scores, and the `difference` of the record from the log."""
    recorded = results.select(
        "round", "table", "seat", "member", game=game_name(), recorded="score"
    )
    # A log that ends below the goal may be of a game that ran out of time. It was cut short if
    # the record reaches the goal and is ahead of it at several seats. One error cannot do that.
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
