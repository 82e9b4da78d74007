"""`dominorank demo`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.cli.publishing import day_of
from analytics.language import _

app = typer.Typer()


@app.command("demo", rich_help_panel=options.PUBLISHING)
def run_demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write it.")] = Path(
        "reports", "demo"
    ),
    lang: options.Lang = "en",
    day: options.Day = None,
) -> None:
    """Import the invented sample into a store of its own, and publish it.

    Example: `dominorank demo --lang es`
    """
    from analytics.cli.progress import shown_progress
    from analytics.publish.demo import demo
    from analytics.publish.progress import Progress

    with shown_progress() as shown:
        index = demo(out, lang, day_of(day), Progress(shown))
    tell(_("The demo is ready. Open {page}", page=index.absolute()))
