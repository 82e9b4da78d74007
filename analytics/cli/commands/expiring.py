"""`dominorank expiring`."""

from typing import Annotated

import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import WhichList
from analytics.cli import options
from analytics.cli.list_options import chooses_a_list
from analytics.cli.output import print_table, tell, tell_notices
from analytics.language import _

app = typer.Typer()


@app.command(rich_help_panel=options.RESULTS)
@chooses_a_list
def expiring(
    which: WhichList,
    athlete: Annotated[
        str | None, typer.Argument(help="An id or a name. Default: everyone.")
    ] = None,
    months: Annotated[int, typer.Option(min=1, help="How far to look ahead.")] = 12,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show the points that will age or expire after a list's date, if nothing more is played.

    A result that starts to count in place of an expired one shows as a negative loss.

    Example: `dominorank expiring 1271 --months 6`
    """
    archive = Archive(store, rules=rules, revision=revision)
    table = archive.expiring(athlete, months=months, **which)
    print_table(table, output_format)
    day = archive.about_ranking(**which)["as_of"].item()
    tell(_("This looks {months} months ahead from the list of {date}.", months=months, date=day))
    tell_notices(archive.ranking_notices(**which))
