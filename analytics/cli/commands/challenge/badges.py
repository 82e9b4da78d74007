"""`dominorank challenge badges`."""

from typing import Annotated, Literal

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import SeasonArgument
from analytics.cli.output import print_table, tell_notices

app = typer.Typer()


@app.command()
def badges(
    season: SeasonArgument = None,
    show: Annotated[
        Literal["badges", "gifts"], typer.Option(help="Each badge, or each gift of one.")
    ] = "badges",
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show who won each Elite Six badge of a season, and who holds it now.

    Example: `dominorank challenge badges 2025 --show gifts`
    """
    series = Series(store, revision=revision)
    tell_notices(series.badges_notices(season))
    print_table(series.gifts(season) if show == "gifts" else series.badges(season), output_format)
