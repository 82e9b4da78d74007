"""`dominorank athletes withhold` and `disclose`."""

from typing import Annotated

import typer

from analytics.cli import options
from analytics.cli.changes import make_and_tell
from analytics.cli.output import tell
from analytics.importing.athletes import withhold_athlete
from analytics.language import _

app = typer.Typer()

_Athlete = Annotated[str, typer.Argument(help="The athlete's id.")]


@app.command()
def withhold(athlete: _Athlete, reason: options.Reason = None, store: options.Store = None) -> None:
    """Leave an athlete's name out of everything published from now on. Their place stays.

    Example: `dominorank athletes withhold 1042`
    """
    make_and_tell(lambda: withhold_athlete(athlete, reason=reason, store=store))
    tell(_("Publish again to change the site. Earlier releases keep the name."))


@app.command()
def disclose(athlete: _Athlete, reason: options.Reason = None, store: options.Store = None) -> None:
    """Publish the name of a withheld athlete again.

    Example: `dominorank athletes disclose 1042`
    """
    make_and_tell(lambda: withhold_athlete(athlete, undo=True, reason=reason, store=store))
