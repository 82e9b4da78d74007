"""Commands that make a working folder, and open it in a browser."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language import _, current_language
from analytics.language.catalogue import catalogue
from analytics.shipped import DEFAULT_STORE, store_path


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The working folder to make.")],
    example: Annotated[
        bool, typer.Option("--example", help="Add the walk-through's invented spreadsheet.")
    ] = False,
) -> None:
    """Make a working folder: a blank championship workbook, a rulebook, examples and notebooks.

    A file that is there already is left as it is.

    Example: `dominorank init federacion --lang es`
    """
    from analytics.desk.launchers import write_launchers
    from analytics.publish.workspace import EXAMPLE, make_workspace, workbook_name

    lang = current_language()
    say = catalogue(lang)
    for file in make_workspace(folder, lang, example=example) + write_launchers(folder, lang):
        tell(say("{file} was there already, and is left as it is.", file=str(file)))
    if example:
        ready = say(
            "{folder} is ready. {workbook} holds invented results. Run this in that folder:\n"
            "  dominorank check {workbook}",
            folder=str(folder.resolve()),
            workbook=EXAMPLE,
        )
    else:
        ready = say(
            "{folder} is ready. Fill in {workbook}, then run these in that folder:\n"
            "  dominorank check {workbook}\n  dominorank import {workbook}",
            folder=str(folder.resolve()),
            workbook=workbook_name(lang),
        )
    tell(ready)
    tell(say("To work without commands, double-click “Open the desk” in that folder."))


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


def desk(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help="Default: the first free from 8866."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    store: options.Store = None,
) -> None:
    """Load, check and publish in a browser, with no further command.

    Only this computer can reach the desk, and only at the address that is printed.

    Example: `dominorank desk --lang es`
    """
    from analytics.desk.server import serve

    def tell_address(address: str) -> None:
        tell(_("The desk is open at this address. Leave this window open while you work."))
        print(address, flush=True)

    serve(store_path(store), port, browser=not no_browser, tell=tell_address)
