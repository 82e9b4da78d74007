"""Saying which of a user's own notebooks are about to be published, and asking first."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from analytics.cli.output import confirmed, tell
from analytics.errors import DominorankError
from analytics.language import _

Yes = Annotated[
    bool, typer.Option("--yes", help="Publish your added or edited notebooks without asking.")
]


def confirm_own_notebooks(folder: Path, releases: Collection[str], *, yes: bool = False) -> None:
    """Only a person at a terminal is asked. A script is told, and goes on."""
    from analytics.publish.notebooks import own_notebooks

    added, edited = own_notebooks(releases, folder)
    if not added and not edited:
        return
    tell(_("These notebooks of yours change what is published:"))
    for file in added:
        tell("  " + _("{file} (added)", file=file))
    for file in edited:
        tell("  " + _("{file} (edited)", file=file))
    tell(_("To leave one out, begin its file's name with _."))
    if yes or not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return
    if not confirmed(_("Publish with them?")):
        raise DominorankError(_("Nothing was published."))
