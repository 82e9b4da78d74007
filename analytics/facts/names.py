"""How alike two people's names are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations, permutations, product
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
# In this order, they give one spelling to all that sounds alike in Spanish.
_SOUNDS = (
    ("ph", "f"),
    ("[cs]h", "X"),
    ("h", ""),
    ("z|c(?=[eiy])", "s"),
    ("qu?|c", "k"),
    ("g(?=[eiy])|^x", "j"),
    ("gu(?=[ei])", "g"),
    ("w|gu", "u"),
    ("v", "b"),
    ("ll|y", "i"),
    ("m(?=[bp]|$)", "n"),
    (r"(\D)\1+", r"\1"),
)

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


def _latin(name: str) -> str:
    """In plain letters. A raised letter ends an abbreviation, so "M.ª" is "Ma."."""
    return anyascii(re.sub(r"\.?([ªº])", r"\1.", _mended(name).replace("°", "º")))


@cache
def latin_words(name: str) -> Words:
    return words(_latin(name))


@cache
def _sound(word: str) -> str:
    """One spelling for words that sound alike. An initial has no sure sound, so it is kept."""
    for spelling, sound in _SOUNDS if len(word) > 1 else ():
        word = re.sub(spelling, sound, word) or word
    return word


def _sounds(name: Words) -> Words:
    return tuple(map(_sound, name))


@cache
def _run_together(name: Words) -> dict[str, Words]:
    """Each run of its words, by how it sounds as one word."""
    runs = (name[a:b] for a, b in combinations(range(len(name[:8]) + 1), 2) if b - a > 1)
    return {_sound("".join(run)): run for run in runs}


def _parted(name: Words, model: Words) -> Words:
    """With "delacruz" as three words, if `model` has them so."""
    runs = _run_together(model)
    return tuple(part for word in name for part in runs.get(_sound(word), (word,)))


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
    shorter, longer = sorted((_parted(shorter, longer), _parted(longer, shorter)), key=len)
    if shorter != longer and sorted(shorter) == sorted(longer):
        return "name_order"
    if _is_part(shorter, longer):
        return "second_surname"
    heard = _sounds(shorter), _sounds(longer)
    if _is_part(*heard) or _has_slip(shorter, longer, most=2) or _has_slip(*heard, most=1):
        return "slip"
    marked = _abbreviations(one) | _abbreviations(other)
    return "initials" if _abbreviates(shorter, longer, marked) else None


def _is_part(shorter: Words, longer: Words) -> bool:
    return len(set(shorter) - PARTICLES) > 1 and set(shorter) < set(longer)


def _has_slip(shorter: Words, longer: Words, *, most: int) -> bool:
    """Whether they differ by typing mistakes, perhaps also by order or by a second surname."""
    forms = [(shorter, longer), (tuple(sorted(shorter)), tuple(sorted(longer)))]
    if len(longer) > len(shorter) > 1:
        forms.append((shorter, longer[:-1]))
    return any(_one_slip_apart(*form, most) for form in forms)


def _fills_gaps(damaged: str, whole: str) -> bool:
    pattern = _with_gaps(damaged)
    return bool(pattern and pattern.fullmatch(" ".join(latin_words(whole))))


def _one_slip_apart(one: Words, other: Words, most: int = 1) -> bool:
    first, second = " ".join(one), " ".join(other)
    slips = most if len(first) >= _LETTERS_FOR_TWO_SLIPS else 1
    if DamerauLevenshtein.distance(first, second, score_cutoff=slips) > slips:
        return False
    # "Guest 1" and "Guest 2", or "J. Gil" and "M. Gil", differ on purpose.
    initials = [{word for word in name if len(word) == 1} for name in (one, other)]
    return _digits(first) == _digits(second) and (not all(initials) or initials[0] == initials[1])


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


@cache
def _abbreviations(name: str) -> frozenset[str]:
    """Its initials, and its words that end in a point, like "Fco."."""
    return frozenset(re.findall(r"\b[a-z]\b|\b[a-z]{2,7}(?=\.)", _latin(name).lower()))


def _is_cut_from(short: str, word: str, marked: frozenset[str]) -> bool:
    """Whether `short` abbreviates `word`. Unless it is `marked`, it must be like "Rguez".

    That keeps the first and last letters and has one syllable at most: Ana is not Adriana.
    """
    letters = iter(word)
    if len(short) >= len(word) or short[0] != word[0] or not all(a in letters for a in short):
        return False
    keeps_ends = short[-1] == word[-1] and len(short) + 2 < len(word) and short.isalpha()
    return short in marked or (keeps_ends and len(re.findall("[aeiou]+", short)) < 2)


def _abbreviates(shorter: Words, longer: Words, marked: frozenset[str]) -> bool:
    """Whether they are one name with some words cut short. Initials alone are too little."""
    few, many = ([word for word in name if word not in PARTICLES] for name in (shorter, longer))

    def is_cut(a: str, b: str) -> bool:
        return _is_cut_from(a, b, marked) or _is_cut_from(b, a, marked)

    def fits(a: str, b: str) -> bool:
        return is_cut(a, b) or _is_spelt_like(a, b)

    pairs = list(product(few, many))
    if len(few) < 2 or not (marked or any(is_cut(a, b) for a, b in pairs)):
        return False
    if not any(
        fits(a, b) for a, b in pairs if min(len(a), len(b)) > 2 or (a == b and a not in marked)
    ):
        return False
    left = list(many)
    for word in sorted(few, key=lambda word: word not in many):
        fitting = [word] if word in left else [w for w in left if fits(word, w)]
        if not fitting:
            return False
        left.remove(fitting[0])
    # The longer name may have further parts, but "J. Gil" is not Luis Gil Jara.
    return many[0] not in left or many[0] in few


def _is_spelt_like(one: str, other: str) -> bool:
    forms = ((one, other), (_sound(one), _sound(other)))
    is_long = max(len(one), len(other)) > 4
    return any(a == b or (is_long and _one_slip_apart((a,), (b,))) for a, b in forms)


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
    """Alike names share a key. Most keys are one end of a word with one end of another word."""
    spelt = latin_words(name)
    parts = [{word, _sound(word)} for word in spelt if word not in PARTICLES][:6]
    whole, end = "".join(spelt), 8 if len(parts) > 1 else 3
    keys = {(whole[:end],), (whole[-end:],), (_sound(whole),)}
    pairs = {
        key
        for forms in permutations(parts, 2)
        for word, other in product(*forms)
        if len(word) > 1
        for key in (
            (word[:4], other[0]),
            (word[-3:], other[0]),
            (word[:4], other[-3:]),
            (word[0] + word[-1], other[0] + other[-1]),  # All that two contractions must keep.
        )
    }
    digits = _digits(whole)
    return frozenset((digits, *key) for key in keys | pairs)
