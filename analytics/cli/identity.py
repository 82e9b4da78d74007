"""Asking who is meant by a name that came with no id."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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

_NEW_WORDS = (NEW, "nuevo", "nueva")


def answers(same: Sequence[str] | None) -> dict[str, str]:
    pairs = [answer.rpartition("=") for answer in same or ()]
    for name, sign, athlete in pairs:
        if not (name.strip() and athlete.strip()):
            raise DominorankError(f"--same '{name}{sign}{athlete}' needs the form NAME=ID.")
    return {name.strip(): _answer(athlete) for name, _, athlete in pairs}


def _answer(typed: str) -> str:
    return NEW if typed.strip().casefold() in _NEW_WORDS else typed.strip()


@contextmanager
def asking() -> Iterator[Chooser | None]:
    """Only a person is asked; a script is refused, with the candidates listed.

    If the import then fails, the answers are printed as options, so that none is asked twice.
    """
    given: dict[str, str] = {}

    def choose(one: Listing, candidates: Sequence[Listing]) -> str | None:
        if answer := _ask(one, candidates):
            given[f"{one.name} ({one.federation})"] = answer
        return answer

    try:
        yield choose if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None
    except (DominorankError, KeyboardInterrupt):
        if given:
            flags = " ".join(f'--same "{name}={athlete}"' for name, athlete in given.items())
            tell(f"\nTo keep the answers that you gave, add this next time:\n  {flags}\n")
        raise


def _ask(one: Listing, candidates: Sequence[Listing]) -> str | None:
    tell(f"\n{one.file}, line {one.line}: Who is '{one.name}' ({one.federation})?")
    choices: dict[str, str | None] = {"": None, "0": NEW, NEW: NEW}
    for number, candidate in enumerate(candidates, 1):
        tell(f"  {number}  Athlete {candidate}")
        choices[str(number)] = candidate.athlete
    tell("  0  Someone new")
    if sys.platform != "win32":
        # polars has a read resume after Ctrl-C, which would then wait for Enter.
        signal.siginterrupt(signal.SIGINT, True)
    while True:
        question = f"Type 0 to {len(candidates)}, or nothing if you are not sure: "
        print(question, end="", file=sys.stderr, flush=True)
        if (typed := _answer(sys.stdin.readline())) in choices:
            return choices[typed]
