"""`dominorank backup`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language import _
from analytics.store.backup import back_up

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def backup(
    file: Annotated[Path, typer.Argument(help="The new file.")], store: options.Store = None
) -> None:
    """Write a complete copy of the store, with every revision. The copy is itself a store.

    Example: `dominorank backup backups/2025-10-26.duckdb`
    """
    back_up(file, store=store)
    tell(_("Copied the store to {file}. `dominorank restore` puts it back.", file=file))
