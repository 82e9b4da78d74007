"""`dominorank challenge seat`."""

import typer

from analytics.archive.series import Series
from analytics.cli import options
from analytics.cli.commands.challenge import WeekArgument
from analytics.cli.output import print_table, tell, tell_notices
from analytics.errors import DominorankError
from analytics.facts.challenge import INCIDENTS
from analytics.language.catalogue import catalogue

app = typer.Typer()


@app.command()
def seat(
    week: WeekArgument = None,
    out: options.ScoreSheet = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Seat a week's next round: the first from the sign-ups, later ones from those who advance.

    It stores nothing. Keep the file in the week's folder, under a name that starts with "results".

    Example: `dominorank challenge seat dcs-2026-01 --out dcs-2026-01/results-round-2.xlsx`
    """
    series = Series(store, revision=revision)
    seats, notices = series.seating(week), series.seating_notices(week)
    if seats.is_empty():
        raise DominorankError(catalogue().notice(notices[0]))
    tell_notices(notices)
    if out:
        from analytics.render.score_sheet import write_score_sheet

        write_score_sheet(seats, out, incidents=INCIDENTS)
        tell(f"Wrote round {seats['round'][0]} to {out}. Add the scores, then import the week.")
    print_table(seats.drop("score", "draw"), output_format)
