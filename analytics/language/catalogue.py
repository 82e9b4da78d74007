"""The words of every report, and local numbers and dates. A language is one TOML file."""

import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.errors import UnknownNameError
from analytics.language import translations
from analytics.language.notice import Notice

if TYPE_CHECKING:
    from babel import Locale

_FOLDER = Path(__file__).parent / "catalogues"


class Catalogue:
    """Call it with a key and values: `say("notice.unfinished_event", event="pairs", …)`.

    A phrase has `{name}` places. Numbers and dates are written the local way, so pass a year as
    text. A key with `one` and `other` forms is chosen by the value `count`.
    """

    def __init__(self, lang: str, phrases: Mapping[str, str]) -> None:
        self.lang = lang
        self.phrases = phrases
        self.locale = phrases["language.locale"]

    def __call__(self, key: str, /, **values: object) -> str:
        if key not in self.phrases and f"{key}.other" in self.phrases:
            form = f"{key}.{_parsed(self.locale).plural_form(Decimal(str(values['count'])))}"
            key = form if form in self.phrases else f"{key}.other"
        phrase = self.phrases.get(key) or translations(self.lang).gettext(key)
        return self._filled(phrase, values)

    def plural(self, one: str, other: str, /, count: float, **values: object) -> str:
        phrase = translations(self.lang).ngettext(one, other, 1 if count == 1 else 2)
        return self._filled(phrase, {"count": count, **values})

    def _filled(self, phrase: str, values: Mapping[str, object]) -> str:
        return phrase.format_map(
            {name: self.value(v) for name, v in values.items() if name in phrase}
        )

    def __contains__(self, key: str) -> bool:
        return key in self.phrases

    def notice(self, notice: Notice) -> str:
        """The sentence for one of the notices that a query gives."""
        return self(f"notice.{notice.code}", **notice.values)

    def value(self, value: object) -> str:
        """Any value as it reads in a sentence or a cell."""
        if isinstance(value, bool):
            return self("word.yes" if value else "word.no")
        if isinstance(value, int | float | Decimal):
            return self.number(value)
        if isinstance(value, date):
            return self.date(value)
        if isinstance(value, Notice):
            return self.notice(value)
        if isinstance(value, list | tuple):
            from babel.lists import format_list

            return format_list([self.value(item) for item in value], locale=self.locale)
        return "" if value is None else str(value)

    def number(self, number: float | Decimal, decimals: int | None = None) -> str:
        """With exactly `decimals` decimals, or else as many as it needs up to two."""
        return _number(str(number), decimals, self.locale)

    def percent(self, share: float, decimals: int = 0) -> str:
        return self("language.percent", number=self.number(Decimal(str(share)) * 100, decimals))

    def date(self, day: date | str, length: str = "long") -> str:
        """`day` may be ISO text, as a notebook's parameters are."""
        return _date(date.fromisoformat(day) if isinstance(day, str) else day, length, self.locale)


# Hundreds of pages write the same few numbers and dates, and babel takes its time over each.
@lru_cache(maxsize=50_000)
def _number(digits: str, decimals: int | None, locale: str) -> str:
    from babel.numbers import format_decimal

    pattern = "#,##0" + (".##" if decimals is None else f".{'0' * decimals}".rstrip("."))
    step = Decimal(1).scaleb(-2 if decimals is None else -decimals)
    # Halves round up, as in a spreadsheet. Adding 0 turns a negative zero into 0.
    rounded = Decimal(digits).quantize(step, ROUND_HALF_UP) + 0
    return format_decimal(rounded, pattern, locale=_parsed(locale))


@lru_cache(maxsize=5_000)
def _date(day: date, length: str, locale: str) -> str:
    from babel.dates import format_date

    return format_date(day, length, locale=_parsed(locale))


@cache
def _parsed(locale: str) -> "Locale":
    from babel import Locale

    return Locale.parse(locale)


def languages() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


@cache
def catalogue(lang: str = "en") -> Catalogue:
    """A language's catalogue. English stands in for any phrase that it lacks."""
    if lang not in languages():
        raise UnknownNameError("language", lang, languages())
    return Catalogue(lang, read_phrases("en") | read_phrases(lang))


@cache
def read_phrases(lang: str) -> dict[str, str]:
    text = (_FOLDER / f"{lang}.toml").read_text(encoding="utf-8")
    return dict(_flattened(tomllib.loads(text)))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
