"""Reading a Challenge play log, and saying what is wrong with it."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.challenge.finding import Finding
from analytics.challenge.replay import Replay, game_name, replay
from analytics.errors import Problem
from analytics.facts.challenge import PLAYS, RESULTS, TILES_LEFT
from analytics.facts.table import Column, Kind
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.files import shown
from analytics.intake.layouts.tables import read_table
from analytics.rulebook.challenge import ChallengeRules

_CHECK_THE_ROW = "Check the tile and the arm, and that no earlier play is missing."
_WORDS = {
    "not_a_tile": (
        "'{tile}' is not a tile of the double-six set.",
        "Write a tile like 6-4, or like 6|4 if your spreadsheet turns that into a date.",
    ),
    "played_twice": ("The tile {tile} is played twice in one hand.", "Correct one of the two."),
    "no_match": (
        "Illegal play: {tile} does not match the open end at {arm}, which shows {numbers}.",
        _CHECK_THE_ROW,
    ),
    "arm_closed": (
        "Illegal play: arm {arm} is not open until both sides of the spinner are covered.",
        _CHECK_THE_ROW,
    ),
    "after_going_out": (
        "Illegal play: the hand ended when seat {seat} went out at move {move}.",
        "Check the seats of the earlier plays, or start a new hand here.",
    ),
    "no_lead": (
        "The first play of a hand is not its lead.",
        "Write lead under arm, or add the plays that came before.",
    ),
    "second_lead": (
        "Illegal play: this hand already has a lead.",
        "Write W, E, N or S under arm, or start a new hand here.",
    ),
    "wrong_first_lead": (
        "Wrong opener: the first hand must open with {due}, not {tile}.",
        "Check the tile and the hand's number.",
    ),
    "wrong_lead_after_lock": (
        "Wrong opener: the hand after a lock must open with {due}, not {tile}.",
        "Check the tile, and that the hand before is logged to its end.",
    ),
    "wrong_lead_after_leaving": (
        "Wrong opener: the last hand's winner has left, so this must open with {due}, not {tile}.",
        "Check the tile, and which seat is marked empty.",
    ),
    "wrong_opener": (
        "Wrong opener: seat {winner} won the hand before and must open, not seat {seat}.",
        "Check the seat. If its player had left, mark it empty among this hand's tiles left.",
    ),
    "tiles_left_count": (
        "This seat has {due} left by the log, but the tiles listed number {listed}.",
        "List every tile that it held, with spaces between, or correct the log.",
    ),
    "left_but_played": ("The tile {tile} was played, at move {move}.", "Correct this or the log."),
    "left_twice": ("The tile {tile} is left over twice.", "Correct one of the two."),
    "no_such_hand": ("The log has no hand {hand} of game '{game}'.", "Check the game and hand."),
    "hands_missing": (
        "Game '{game}' lacks the hand before hand {hand}, so the opener is not checked and a"
        " seat that had already scored may be given too little.",
        "Add the missing plays for exact figures.",
    ),
    "hand_unfinished": (
        "In game '{game}', nobody went out of the hand before hand {hand}, and it was not locked."
        " So it has no award, and this opener is not checked.",
        "Add its last plays for exact figures.",
    ),
    "lock_unscored": (
        "Hand {hand} of game '{game}' ends in a lock, whose award is left out of the totals.",
        "To score it, give all four seats' tiles with --tiles-left, or in a week's tiles_left.",
    ),
    "after_goal": (
        "Game '{game}' goes on after a seat reached the goal. These plays are counted too.",
        "Remove them if the game was over.",
    ),
}

# A game's result may be a week's results, names and all, or just `game`, `seat` and `score`.
_RECORDED = replace(
    RESULTS,
    key=(),
    columns=(
        *(replace(c, required=False) for c in RESULTS.columns),
        Column("name", Kind.TEXT, ("nombre",)),
    ),
)


def read_log(path: Path, tiles_left: Path | None, rules: ChallengeRules, intake: Intake) -> Replay:
    known = len(intake.problems)
    plays = read_table(path, PLAYS, intake)
    if plays.is_empty() and len(intake.problems) == known:
        intake.refuse("There are no plays here.", "Add a row for each play.", shown(path))
    held = read_table(tiles_left, TILES_LEFT, intake) if tiles_left else None
    return checked_replay(
        plays, pl.DataFrame(schema=TILES_LEFT.schema) if held is None else held, rules, intake
    )


def read_recorded(path: Path, intake: Intake) -> pl.DataFrame:
    """The scores that were written down at the tables."""
    rows = read_table(path, _RECORDED, intake).drop_nulls("score")
    lost = rows.filter(game_name().is_null() | pl.col("seat").is_null())
    cure = "Give its seat, and its game or else its round and table."
    intake.refuse_rows(lost, "This score cannot be found in a play log.", cure)
    named = rows.with_columns(game=game_name()).drop_nulls(["game", "seat"])
    twice = named.filter(pl.struct("game", "seat").is_duplicated())
    fault = "Seat {seat} of game '{game}' has more than one score."
    intake.refuse_clashes(twice, ["game", "seat"], fault, "Keep one.")
    return rows


def checked_replay(
    plays: pl.DataFrame, tiles_left: pl.DataFrame, rules: ChallengeRules, intake: Intake
) -> Replay:
    """Replays what could be read, so that one run names the illegal plays with the bad cells."""
    astray = pl.any_horizontal(pl.col(PLAYS.key).is_null())
    placed = plays.with_columns(
        pl.col(PLAYS.key).forward_fill().backward_fill(), arm=pl.when(~astray).then("arm")
    )
    result = replay(placed.drop_nulls(PLAYS.key), tiles_left.drop_nulls(TILES_LEFT.key), rules)
    intake.problems += map(_problem, result.faults)
    intake.warnings += map(_problem, result.doubts)
    return result


def _problem(finding: Finding) -> Problem:
    fault, cure = _WORDS[finding.code]
    values = {
        name: " or ".join(map(str, value)) if isinstance(value, list) else quoted(value)
        for name, value in finding.values.items()
    }
    return Problem(fault.format_map(values), cure, finding.file, finding.lines)
