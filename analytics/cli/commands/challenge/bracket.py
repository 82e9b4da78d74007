"""`dominorank challenge bracket`."""

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import WeekArgument
from analytics.cli.output import print_table, tell_notices

app = typer.Typer()


@app.command()
def bracket(
    week: WeekArgument = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show every table of a week, with the scores and who went through.

    Example: `dominorank challenge bracket dcs-2025-01`
    """
    series = Series(store, revision=revision)
    tell_notices(series.week_notices(week))
    print_table(series.bracket(week), output_format)
