"""The athlete that a command is about."""

from typing import Annotated, Any

import typer

from analytics.archive.athletes import AthleteQueries
from analytics.errors import DominorankError
from analytics.language import _

Athlete = Annotated[
    str, typer.Argument(help="An id, or a name or part of one that only one athlete has.")
]


def career_of(archive: AthleteQueries, athlete: str, as_of: str | None) -> dict[str, Any]:
    """The athlete's row of `athletes`, which they must have by that date."""
    career = archive.athletes(athlete, as_of=as_of)
    if career.is_empty():
        raise DominorankError(
            _(
                "'{athlete}' is in no championship that had ended by {as_of}. Give a later date.",
                athlete=athlete,
                as_of=as_of,
            )
        )
    return career.row(0, named=True)
