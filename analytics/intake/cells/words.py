"""Comparing what people type, whatever its case, accents, spaces and punctuation."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

# How alike two words must be for one to be taken for a slip of the other.
NEAR = 0.8

_ROUND = r"(?:round|ronda|partida|jornada|rnd|rd|r)"
_ORDINAL = r"(?:a|o|ra|era|da|ta|ma|va|na|st|nd|rd|th)"
# Where a name has several numbers, the surest form wins: `3a ronda (2)`, `01 Ronda 3`.
_NUMBERED_ROUNDS = [
    re.compile(rf"\b{form}\b")
    for form in (
        rf"(\d{{1,3}}) ?{_ORDINAL} ?{_ROUND}",
        rf"{_ROUND} ?(?:n|n ?o|nro|num|numero)? ?(\d{{1,3}})",
        rf"(\d{{1,3}}) ?{_ROUND}",
    )
]


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """`Sanción_A2` gives `sancion`, `a2`."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return tuple(re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", letters)))


def fold(text: str) -> str:
    """`Sanción_A2` gives `sanciona2`."""
    return "".join(words_of(text))


def name_key(name: str) -> tuple[str, ...]:
    """The same for `Irene Muñoz` and `MUNOZ, Irene`."""
    family, _, given = name.partition(",")
    return words_of(f"{given} {family}")


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The folded word in `known` that `text` seems to be a slip of."""
    return next(iter(get_close_matches(fold(text)[:60], known, n=1, cutoff=NEAR)), None)


def all_nearest(text: str, known: Collection[str]) -> list[str]:
    """The `nearest` word, and any other that is just as near."""
    word = fold(text)[:60]
    close = get_close_matches(word, known, n=len(known) or 1, cutoff=NEAR)
    ratios = [SequenceMatcher(None, other, word).ratio() for other in close]
    return [other for other, ratio in zip(close, ratios, strict=True) if ratio == ratios[0]]


def round_in(text: str) -> tuple[int | None, tuple[str, ...]]:
    """The round in a name such as `Ronda 3`, `R03` or `3rd round`, and the name's other words."""
    spaced = " ".join(words_of(text))
    for form in _NUMBERED_ROUNDS:
        if (found := form.search(spaced)) and int(found[1]):
            return int(found[1]), tuple(form.sub(" ", spaced, count=1).split())
    return None, words_of(text)
