"""`dominorank federations`."""

import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell_notices

app = typer.Typer()


@app.command(rich_help_panel=options.RESULTS)
def federations(
    championship: options.Championship,
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show a championship's medal table, with each federation's athletes and points.

    Example: `dominorank federations worlds-2025 --format csv`
    """
    archive = Archive(store, rules=rules, revision=revision)
    print_table(archive.federations(championship), output_format)
    tell_notices(archive.federations_notices(championship))
