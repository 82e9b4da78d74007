"""How alike two people's names are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from typing import Literal

from anyascii import anyascii
from rapidfuzz.distance import DamerauLevenshtein

# From the most alike to the least.
Likeness = Literal[
    "same_name",
    "accents",
    "garbled",
    "alphabet",
    "name_order",
    "second_surname",
    "slip",
    "initials",
]
SAME_WORDS = ("same_name", "accents")
PARTICLES = frozenset({"de", "del", "la", "las", "los", "da", "dos", "van", "von"})

_LETTERS_FOR_TWO_SLIPS = 14
# What a program writes for a letter that it cannot read, or what is left of such a letter.
_LOST_LETTERS = re.compile(r"(?:[?\ufffd]|(?:Ã(?![OE])|√|├)[^\x00-\x7f]?)+")

Words = tuple[str, ...]


@cache
def words(name: str) -> Words:
    """A name without case, accents or punctuation; "Muñoz, Irene" is Irene Muñoz."""
    return tuple(re.findall(r"\w+", _plain(name))) or (name,)


def _plain(name: str) -> str:
    surnames, _, given = name.partition(",")
    decomposed = unicodedata.normalize("NFKD", f"{given} {surnames}".casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


@cache
def _mended(name: str) -> str:
    """The name before a wrong encoding garbled it, as far as that can be told."""
    if name.isascii():
        return name
    import ftfy

    return ftfy.fix_encoding(name)


@cache
def latin_words(name: str) -> Words:
    return words(anyascii(_mended(name)))


@cache
def _with_gaps(name: str) -> re.Pattern[str] | None:
    """A pattern for a name that has lost letters, like "Iv?n"."""
    known = _LOST_LETTERS.split(_mended(name))
    if len(known) == 1 or sum(map(str.isalpha, "".join(known))) < 4:
        return None
    return re.compile(" ".join(words("_".join(known))).replace("_", r"\w{1,3}"))


def likeness(one: str, other: str) -> Likeness | None:
    """Why the two may be one person's name, or None if they are clearly different.

    >>> likeness("Celia Montaner", "C. Montaner"), likeness("C. Montaner", "D. Montaner")
    ('initials', None)
    """
    if words(one) == words(other):
        return "same_name" if one.casefold() == other.casefold() else "accents"
    if _fills_gaps(one, other) or _fills_gaps(other, one):
        return "garbled"
    shorter, longer = sorted((latin_words(one), latin_words(other)), key=len)
    if shorter == longer:
        return "alphabet" if (_mended(one), _mended(other)) == (one, other) else "garbled"
    if sorted(shorter) == sorted(longer):
        return "name_order"
    if len(set(shorter) - PARTICLES) > 1 and set(shorter) < set(longer):
        return "second_surname"
    # A slip may come on top of a changed order or a second surname.
    forms = [(shorter, longer), (tuple(sorted(shorter)), tuple(sorted(longer)))]
    if len(longer) > len(shorter) > 1:
        forms.append((shorter, longer[:-1]))
    if any(_one_slip_apart(*form) for form in forms):
        return "slip"
    shortened = {word for name in (one, other) for word in _abbreviations(name)}
    return "initials" if shortened and _abbreviates(shorter, longer, shortened) else None


def _fills_gaps(damaged: str, whole: str) -> bool:
    pattern = _with_gaps(damaged)
    return bool(pattern and pattern.fullmatch(" ".join(latin_words(whole))))


def _one_slip_apart(one: Words, other: Words) -> bool:
    first, second = " ".join(one), " ".join(other)
    slips = 2 if len(first) >= _LETTERS_FOR_TWO_SLIPS else 1
    if DamerauLevenshtein.distance(first, second, score_cutoff=slips) > slips:
        return False
    # "Guest 1" and "Guest 2", or "J. Gil" and "M. Gil", differ on purpose.
    initials = [{word for word in name if len(word) == 1} for name in (one, other)]
    return _digits(first) == _digits(second) and (not all(initials) or initials[0] == initials[1])


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


@cache
def _abbreviations(name: str) -> frozenset[str]:
    """Its initials, and its short words that end in a point, like "Fco."."""
    found = re.findall(r"\b[a-z]\b|\b[a-z]{2,4}(?=\.)", anyascii(_mended(name)).lower())
    return frozenset(found)


def _abbreviates(shorter: Words, longer: Words, shortened: set[str]) -> bool:
    """Whether they are one name with some words cut short. One word at least must be whole."""
    few, many = ([word for word in name if word not in PARTICLES] for name in (shorter, longer))
    if len(few) < 2 or not any(_is_spelt_like(a, b) for a in set(few) - shortened for b in many):
        return False

    def fits(short: str, word: str) -> bool:
        is_cut = short in shortened and re.match(".*".join(short), word)
        return bool(is_cut) or _is_spelt_like(short, word)

    left = list(many)
    for word in sorted(few, key=lambda word: word not in many):
        fitting = [word] if word in left else [w for w in left if fits(word, w) or fits(w, word)]
        if not fitting:
            return False
        left.remove(fitting[0])
    # The longer name may have further parts, but "J. Gil" is not Luis Gil Jara.
    return many[0] not in left or many[0] in few


def _is_spelt_like(one: str, other: str) -> bool:
    return one == other or (max(len(one), len(other)) > 4 and _one_slip_apart((one,), (other,)))


class NameIndex:
    """Finds the names like a given one without comparing it with them all."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_key: dict[Words, set[str]] = defaultdict(set)
        self._names: set[str] = set()
        self._damaged: set[str] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if name not in self._names:
            self._names.add(name)
            for key in _keys(name):
                self._by_key[key].add(name)
            if _with_gaps(name):
                self._damaged.add(name)

    def near(self, name: str) -> list[str]:
        """The few names that are worth comparing with this one."""
        near = self._damaged.union(*(self._by_key.get(key, ()) for key in _keys(name)))
        if _with_gaps(name):
            near |= {other for other in self._names if _fills_gaps(name, other)}
        return sorted(near)

    def like(self, name: str) -> dict[str, Likeness]:
        return {other: why for other in self.near(name) if (why := likeness(name, other))}


@cache
def _keys(name: str) -> frozenset[Words]:
    """Alike names share one end of a word, together with one end of another word."""
    parts = [word for word in latin_words(name) if word not in PARTICLES][:6]
    whole = "".join(latin_words(name))
    keys = {(whole[:8],), (whole[-8:],)} if len(parts) > 1 else {(whole[:3],), (whole[-3:],)}
    pairs = {
        key
        for word, other in permutations(parts, 2)
        if len(word) > 1
        for key in ((word[:4], other[0]), (word[-4:], other[0]), (word[:4], other[-3:]))
    }
    return frozenset((_digits(whole), *key) for key in keys | pairs)
