"""`dominorank desk`."""

from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language import _
from analytics.store.location import store_path

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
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
