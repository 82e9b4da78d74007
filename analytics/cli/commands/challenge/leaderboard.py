"""`dominorank challenge leaderboard`."""

from typing import Annotated, Literal

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import SeasonArgument, SeriesRules
from analytics.cli.output import print_table, tell_notices

app = typer.Typer()


@app.command()
def leaderboard(
    season: SeasonArgument = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="As it stood on this date.")
    ] = None,
    show: Annotated[
        Literal["totals", "weeks"],
        typer.Option(help="Each player's total, or what each week gave them."),
    ] = "totals",
    rules: SeriesRules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show a season's leaderboard.

    Example: `dominorank challenge leaderboard 2025 --as-of 2025-09-20`
    """
    series = Series(store, rules=rules, revision=revision)
    tell_notices(series.leaderboard_notices(season, as_of=as_of))
    view = series.points if show == "weeks" else series.leaderboard
    print_table(view(season, as_of=as_of), output_format)
