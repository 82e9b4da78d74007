"""`dominorank init`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.output import tell
from analytics.present.catalogue import catalogue
from analytics.publish.workspace import make_workspace, workbook_name

app = typer.Typer()


@app.command(rich_help_panel=options.KEEPING)
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The working folder to make.")],
    lang: options.Lang = "en",
) -> None:
    """Make a working folder: a blank championship workbook, a rulebook and the notebooks.

    A file that is there already is left as it is.

    Example: `dominorank init federacion --lang es`
    """
    say = catalogue(lang)
    for file in make_workspace(folder, lang):
        tell(say("blank.kept", file=str(file)))
    tell(say("blank.next", folder=str(folder), workbook=workbook_name(lang)))
