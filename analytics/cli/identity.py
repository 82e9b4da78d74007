"""Asking who is meant by a name that came with no id."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from analytics.cli.output import tell
from analytics.errors import DominorankError
from analytics.importing.matching import NEW, Chooser
from analytics.importing.people import Listing

Same = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=ID", help="Who a name with no id is; NAME=new for someone new."),
]


def answers(same: Sequence[str] | None) -> dict[str, str]:
    pairs = [answer.rpartition("=") for answer in same or ()]
    for name, sign, athlete in pairs:
        if not (name.strip() and athlete.strip()):
            raise DominorankError(f"--same '{name}{sign}{athlete}' needs the form NAME=ID.")
    return {name.strip(): _answer(athlete) for name, _, athlete in pairs}


def _answer(typed: str) -> str:
    return NEW if typed.strip().casefold() in (NEW, "nuevo", "nueva") else typed.strip()


def asker() -> Chooser | None:
    """A script is refused with the candidates listed; only a person is asked."""
    return _ask if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None


def _ask(one: Listing, candidates: Sequence[Listing]) -> str | None:
    tell(f"\n{one.file}, line {one.line}: '{one.name}' ({one.federation}) has no id. They may be:")
    for candidate in candidates:
        tell(f"  {candidate}")
    question = f"Type their id, '{NEW}' for someone new, or nothing if you are not sure"
    return _answer(typer.prompt(question, default="", show_default=False, err=True)) or None
