"""`dominorank withdraw`."""

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.importing import undoing

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def withdraw(
    championship: options.Championship,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Take a championship or challenge week out of every calculation. `revert` brings it back.

    With no reason, it only shows what would change.

    Example: `dominorank withdraw cup-2025 --reason "Not endorsed"`
    """
    make_and_tell(lambda: undoing.withdraw(championship, reason=reason, store=store, rules=rules))
