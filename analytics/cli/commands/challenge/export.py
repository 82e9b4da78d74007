"""`dominorank challenge export`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.archive.series.export import SeriesExport
from analytics.cli import options
from analytics.cli.commands.challenge import WeekArgument
from analytics.cli.output import tell
from analytics.errors import DominorankError
from analytics.reporting.file_names import file_names

app = typer.Typer()


@app.command()
def export(
    week: WeekArgument = None,
    out: options.Export = None,
    roster: Annotated[
        bool, typer.Option("--roster", help="Write the members, bans and gifts instead.")
    ] = False,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write a stored week back out, as files that import to the same results.

    Example: `dominorank challenge export dcs-2025-01 --out dcs-2025-01.xlsx`
    """
    if week and roster:
        raise DominorankError("Name a week or give --roster, not both.")
    series = SeriesExport(store, revision=revision)
    name = "roster" if roster else week or "week"
    out = out or Path(f"{file_names([name])[name]}-export")
    if roster:
        series.write_roster(out)
    else:
        series.write_week(week, out)
    tell(f"Wrote {out}.")
