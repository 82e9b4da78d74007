"""`dominorank lab`."""

from pathlib import Path

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language import _, current_language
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
    """Open JupyterLab at the tour, with your own copy of the notebooks, which `publish` uses.

    Any other option goes to JupyterLab.

    Example: `dominorank lab --port 8890`
    """
    from analytics.publish.lab import open_lab
    from analytics.publish.verification import DEMO_STORE
    from analytics.publish.workspace import copy_notebooks

    if copied := copy_notebooks(notebooks, current_language()):
        tell(_("Copied into {folder}: {names}.", folder=notebooks, names=", ".join(copied)))
    chosen, demo = store_path(store), Path("reports", "demo", DEMO_STORE)
    if chosen == DEFAULT_STORE and not chosen.exists() and demo.exists():
        chosen = demo
        tell(_("You have no store yet, so the notebooks will show the demo's invented sample."))
    elif not chosen.exists():
        tell(
            _(
                "There is no store at {store}, so only the tour and the cookbook will run, on"
                " an invented sample. For the others, run `dominorank import` or `demo` first.",
                store=chosen,
            )
        )
    tell(_("JupyterLab is opening in your browser, at the tour. Press Ctrl-C here to stop it."))
    raise typer.Exit(open_lab(notebooks, chosen, context.args))
