"""An event's next round as the archive gives it: its seats, or why it cannot be paired."""

import polars as pl

from analytics.analysis.participation import JOINT_DETAILS
from analytics.errors import DominorankError, InputError, Problem
from analytics.facts.championship import ATHLETES
from analytics.language import _
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import plays_in
from analytics.rules.pairing.next_round import NextRound
from analytics.rules.pairing.seating import by_table


def named_seats(coming: NextRound) -> pl.DataFrame:
    calculation = coming.event.calculation
    names = (
        calculation.lineups.filter(plays_in(pl.lit(coming.number)))
        .join(calculation.facts[ATHLETES], on="athlete", maintain_order="left")
        .group_by(entrant="unit")
        .agg(*JOINT_DETAILS)
    )
    named = coming.seats.join(names, on="entrant", how="left", maintain_order="left")
    team = ["team"] if coming.event.about["modality"] == "teams" else []
    columns = ("entrant", "table", "side", "round", "incident", "name", "federation", *team)
    return named.select(columns)


def score_sheet(coming: NextRound, event: str) -> pl.DataFrame:
    empty = pl.lit(None, pl.Int64)
    seats = coming.seats.with_columns(event=pl.lit(event), points=empty, penalty=empty)
    if coming.event.about["modality"] == "teams":
        placed = ("event", "round", "table", "side", "entrant", "team")
        return seats.select(*placed, "points", "penalty", "incident")
    each_bye_apart = pl.col("table").fill_null(-pl.int_range(pl.len()))
    return by_table(seats.with_columns(match=each_bye_apart), seats=coming.event.seats)


def refuse_unpairable(name: str, coming: NextRound) -> None:
    _refuse_outstanding_sheets(name, coming.stored)
    _refuse_missing_tables(name, coming)
    _refuse_no_next_round(name, coming)
    _refuse_whole_teams(name, coming)


def _refuse_outstanding_sheets(name: str, event: Calculation) -> None:
    pending = (
        event.matches.filter("pending")
        .sort("match", "side", "unit")
        .group_by("match", maintain_order=True)
        .agg(pl.col("round", "table", "file").first(), "unit", pl.col("line").drop_nulls().unique())
    )
    problems = [
        Problem(
            _(
                "{event} cannot be paired: {where} ({entrants}) has no scores.",
                event=name,
                where=_where(round, table),
                entrants=", ".join(units),
            ),
            _("Enter its sheet and import the championship again."),
            file or "",
            tuple(sorted(lines)),
        )
        for _match, round, table, file, units, lines in pending.iter_rows()
    ]
    if problems:
        raise InputError(problems)


def _refuse_missing_tables(name: str, coming: NextRound) -> None:
    """A sheet that was never typed leaves no pending table, only entrants with no row."""
    if len(coming.dropped_out) >= coming.event.seats:
        raise DominorankError(
            _(
                "{event} cannot be paired: round {round} has no sheet for {entrants}. Enter their"
                " results, with the incident `absent` if they did not come, or list any who left in"
                " the withdrawals table, and import again.",
                event=name,
                round=coming.number - 1,
                entrants=", ".join(coming.dropped_out),
            )
        )


def _refuse_whole_teams(name: str, coming: NextRound) -> None:
    present = coming.stored.lineups.filter(plays_in(pl.lit(coming.number)))
    crowded = present.filter(pl.len().over("unit") > 2, pl.col("unit").is_in(coming.field.playing))
    if coming.number == 1 and crowded.height:
        raise DominorankError(
            _(
                "{event} cannot be paired: more than two athletes are entered as {entrants}. In the"
                " entries table, put each pair or athlete under `entrant` and their team under"
                " `team`. Then import again.",
                event=name,
                entrants=", ".join(crowded["unit"].unique().sort()),
            )
        )


def _where(round: int | None, table: int | None) -> str:
    known = (round and _("round {round}", round=round), table and _("table {table}", table=table))
    return ", ".join(part for part in known if part) or _("a match")


def _refuse_no_next_round(name: str, coming: NextRound) -> None:
    about = coming.stored.events.row(0, named=True)
    count = len(coming.field.playing) + len(coming.field.stand_ins)
    if about["by_places"]:
        fault = _("{event} is decided by its published places: it has no next round.")
    elif coming.stored.matches["round"].null_count():
        fault = _(
            "{event} has results with no round, so its next round is unknown."
            " Give them a `round` column and import the championship again."
        )
    elif about["rounds"] and coming.number > about["rounds"]:
        fault = _(
            "{event} is finished: round {rounds} was its last."
            " To play another, raise `rounds` in the events table and import it again."
        )
    elif count < coming.event.seats:
        fault = _(
            "{event} has {count} to seat, and a table takes {seats}."
            " List the entrants in the entries table and import the championship again."
        )
    else:
        return
    figures = {"rounds": about["rounds"], "count": count, "seats": coming.event.seats}
    raise DominorankError(fault.format(event=name, **figures))
