"""How alike two people's names are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Literal

from anyascii import anyascii
from rapidfuzz.distance import DamerauLevenshtein

# From the most alike to the least.
Likeness = Literal["same_name", "accents", "alphabet", "name_order", "second_surname", "slip"]
SAME_WORDS = ("same_name", "accents")

_LETTERS_FOR_TWO_SLIPS = 14


@cache
def words(name: str) -> tuple[str, ...]:
    """A name without case, accents or punctuation; "Muñoz, Irene" is Irene Muñoz."""
    surnames, _, given = name.partition(",")
    decomposed = unicodedata.normalize("NFKD", f"{given} {surnames}".casefold())
    plain = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return tuple(re.findall(r"\w+", plain)) or (name,)


@cache
def _latin_words(name: str) -> tuple[str, ...]:
    return words(anyascii(name))


def likeness(one: str, other: str) -> Likeness | None:
    """Why the two may be one person's name, or None if they are clearly different."""
    if words(one) == words(other):
        return "same_name" if one.casefold() == other.casefold() else "accents"
    shorter, longer = sorted((_latin_words(one), _latin_words(other)), key=len)
    if shorter == longer:
        return "alphabet"
    if sorted(shorter) == sorted(longer):
        return "name_order"
    if len(shorter) > 1 and set(shorter) < set(longer):
        return "second_surname"
    # A slip may come on top of a changed order or a second surname.
    forms = [(shorter, longer), (tuple(sorted(shorter)), tuple(sorted(longer)))]
    if len(longer) > len(shorter) > 1:
        forms.append((shorter, longer[:-1]))
    return "slip" if any(_one_slip_apart(*form) for form in forms) else None


def _one_slip_apart(one: Iterable[str], other: Iterable[str]) -> bool:
    first, second = " ".join(one), " ".join(other)
    if re.sub(r"\D", "", first) != re.sub(r"\D", "", second):
        return False  # "Guest 1" and "Guest 2" are numbered on purpose.
    slips = 2 if len(first) >= _LETTERS_FOR_TWO_SLIPS else 1
    return bool(DamerauLevenshtein.distance(first, second, score_cutoff=slips) <= slips)


class NameIndex:
    """Finds the names like a given one without comparing it with them all."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for key in _keys(name):
            self._names[key].add(name)

    def like(self, name: str) -> dict[str, Likeness]:
        near = {other for key in _keys(name) for other in self._names.get(key, ())}
        return {other: why for other in sorted(near) if (why := likeness(name, other))}


def _keys(name: str) -> set[str]:
    """Alike names share the start of a word, whatever else a slip has changed."""
    return {word[:4] for word in _latin_words(name)}
