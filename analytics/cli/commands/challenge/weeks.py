"""`dominorank challenge weeks`."""

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import SeasonArgument
from analytics.cli.output import print_table

app = typer.Typer()


@app.command()
def weeks(
    season: SeasonArgument = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """List a season's weeks, and who won each.

    Example: `dominorank challenge weeks 2025`
    """
    print_table(Series(store, revision=revision).weeks(season), output_format)
