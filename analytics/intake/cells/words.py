"""Comparing what people type, whatever its case, accents, spaces and punctuation."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache

import polars as pl

from analytics.facts.spellings import spelt

# How alike two words must be for one to be taken for a typing mistake (a slip) of the other.
NEAR = 0.8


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


@cache
def folded(kind: str) -> frozenset[str]:
    """Every language's words of one kind, such as `yes`, as `fold` gives them."""
    return frozenset(map(fold, spelt("words", kind)))


@cache
def any_of(*kinds: str) -> str:
    """A pattern for those words, for text that has been through `spaced`."""
    words = {spaced(word) for kind in kinds for word in spelt("words", kind)}
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


def spaced(text: str) -> str:
    """`Sanción_A2` gives `sancion a2`."""
    return " ".join(words_of(text))


def bare(header: str) -> str:
    """`Nº de mesa` gives `mesa`."""
    return "".join(map(_bare_word, header.split())) or fold(header)


@lru_cache(maxsize=4096)
def _bare_word(text: str) -> str:
    return "".join(word for word in words_of(text) if word not in folded("fillers"))


def distinct(texts: pl.Series) -> pl.Series:
    """Each text once, in order. This is five times as quick as `unique`."""
    return texts.filter(texts.hash().is_first_distinct()).drop_nulls()


def all_spaced(texts: pl.Series) -> pl.Series:
    """`spaced`, for a whole column at once."""
    plain = texts.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()
    return plain.str.replace_all(r"[^\pL\pN]+", " ").str.strip_chars()


def numbered(texts: pl.Series, kind: str, before: str = "") -> list[str]:
    """The texts that are a word of that kind, alone or as in `BYE 2`, `bye B` or `BYE / BYE`."""
    mark = rf"(?: ?(?:{any_of('fillers')} ?)?\d+| [a-d]| i{{2,3}})?"
    texts, one = distinct(texts), f"{before}{any_of(kind)}{mark}"
    both = f"^{one}(?: (?:{any_of('and')} )?{one})?$"
    return texts.filter(all_spaced(texts).str.contains(both)).to_list()


def round_in(text: str) -> tuple[int | None, tuple[str, ...]]:
    """The round in a name such as `Ronda 3`, `R03` or `3rd round`, and the name's other words."""
    word, number = any_of("round"), r"(\d{1,3})"
    # Where a name has several numbers, the surest form wins: `3a ronda (2)`, `01 Ronda 3`.
    for form in (
        rf"\b{number} ?{any_of('ordinal_endings')} ?{word}\b",
        rf"\b{word} ?(?:{any_of('fillers')}|n o)? ?{number}\b",
        rf"\b{number} ?{word}\b",
    ):
        if (found := re.search(form, spaced(text))) and int(found[1]):
            return int(found[1]), tuple(re.sub(form, " ", spaced(text), count=1).split())
    return None, words_of(text)


@cache
def joiners() -> tuple[str, ...]:
    """Patterns for what may stand between the members of a pair, the surest first."""
    words = "|".join(map(re.escape, spelt("words", "and")))
    return r"[/\\|]", r"[&+]", r"\s[-–—]|[-–—]\s|[–—]", ";", rf"(?i)\s(?:{words})\s", "-", ","


def members_in(text: str) -> list[str]:
    """`Ana Gil y Luz Paz` gives both names, and any other text just itself."""
    for joiner in joiners():
        parts = [part.strip() for part in re.split(joiner, text)]
        if len(parts) > 1 and all(map(words_of, parts)):
            return parts
    return [text]


def halves_of(text: str) -> list[tuple[str, str]]:
    """Every way to cut `text` in two at a joiner. A surname may itself hold a hyphen or a `y`."""
    cuts = (cut for joiner in joiners() for cut in re.finditer(joiner, text[:200]))
    return [(text[: cut.start()].strip(), text[cut.end() :].strip()) for cut in cuts]
