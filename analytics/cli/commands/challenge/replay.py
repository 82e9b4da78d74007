"""`dominorank challenge replay`."""

from pathlib import Path
from typing import Annotated, Literal

import polars as pl
import typer

from analytics.archive.series.files import SeriesFiles
from analytics.cli import options
from analytics.cli.commands.challenge import SeriesRules
from analytics.cli.output import print_table, tell, tell_warnings
from analytics.cli.read_options import reads_files
from analytics.errors import UnknownNameError
from analytics.intake.options import ReadOptions

app = typer.Typer()


@app.command()
@reads_files("sheets", "time_zone")
def replay(
    file: Annotated[Path, typer.Argument(help="A play log, or a week's folder or workbook.")],
    show: Annotated[
        Literal["plays", "hands", "totals"],
        typer.Option(help="Each play, each hand's award, or each game's totals."),
    ] = "plays",
    game: Annotated[str | None, typer.Option(help="Show only this game.")] = None,
    tiles_left: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="game, hand, seat, tiles: needed to score a lock."),
    ] = None,
    results: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="game, seat, score: the result to compare with."),
    ] = None,
    week: Annotated[
        str | None, typer.Option(help="Compare with this stored week, under its own rules.")
    ] = None,
    store: options.Store = None,
    rules: SeriesRules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
    *,
    reading: ReadOptions,
) -> None:
    """Score a play log move by move, to settle a disputed result.

    The log's columns are game, hand, move, seat, tile and arm.

    Example: `dominorank challenge replay plays.csv --results results.csv --show totals`
    """
    dispute = SeriesFiles(store, rules=rules, revision=revision).dispute(
        file, reading, tiles_left=tiles_left, results=results, week=week
    )
    replayed, totals = dispute.replay, dispute.replay.totals
    if game is not None and game not in totals["game"]:
        raise UnknownNameError("game", game, set(totals["game"]))
    wanted = pl.lit(True) if game is None else pl.col("game") == game
    if dispute.comparison is not None:
        totals = dispute.comparison.drop("round", "table")
    tell_warnings(dispute.warnings)
    tables = {"plays": replayed.plays, "hands": replayed.hands, "totals": totals}
    print_table(tables[show].filter(wanted), output_format)
    if dispute.comparison is not None:
        _tell_comparison(totals.filter(wanted))


def _tell_comparison(totals: pl.DataFrame) -> None:
    for row in totals.filter(pl.col("difference") != 0).iter_rows(named=True):
        gap = "" if row["complete"] else " The log has gaps, or stops early."
        tell(
            f"Game {row['game']!r}, seat {row['seat']}: {row['recorded']} is recorded,"
            f" but the log gives {row['total']}.{gap}"
        )
    games = totals.group_by("game", maintain_order=True).agg(
        known=pl.col("recorded").is_not_null().any(), agrees=(pl.col("difference") == 0).all()
    )
    if unknown := games.filter(~pl.col("known"))["game"].to_list():
        tell(
            f"No scores by seat are recorded for game {', '.join(map(repr, unknown))}. Call a game"
            " as the results do under game, or else like R2T1 for round 2, table 1."
        )
    if (known := games.filter("known")).height:
        tell(f"Games that agree with the record: {known['agrees'].sum()} of {known.height}.")
