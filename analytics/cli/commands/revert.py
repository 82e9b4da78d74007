"""`dominorank revert`."""

from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.importing import undoing

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def revert(
    revision: Annotated[int, typer.Argument(help="As `dominorank history` lists it.")],
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Undo a revision by adding a new one. With no reason, it only shows what would change.

    Example: `dominorank revert 7 --reason "The wrong file was imported"`
    """
    make_and_tell(lambda: undoing.revert(revision, reason=reason, store=store, rules=rules))
