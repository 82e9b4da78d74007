"""Whether free text, such as the reason for a correction, is fit to publish."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, cached_property
from itertools import permutations

import polars as pl
from anyascii import anyascii
from rapidfuzz.distance import DamerauLevenshtein

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids
from analytics.facts.names import PARTICLES
from analytics.facts.register import WITHHELD

_SANCTION = re.compile(
    r"\b(cards?|yellow|red|black|ban(ned)?|tarjetas?|amarilla|roja|negra)\b"
    r"|\b(sanc|suspen|expel|expul|disqual|descalif|amonest|warning|cheat|trampa)"
)
_BIRTH = re.compile(
    r"\b(born|birth|b-?day|d\W?o\W?b\b|aged?\b|years? old|nasc|naiss|gebo?u?r|rozhd|rodil"
    r"|na[cs]i(o\b|d|m)|(f(echa)?\W*)?nac\b|f\W*n\b|(?<!no )cumple(\b|an)|edad|anos\b)"
)
# Each word's place in its list is its value.
_UNITS = (
    *("cero|zero", "uno|primero|one|first", "dos|two|second", "tres|three|third", "cuatro|four"),
    *("cinco|five|fifth", "seis|six", "siete|seven", "ocho|eighth?", "nueve|nine|ninth", "ten"),
    *("once|eleven", "doce|twelve|twelfth", "trece|thirteen", "catorce|fourteen", "quince|fifteen"),
    *("sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = (
    *("cero|zero", "die[cz]", "veinte?|twent(?:y|ie)", "treinta|thirt(?:y|ie)", "cuarenta|forty"),
    *("cincuenta|fifty", "sesenta|sixty", "setenta|seventy", "ochenta|eighty", "noventa|ninety"),
)
_NUMBER_IN_WORDS = re.compile(
    r"\b(?:({tens})(?:[ -]*[yi]? *({digit}))?|({unit}))(?:th)?\b".format(
        tens="|".join(_TENS), digit="|".join(_UNITS[:10]), unit="|".join(_UNITS)
    )
)
_THOUSANDS_MARK = re.compile(r"(?<=\b1)\W(?=9\d\d\b)|(?<=\b2)\W(?=0\d\d\b)")
_YEAR_IN_WORDS = re.compile(r"\b(novecientos|nineteen[ -]\w+ty|dos mil|two thousand)")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th|er|ro|do|to|mo|vo|no|o|e|go)\b")
_FILLERS = frozenset({"de", "del", "of", "the", "di", "do", "nian", "yue", "nyeon", "wol"})
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_PACKED = ("%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d", "%d%m%y", "%m%d%y")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def _latin(text: str) -> str:
    return anyascii(text).lower()


def _tokens(text: str) -> list[str]:
    """Its numbers and words, in Latin letters and digits."""
    found = re.findall(r"\d+|[a-z]+", _ORDINAL.sub("", _latin(text)))
    return [token[:12] for token in found if token not in _FILLERS]


def _in_digits(text: str) -> str:
    """In Latin letters, with "sesenta y uno" as 61 and "1.961" as 1961."""

    def value(word: str | None, names: tuple[str, ...]) -> int:
        return next((n for n, name in enumerate(names) if re.fullmatch(name, word or "")), 0)

    return _NUMBER_IN_WORDS.sub(
        lambda said: f"{10 * value(said[1], _TENS) + value(said[2] or said[3], _UNITS):02}",
        _THOUSANDS_MARK.sub("", _latin(text)),
    )


@cache
def _month_names() -> dict[int, set[str]]:
    """In every country's official languages. It takes a second, so it is used last."""
    from babel import Locale, localedata
    from babel.core import get_global

    languages = {
        language
        for spoken in get_global("territory_languages").values()
        for language, about in spoken.items()
        if about["official_status"] in ("official", "de_facto_official")
    }
    names = {month: {numeral} for month, numeral in enumerate(_ROMAN, 1)}
    names[9] |= {"set", "setiembre"}
    for language in filter(localedata.exists, languages):
        for forms in Locale.parse(language).months.values():
            for month, name in (*forms["wide"].items(), *forms["abbreviated"].items()):
                names[month].update(_tokens(name) if len(_tokens(name)) == 1 else ())
    return names


def _is_month(token: str, month: int) -> bool:
    return int(token) == month if token.isdigit() else token in _month_names()[month]


