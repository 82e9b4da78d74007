"""`dominorank export`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.importing.export import export_championship
from analytics.present.file_names import slug

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def export(
    championship: options.Championship,
    out: Annotated[
        Path | None,
        typer.Option(help="A new folder, or a new .xlsx workbook. Default: CHAMPIONSHIP-export."),
    ] = None,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write a stored championship back out, as files that import to the same results.

    Example: `dominorank export worlds-2025 --out worlds-2025.xlsx`
    """
    out = out or Path(f"{slug(championship)}-export")
    export_championship(championship, out, store=store, revision=revision)
    tell(f"Wrote {championship} to {out}.")
