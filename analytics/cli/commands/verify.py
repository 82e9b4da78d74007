"""`dominorank verify`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.exit_status import FAULT
from analytics.cli.output import tell

app = typer.Typer()


@app.command("verify", rich_help_panel=options.PUBLISHING)
def verify_release(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="One release, or the folder that holds them all.")
    ],
    store: options.Store = None,
) -> None:
    """Check that a release's files are intact, and that the store still yields its figures.

    Example: `dominorank verify reports/releases/1`
    """
    from analytics.publish.verification import verify

    verdicts = verify(folder, store)
    for verdict in verdicts:
        manifest = verdict.release.manifest
        passed = (
            f"is intact: all {len(manifest.files)} files are as published, and store revision"
            f" {manifest.store_revision} yields its figures."
        )
        outcome = "FAILS the check:" if verdict.faults else passed
        tell(f"Release {manifest.number} ({manifest.subject}, {manifest.lang}) {outcome}")
        for line in (*verdict.faults, *(f"Note: {note}" for note in verdict.notes)):
            tell(f"  {line}")
    if any(verdict.faults for verdict in verdicts):
        raise typer.Exit(FAULT)