def _may_be_month(word: str, month: int) -> bool:
    return any(
        DamerauLevenshtein.distance(word, name) <= (len(name) > 5) for name in _month_names()[month]
    )


class Days:
    """Some days, to be found in text whatever the order, the punctuation or the language."""

    def __init__(self, days: Iterable[date]) -> None:
        self._days: dict[tuple[str, int], set[date]] = {}
        for day in days:
            for year in (f"{day.year}", f"{day.year}"[1:], f"{day:%y}"):
                self._days.setdefault((year, day.day), set()).add(day)

    def written_in(self, text: str) -> Iterator[date]:
        tokens = _tokens(text)
        for a, b, c in zip(tokens, tokens[1:], tokens[2:], strict=False):
            orders = (
                [(a, b, c)] if len(a) == 4 and a.isdigit() else [(c, b, a), (c, a, b), (a, b, c)]
            )
            for year, month, day in orders:
                fitting = self._days.get((year, int(day)), ()) if day.isdigit() else ()
                yield from (one for one in fitting if _is_month(month, one.month))

    def may_be_in(self, text: str) -> bool:
        """Whether a day's numbers come in a row, in any order and with any words between them.

        The month may instead be named anywhere in the text.
        """
        tokens = _tokens(text)
        numbers, words = [t for t in tokens if t.isdigit()], set(filter(str.isalpha, tokens))
        for at in range(len(numbers)):
            for year, day, *month in (
                *permutations(numbers[at : at + 2], 2),
                *permutations(numbers[at : at + 3], 3),
            ):
                for one in self._days.get((year, int(day)), ()):
                    is_named = (_may_be_month(word, one.month) for word in words)
                    if int(month[0]) == one.month if month else any(is_named):
                        return True
        return False


class Discretion:
    """Judges reasons against what the store knows. In doubt, it withholds."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._born: set[date] = set(facts[ATHLETES]["birth_date"].drop_nulls())

    def allows(self, reason: str, *, beside_name: bool = False) -> bool:
        """Whether it gives no birth date, no withheld athlete, and no name with a sanction."""
        said = _name_words([reason])
        is_sanction = _SANCTION.search(_latin(reason))
        return not (
            self._gives_birth_date(reason)
            or not said.isdisjoint(self._withheld)
            or (is_sanction and (beside_name or not said.isdisjoint(self._names)))
        )

    def _gives_birth_date(self, reason: str) -> bool:
        text = _in_digits(reason)
        numbers = set(re.findall(r"\d+", text))
        # This also catches the mistaken date that a correction replaces.
        if (numbers and _BIRTH.search(text)) or _YEAR_IN_WORDS.search(_latin(reason)):
            return True
        # A Spanish or English number may be another word in the reason's own language.
        return not numbers.isdisjoint(self._revealing_numbers) or any(
            map(self._days.may_be_in, (text, reason))
        )

    @cached_property
    def _days(self) -> Days:
        return Days(self._born)

    @cached_property
    def _revealing_numbers(self) -> set[str]:
        """The numbers that reveal too much: a birth year, or a date with no punctuation."""
        played = set(self._facts[CHAMPIONSHIP]["end"].dt.year())
        return {
            *(f"{day.year}" for day in self._born if day.year not in played),
            *(day.strftime(form) for day in self._born for form in _PACKED),
            *(f"{(day - _SPREADSHEET_DAY_0).days}" for day in self._born),
        }

    def _named(self) -> Iterator[pl.DataFrame]:
        tables = self._facts.tables.items()
        return (rows for table, rows in tables if table.name in ("athletes", "members", "balances"))

    @cached_property
    def _names(self) -> set[str]:
        return _name_words(name for rows in self._named() for name in rows["name"].drop_nulls())

    @cached_property
    def _withheld(self) -> set[str]:
        person = pl.col("athlete").replace(merged_ids(self._facts))
        hidden = person.is_in(self._facts[WITHHELD].select(person)["athlete"].to_list())
        own = (rows.filter(hidden) for rows in self._named() if "athlete" in rows)
        return _name_words(name for rows in own for name in rows["name"])


def _name_words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", _latin(" ".join(set(texts))))) - PARTICLES


def discreet(rows: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    """`rows` with each `reason` emptied that must not be published beside an athlete's name."""
    discretion = Discretion(facts)
    reasons = rows["reason"].drop_nulls().unique()
    fit = [reason for reason in reasons if discretion.allows(reason, beside_name=True)]
    return rows.with_columns(pl.when(pl.col("reason").is_in(fit)).then("reason"))
