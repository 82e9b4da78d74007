"""`dominorank challenge players`."""

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import SeasonArgument
from analytics.cli.output import print_table

app = typer.Typer()


@app.command()
def players(
    season: SeasonArgument = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show each player's statistics for a season.

    Example: `dominorank challenge players 2025 --format csv`
    """
    print_table(Series(store, revision=revision).players(season), output_format)
