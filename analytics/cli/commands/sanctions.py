"""`dominorank sanctions`."""

import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell
from analytics.language import _

app = typer.Typer()


@app.command(rich_help_panel=options.COMMITTEE)
def sanctions(
    as_of: options.AsOf = None,
    store: options.Store = None,
    rules: options.Rules = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Show each athlete's count of cards in the year. It gives ids, so do not publish it.

    Example: `dominorank sanctions --as-of 2025-12-31 --format csv`
    """
    archive = Archive(store, rules=rules, revision=revision)
    counts = archive.sanctions(as_of=as_of)
    if counts.is_empty():
        tell(_("No card counts in that year, up to that date."))
    print_table(counts, output_format)
    for row in archive.suspensions(as_of=as_of).iter_rows(named=True):
        tell(_("Note: Athlete {athlete} is suspended from {start} to {end}.", **row))
