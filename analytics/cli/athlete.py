"""The athlete that a command is about."""

from datetime import date
from typing import Annotated, Any

import typer

from analytics.archive.archive import Archive
from analytics.archive.revision import Day
from analytics.errors import DominorankError
from analytics.language import _

Athlete = Annotated[
    str, typer.Argument(help="An id, or a name or part of one that only one athlete has.")
]


def career_of(archive: Archive, athlete: str, as_of: Day) -> dict[str, Any]:
    """The athlete's row of `athletes`, which they must have by that date."""
    career = archive.athletes(athlete, as_of=as_of)
    if career.is_empty() and archive.athletes(athlete, as_of=date.max).is_empty():
        raise DominorankError(
            _("'{athlete}' is a stand-in, who earns no points and has no record.", athlete=athlete)
        )
    if career.is_empty():
        raise DominorankError(
            _(
                "'{athlete}' is in no championship that had ended by {as_of}. Give a later date.",
                athlete=athlete,
                as_of=archive.about_ranking(as_of=as_of)["as_of"].item(),
            )
        )
    return career.row(0, named=True)
