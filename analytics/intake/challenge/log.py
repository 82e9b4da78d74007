"""Reading a Challenge play log, and saying what is wrong with it."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.challenge.flaws import LOG_FAULTS, Flaw
from analytics.challenge.replay import ScoredLog, game_name, replay
from analytics.errors import Problem
from analytics.facts.challenge import PLAYS, RESULTS, TILES_LEFT
from analytics.facts.table import FactColumn, Kind
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.files import shown
from analytics.intake.layouts.tables import read_table
from analytics.language import _
from analytics.rulebook.challenge import ChallengeRules

# A game's result may be a week's results, names and all, or just `game`, `seat` and `score`.
_RECORDED = replace(
    RESULTS,
    key=(),
    columns=(
        *(replace(c, required=False) for c in RESULTS.columns),
        FactColumn("name", Kind.TEXT),
    ),
)


def read_log(
    path: Path,
    tiles_left: Path | None,
    results: pl.DataFrame | None,
    rules: ChallengeRules,
    intake: Intake,
) -> ScoredLog:
    known = len(intake.problems)
    plays = read_table(path, PLAYS, intake)
    if plays.is_empty() and len(intake.problems) == known:
        intake.refuse(_("There are no plays here."), _("Add a row for each play."), shown(path))
    held = read_table(tiles_left, TILES_LEFT, intake) if tiles_left else TILES_LEFT.no_rows
    return checked_replay(plays, held, results, rules, intake)


def read_recorded(path: Path, intake: Intake) -> pl.DataFrame:
    """The scores that were written down at the tables."""
    rows = read_table(path, _RECORDED, intake).drop_nulls("score")
    lost = rows.filter(game_name().is_null() | pl.col("seat").is_null())
    cure = _("Give its seat, and its game or else its round and table.")
    intake.refuse_rows(lost, _("This score cannot be found in a play log."), cure)
    named = rows.with_columns(game=game_name()).drop_nulls(["game", "seat"])
    twice = named.filter(pl.struct("game", "seat").is_duplicated())
    fault = _("Seat {seat} of game '{game}' has more than one score.")
    intake.refuse_clashes(twice, ["game", "seat"], fault, _("Keep one."))
    return rows


def checked_replay(
    plays: pl.DataFrame,
    tiles_left: pl.DataFrame,
    results: pl.DataFrame | None,
    rules: ChallengeRules,
    intake: Intake,
) -> ScoredLog:
    """Replays what could be read, so that one run names the illegal plays with the bad cells."""
    # A play whose game, hand or move is unreadable takes that of a neighbour, and loses its arm.
    astray = pl.any_horizontal(pl.col(PLAYS.key).is_null())
    placed = plays.with_columns(
        pl.col(PLAYS.key).forward_fill().backward_fill(), arm=pl.when(~astray).then("arm")
    )
    result = replay(
        placed.drop_nulls(PLAYS.key), tiles_left.drop_nulls(TILES_LEFT.key), rules, results
    )
    intake.problems += map(_problem, result.faults)
    intake.warnings += map(_problem, result.doubts)
    return result


def _problem(flaw: Flaw) -> Problem:
    fault, cure = map(_, LOG_FAULTS[flaw.code])
    values = {
        name: " / ".join(map(str, value)) if isinstance(value, list) else quoted(value)
        for name, value in flaw.values.items()
    }
    return Problem(fault.format_map(values), cure, flaw.file, flaw.lines)
