"""`dominorank challenge places`."""

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import WeekArgument
from analytics.cli.output import print_table, tell_notices

app = typer.Typer()


@app.command()
def places(
    week: WeekArgument = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show a week's final places.

    Example: `dominorank challenge places dcs-2025-01 --format csv`
    """
    series = Series(store, revision=revision)
    tell_notices(series.week_notices(week))
    print_table(series.places(week).drop("sharing"), output_format)
