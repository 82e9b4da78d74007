"""`dominorank export`."""

from pathlib import Path

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.importing.export import export_championship
from analytics.language import _
from analytics.reporting.file_names import file_names

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def export(
    championship: options.Championship,
    out: options.Export = None,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write a stored championship back out, as files that import to the same results.

    `export register` writes the balances, adjustments and other tables of no championship.

    Example: `dominorank export worlds-2025 --out worlds-2025.xlsx`
    """
    out = out or Path(f"{file_names([championship])[championship]}-export")
    export_championship(championship, out, store=store, revision=revision)
    tell(_("Wrote {name} to {out}.", name=championship, out=out))
