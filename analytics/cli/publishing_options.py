"""What the commands that publish share."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analytics.archive.pinned import as_date
from analytics.cli.output import tell
from analytics.present.catalogue import catalogue

if TYPE_CHECKING:
    from analytics.publish.release import Published

Day = Annotated[
    str | None,
    typer.Option("--date", metavar="DATE", help="The date to publish under. Default: today."),
]
Override = Annotated[
    str | None,
    typer.Option(
        metavar="REASON",
        help="Why it may be final despite blocking audit findings or the example points table.",
    ),
]
Notebooks = Annotated[Path, typer.Option(metavar="DIR", help="The folder of your own notebooks.")]


def day_of(given: str | None) -> date:
    return as_date(given) if given else date.today()


def tell_published(published: "Published") -> None:
    say, number, status = catalogue(), published.number, published.status
    if published.is_new:
        tell(f"Release {number} is published as {status}.")
    else:
        tell(f"Nothing has changed since release {number} ({status}), so there is no new release.")
    for hold in published.holds:
        cure = say.phrases.get(f"release.cure.{hold}", "")
        tell(f"  {say(f'release.hold.{hold}')} {cure}".rstrip())
    tell(f"Open {published.folder / 'index.html'}")
