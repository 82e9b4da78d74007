"""Asking who is meant by a name that came with no id."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from analytics.cli.output import is_interactive, tell
from analytics.errors import DominorankError, where
from analytics.importing.matching import NEW, Chooser, Question
from analytics.language import _
from analytics.rules.people import Listing

Same = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=ID", help="Who a doubtful name is; NAME=new for someone new."),
]

_NEW_WORDS = (NEW, "nuevo", "nueva")


def answers(same: Sequence[str] | None) -> dict[str, str]:
    pairs = [answer.rpartition("=") for answer in same or ()]
    for name, sign, athlete in pairs:
        if not (name.strip() and athlete.strip()):
            raise DominorankError(
                _("--same '{answer}' needs the form NAME=ID.", answer=name + sign + athlete)
            )
    return {name.strip(): _answer(athlete) for name, _sign, athlete in pairs}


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
            given[Question(one, candidates).name] = answer
        return answer

    try:
        yield choose if is_interactive() else None
    except (DominorankError, KeyboardInterrupt):
        if given:
            flags = " ".join(f'--same "{name}={athlete}"' for name, athlete in given.items())
            tell(
                "\n"
                + _("To keep the answers that you gave, add this next time:")
                + f"\n  {flags}\n"
            )
        raise


def _ask(one: Listing, candidates: Sequence[Listing]) -> str | None:
    who = _("Who is {name}?", name=Question(one, candidates).name)
    tell(f"\n{where(one.file, [one.line])}: {who}")
    choices: dict[str, str | None] = {"": None, "0": NEW, NEW: NEW}
    for number, candidate in enumerate(candidates, 1):
        tell(f"  {number}  {candidate}")
        choices[str(number)] = candidate.athlete
    tell("  0  " + _("Someone new"))
    if sys.platform != "win32":
        # polars makes reading resume after Ctrl-C. Without this, Ctrl-C would wait for Enter.
        signal.siginterrupt(signal.SIGINT, True)
    while True:
        question = _("Type 0 to {last}, or nothing if you are not sure:", last=len(candidates))
        print(question, end=" ", file=sys.stderr, flush=True)
        if (typed := _answer(sys.stdin.readline())) in choices:
            return choices[typed]
