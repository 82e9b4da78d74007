"""`dominorank strength`."""

from typing import Annotated, Literal

import typer

from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell_notices
from analytics.language.catalogue import catalogue

app = typer.Typer()


@app.command(rich_help_panel=options.STUDIES)
def strength(
    show: Annotated[
        Literal["athletes", "check"],
        typer.Option(help="Each athlete's strength, or the spread and the held-out check."),
    ] = "athletes",
    store: options.Store = None,
    revision: options.Revision = None,
    lang: options.Lang = "en",
    output_format: options.Format = "table",
) -> None:
    """Estimate athletes' strength, and how well it predicts a match.

    This is not a ranking: it serves `simulate`, and never enters a release.

    Example: `dominorank strength --show check`
    """
    say = catalogue(lang)
    archive = Archive(store, revision=revision)
    print_table(archive.strength_check() if show == "check" else archive.strength(), output_format)
    tell_notices(archive.strength_notices(), say.lang)
