"""`dominorank qualify`."""

from typing import Annotated

import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import WhichList
from analytics.cli import options
from analytics.cli.list_options import chooses_a_list
from analytics.cli.output import print_table, tell, tell_notices
from analytics.errors import DominorankError
from analytics.language import _

app = typer.Typer()


@app.command(rich_help_panel=options.RESULTS)
@chooses_a_list
def qualify(
    which: WhichList,
    places: Annotated[
        int | None, typer.Option(min=1, help="How many qualify. Default: the rulebook's.")
    ] = None,
    per_federation: Annotated[
        int | None, typer.Option(min=1, help="The most from one federation.")
    ] = None,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show who qualifies from a ranking list, who is over the quota and who is in reserve.

    Example: `dominorank qualify --places 32 --per-federation 4`
    """
    archive = Archive(store, rules=rules, revision=revision)
    if places is None:
        settings = archive.rulebook.qualification
        places, per_federation = settings.places, per_federation or settings.per_federation
    if not places:
        raise DominorankError(_("Say how many qualify, as in --places 32."))
    table = archive.qualify(places, per_federation=per_federation, **which)
    print_table(table, output_format)
    if "tied" in table["status"]:
        tell(_("A shared place decides who goes. The federation must settle that tie."))
    tell_notices(archive.ranking_notices(**which))
