"""Options that the commands which publish share."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from analytics.archive.pinned import as_date

Day = Annotated[
    str | None,
    typer.Option("--date", metavar="DATE", help="The date to publish under. Default: today."),
]
Notebooks = Annotated[Path, typer.Option(metavar="DIR", help="The folder of your own notebooks.")]


def day_of(given: str | None) -> date:
    return as_date(given) if given else date.today()
