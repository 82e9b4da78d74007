"""`dominorank history`."""

from typing import Annotated

import polars as pl
import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.changes import describe
from analytics.cli.output import print_lines, print_table
from analytics.errors import DominorankError
from analytics.importing.undoing import change_made_by
from analytics.language import _

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def history(
    document: Annotated[
        str | None,
        typer.Argument(
            metavar="[CHAMPIONSHIP]", help="Only this one's revisions, or those of the `register`."
        ),
    ] = None,
    changes: Annotated[
        int | None, typer.Option(metavar="REVISION", help="Show all that this revision changed.")
    ] = None,
    rules: options.Rules = None,
    store: options.Store = None,
    output_format: options.Format = "table",
) -> None:
    """List the store's revisions, with each one's time, reason and source files.

    CSV and JSON also give the files' hashes. Any calculation takes `--revision N`.

    Example: `dominorank history worlds-2025`
    """
    if changes is not None:
        if document or output_format != "table":
            raise DominorankError(
                _("--changes takes no championship and no --format. Leave them out.")
            )
        print_lines(describe(change_made_by(changes, store=store, rules=rules), in_full=True))
        return
    table = Archive(store).history(document)
    if output_format == "table":
        columns = ("revision", "time", "action", "kind", "document")
        files = pl.col("files").list
        others = pl.when(files.len() > 1).then(
            pl.format(" " + _("and {count} more", count="{}"), files.len() - 1)
        )
        table = table.select(*columns, files.first() + others.fill_null(""), "reason")
    print_table(table, output_format)
