"""The words of every report, and local numbers and dates."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from analytics.errors import UnknownNameError
from analytics.language import FOLDER, current_language, languages, translations

if TYPE_CHECKING:
    from babel import Locale

# The API's columns of codes, and the kind of word that each holds.
CODED_COLUMNS = {"decided_by": "criterion"} | {
    name: name for name in ("modality", "category", "gender", "level")
}


@dataclass(frozen=True)
class Notice:
    """Something that the reader of a figure should know.

    Programs read `code` and `values`. `text` is its English, marked with `N_` or `plural`.
    """

    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    text: str | tuple[str, str] = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return catalogue(current_language()).notice(self)


class ColumnWords(NamedTuple):
    """What a column is called, on a page and on a phone, and what it means."""

    label: str
    short: str = ""
    meaning: str = ""


class Catalogue:
    """Call it with English text and the values of its `{places}`.

    Numbers and dates are written the local way, so pass a year as text.

    >>> say = catalogue("es")
    >>> say("Note: {text}", text=12345.5)
    'Nota: 12.345,5'
    >>> say.word("modality", "pairs")
    'Parejas'
    """

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._translations = translations(lang)
        self.locale = self.word("language", "locale")

    def __call__(self, text: str, /, **values: object) -> str:
        """With no values, braces are left as they are, so any prose can be passed."""
        kind, _dot, code = text.partition(".")
        if code in vocabulary().get(kind, ()):  # Users' notebooks may ask for "modality.pairs".
            return self.column(code).label if kind == "column" else self.word(kind, code)
        phrase = text and self._translations.gettext(text)
        return self._filled(phrase, values) if values else phrase

    def plural(self, one: str, other: str, /, count: float, **values: object) -> str:
        # gettext counts in whole numbers only, and a fraction reads like "two".
        phrase = self._translations.ngettext(one, other, 2 if count % 1 else int(count))
        return self._filled(phrase, {"count": count, **values})

    def _filled(self, phrase: str, values: Mapping[str, object]) -> str:
        return phrase.format_map(
            {name: self.value(v) for name, v in values.items() if name in phrase}
        )

    def word(self, kind: str, code: str) -> str:
        """The word for a code of `vocabulary.toml`. A code that it lacks stands for itself."""
        english = vocabulary().get(kind, {}).get(code)
        return self._translations.pgettext(kind, english) if english else code

    def words(self, kind: str) -> dict[str, str]:
        """Every code of one kind with its word, as `pl.col(kind).replace` takes them."""
        return {code: self.word(kind, code) for code in vocabulary()[kind]}

    def column(self, name: str) -> ColumnWords:
        """A column that the vocabulary lacks is labelled with its own name."""
        english = vocabulary()["column"].get(name, {})
        parts = {p: self._translations.pgettext(f"column.{name}", t) for p, t in english.items()}
        return ColumnWords(**{"label": name.replace("_", " ").capitalize(), **parts})

    def notice(self, notice: Notice) -> str:
        """The sentence for one of the notices that a query gives."""
        values: Mapping[str, Any] = notice.values
        if isinstance(notice.text, tuple):
            return self.plural(*notice.text, **values)
        return self(notice.text or notice.code, **values)

    def value(self, value: object) -> str:
        """Any value as it reads in a sentence or a cell."""
        if isinstance(value, bool):
            return self("yes") if value else self("no")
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
        number = self.number(Decimal(str(share)) * 100, decimals)
        return self.word("language", "percent").format(number=number)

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


@cache
def vocabulary() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "vocabulary.toml").read_text(encoding="utf-8"))


@cache
def catalogue(lang: str = "en") -> Catalogue:
    """A language's catalogue. English stands in for any phrase that it lacks.

    >>> catalogue("es").date("2025-10-26")
    '26 de octubre de 2025'
    """
    if lang not in languages():
        raise UnknownNameError("language", lang, languages())
    return Catalogue(lang)
