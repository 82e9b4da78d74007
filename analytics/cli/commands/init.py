"""`dominorank init`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.language.catalogue import catalogue

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The working folder to make.")],
    lang: options.Lang = "en",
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

    say = catalogue(lang)
    for file in make_workspace(folder, lang, example=example) + write_launchers(folder, lang):
        tell(say("{file} was there already, and is left as it is.", file=str(file)))
    if example:
        ready = say(
            "{folder} is ready. {workbook} holds invented results. Run this in that folder:\n"
            "  dominorank check {workbook}",
            folder=str(folder),
            workbook=EXAMPLE,
        )
    else:
        ready = say(
            "{folder} is ready. Fill in {workbook}, then run these in that folder:\n"
            "  dominorank check {workbook}\n  dominorank import {workbook}",
            folder=str(folder),
            workbook=workbook_name(lang),
        )
    tell(ready)
    tell(say("To work without commands, double-click “Open the desk” in that folder."))
