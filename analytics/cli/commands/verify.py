"""`dominorank verify`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.exit_status import FAULT
from analytics.cli.output import tell
from analytics.language import _

app = typer.Typer()


@app.command("verify", rich_help_panel=options.PUBLISHING)
def verify_release(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="One release, or the folder that holds them all.")
    ],
    store: options.Store = None,
) -> None:
    """Check that the published files are intact, and that the store still yields their figures.

    Example: `dominorank verify reports`
    """
    from analytics.publish.verification import verify

    verdicts = verify(folder, store)
    for verdict in verdicts:
        tell(verdict.summary)
        for line in (*verdict.faults, *(_("Note: {text}", text=note) for note in verdict.notes)):
            tell(f"  {line}")
    if any(verdict.faults for verdict in verdicts):
        raise typer.Exit(FAULT)
