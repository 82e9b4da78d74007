"""`dominorank lab`."""

from pathlib import Path

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.store.location import DEFAULT_STORE, store_path

app = typer.Typer()


@app.command(
    rich_help_panel=options.PUBLISHING,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def lab(
    context: typer.Context,
    notebooks: options.Notebooks = Path("notebooks"),
    store: options.Store = None,
) -> None:
    """Open JupyterLab on your own copy of the notebooks, which `publish` then uses.

    Any other option goes to JupyterLab.

    Example: `dominorank lab --port 8890`
    """
    from analytics.publish.lab import copy_notebooks, open_lab
    from analytics.publish.verification import DEMO_STORE

    if copied := copy_notebooks(notebooks):
        tell(f"Copied into {notebooks}: {', '.join(copied)}.")
    chosen, demo = store_path(store), Path("reports", "demo", DEMO_STORE)
    if chosen == DEFAULT_STORE and not chosen.exists() and demo.exists():
        chosen = demo
        tell("You have no store yet, so the notebooks will show the demo's invented sample.")
    elif not chosen.exists():
        tell(f"Warning: There is no store at {chosen}. Run `dominorank import` or `demo` first.")
    raise typer.Exit(open_lab(notebooks, chosen, context.args))
