"""`dominorank athletes duplicates`."""

import typer

from analytics.archive.history import KeepingQueries
from analytics.cli import options
from analytics.cli.output import print_table, tell

app = typer.Typer()


@app.command()
def duplicates(
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """List pairs of ids that may be one person, the likeliest first.

    Example: `dominorank athletes duplicates --format csv`
    """
    table = KeepingQueries(store, revision=revision).duplicates()
    print_table(table, output_format)
    tell(
        "Check each pair. `dominorank athletes merge KEEP DUPLICATE` joins two."
        if table.height
        else "No two athletes look like one person."
    )
