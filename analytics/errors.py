"""Errors that a user can put right. The command line prints them without a traceback."""

import errno
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import currentframe
from itertools import takewhile
from typing import TypeVar

from analytics.language import N_, _, pgettext

_Result = TypeVar("_Result")

_NAMED_LINES = 20
# The system's own words are English.
_FILE_FAULTS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EEXIST: N_("File exists"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
}


class DominorankError(Exception):
    """Something that the user can put right; the message says how."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows."""
        return [str(self)]


def where(file: str, lines: Sequence[int]) -> str:
    """A file and its lines in words. A long list would push the cure out of sight."""
    named = (_("line {number}", number=line) for line in lines[:_NAMED_LINES])
    words = ", ".join(filter(None, [file, *named]))
    return _("{lines} and others", lines=words) if len(lines) > _NAMED_LINES else words


@dataclass(frozen=True)
class Problem:
    """One thing wrong or doubtful in a user's file, and what to do about it."""

    fault: str
    cure: str
    file: str = ""
    lines: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ": ".join(
            filter(None, (where(self.file, self.lines), f"{self.fault} {self.cure}".strip()))
        )


class InputError(DominorankError):
    """Every problem found in the user's files, in file and line order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(dict.fromkeys(problems), key=lambda p: (p.file, p.lines))
        super().__init__("\n".join(map(str, self.problems)))


def warn_of(doubts: Iterable[Problem]) -> None:
    """Passes doubts about a file to the caller of a public function, as Python warnings."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _line in traceback.walk_stack(currentframe())
    )
    ours = len(list(takewhile(lambda name: name.startswith("analytics."), modules)))
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=ours + 1)


def file_fault(error: OSError) -> str:
    return _(
        "{file}: {fault}. Check its name, that no other program has it open,"
        " and that the disk has room.",
        # If a move failed, name its target: the user has never seen the draft.
        file=error.filename2 or error.filename or _("A file"),
        fault=_(_FILE_FAULTS.get(error.errno or 0) or error.strerror or repr(error)),
    )


def all_or_problems(steps: Iterable[Callable[[], _Result]]) -> list[_Result]:
    """Runs every step, even after one has failed, so that a user hears of all problems at once."""
    results, problems = [], []
    for step in steps:
        try:
            results.append(step())
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return results


def suggestion(word: str, known: Iterable[str], most_listed: int = 12) -> str:
    """A sentence that offers the nearest known word, or else lists the known ones."""
    words = sorted(known)
    spelt = {one.casefold(): one for one in words}
    if nearest := get_close_matches(word.casefold(), spelt, n=1):
        return _("Did you mean {name}?", name=f"'{spelt[nearest[0]]}'")
    if not words:
        return ""
    more = ", …" if len(words) > most_listed else "."
    return _("Choose from: {choices}", choices=", ".join(words[:most_listed]) + more)


class UnknownNameError(DominorankError):
    """A championship, event, athlete or the like that is not there."""

    def __init__(self, noun: str, name: str, known: Iterable[str]) -> None:
        cure = suggestion(name, known) or _("None is stored yet: run `dominorank import` first.")
        fault = _("There is no {noun} '{name}'.", noun=pgettext("unknown name", noun), name=name)
        super().__init__(f"{fault} {cure}")
