"""`dominorank restore`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language import _
from analytics.store import backup
from analytics.store.location import store_path
from analytics.store.store import Store

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `dominorank backup` wrote.")],
    store: options.Store = None,
) -> None:
    """Make a backup the store again. The store that it replaces is kept under another name.

    Example: `dominorank restore backups/2025-10-26.duckdb`
    """
    replaced = backup.restore(file, store=store)
    revision = Store(store_path(store)).revision()
    tell(_("Restored {file}. The store is at revision {revision}.", file=file, revision=revision))
    if replaced:
        tell(_("The store that it replaces is now {file}.", file=replaced))
