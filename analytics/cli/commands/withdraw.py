"""`dominorank withdraw`."""

from functools import partial
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.importing import undoing

app = typer.Typer()

_rows = partial(typer.Option, rich_help_panel="For a table of the register")


@app.command(rich_help_panel=options.KEEPING)
def withdraw(
    championship: Annotated[
        str, typer.Argument(help="Its id, or a table of the register, such as balances.")
    ],
    date: Annotated[
        str | None, _rows("--date", metavar="DATE", help="The rows of this date.")
    ] = None,
    athlete: Annotated[str | None, _rows(metavar="ID", help="This athlete's rows.")] = None,
    category: Annotated[str | None, _rows(help="This category's rows.")] = None,
    modality: Annotated[str | None, _rows(help="This modality's rows.")] = None,
    reason: options.Reason = None,
    rules: options.Rules = None,
    store: options.Store = None,
) -> None:
    """Take a championship, a challenge week, balances or adjustments out of every calculation.

    `revert` brings them back. With no reason, it only shows what would change.

    Example: `dominorank withdraw cup-2025 --reason "Not endorsed"`

    Example: `dominorank withdraw adjustments --date 2025-07-01 --athlete 1042 --reason "Appeal"`
    """
    make_and_tell(
        lambda: undoing.withdraw(
            championship,
            reason=reason,
            store=store,
            rules=rules,
            date=date,
            athlete=athlete,
            category=category,
            modality=modality,
        )
    )
