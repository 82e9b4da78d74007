"""From a column of text to its declared type. Each odd spelling is worked out only once."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from functools import partial

import polars as pl

from analytics.errors import suggestion
from analytics.facts.spellings import spelt
from analytics.facts.table import FactColumn, Kind
from analytics.intake.cells import dates, numbers
from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import fold, folded, nearest
from analytics.intake.context import BadCellError
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language

_WHOLE_WITH_DECIMALS = r"^(0|[1-9][0-9]*)[.,]00?$"
# Text that is not ordinary letters with single spaces, or that a spreadsheet has altered.
_ODD_TEXT = rf"[^ -~À-ÿА-я]|  |^['=#]|^Err:|{_WHOLE_WITH_DECIMALS}"
_TEXT_KINDS = (Kind.TEXT, Kind.ATHLETE)
# What a spreadsheet shows for a formula that failed, in any language.
_FAILED = re.compile(r"#(N/[AD]|¿?[A-Z]{3,}\?|¡?[A-Z/0_]{3,}!|#{2,})|Err:\d{3}")
# Joiners are kept: some scripts spell with them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)


@dataclass(frozen=True)
class Typed:
    values: pl.Series
    faults: dict[str, BadCellError]  # by the text as written


def typed(
    cells: pl.Series, column: FactColumn, options: ReadOptions, epoch: date | None = None
) -> Typed:
    """`epoch` is the day from which a workbook counts. Text files have none."""
    plain, odd = _plain_and_odd(cells, column)
    parse = _parser(column, odd, options, epoch)
    values: dict[str, object] = {}
    faults = {}
    for text in odd:
        try:
            clean = _tidy(text)
            values[text] = None if _is_blank(clean, column) else parse(clean)
        except BadCellError as fault:
            values[text], faults[text] = None, fault
    if not values:
        return Typed(plain, {})
    if column.type == pl.String and all(text == value for text, value in values.items()):
        return Typed(cells, {})
    new = pl.Series(list(values.values()), dtype=column.type)
    return Typed(cells.replace_strict(list(values), new, default=plain), faults)


def _plain_and_odd(cells: pl.Series, column: FactColumn) -> tuple[pl.Series, list[str]]:
    """The values that polars can read alone, and the distinct texts that need a parser."""
    if column.kind is Kind.WHOLE:
        whole = cells.cast(pl.Int64, strict=False)
        extremes = (whole.min(), whole.max())
        is_allowed = all(n is None or n in numbers.allowed(column) for n in extremes)
        if is_allowed and whole.null_count() == cells.null_count():
            return whole, []
        return whole, cells.drop_nulls().unique().to_list()
    if column.kind in _TEXT_KINDS and not column.choices:
        return cells, cells.filter(cells.str.contains(_ODD_TEXT)).unique().to_list()
    return pl.Series(dtype=column.type).clear(len(cells)), list(filter(None, cells.unique()))


def _tidy(text: str) -> str:
    """One form for every accent and every space, and nothing invisible."""
    if _FAILED.fullmatch(text):
        raise BadCellError(
            _("Under '{header}', '{text}' is a formula that has no value."),
            _("Open the file in a spreadsheet, mend the formula or type the value, and save it."),
        )
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _is_blank(text: str, column: FactColumn) -> bool:
    """A dash or the like is an empty cell, except in a column of ids or other text."""
    if column.kind in _TEXT_KINDS:
        return not text
    if column.kind is Kind.FEDERATION and text == "NA":  # Namibia
        return False
    if not text.strip("-–—_. ") or text.lower() in spelt("words", "nothing"):
        return True
    # Under an optional choice or a penalty, `no` is empty too. A single letter is not enough.
    word = fold(_unformatted(text))
    says_no = word in folded("no") and (len(word) > 1 or word == "0")
    is_optional = column.kind in (Kind.CHOICE, Kind.PENALTY) and not column.required
    return says_no and is_optional and word not in _choices(column)


def _parser(
    column: FactColumn, texts: Collection[str], options: ReadOptions, epoch: date | None
) -> Callable[[str], object]:
    in_workbook = epoch is not None
    match column.kind:
        case Kind.WHOLE | Kind.DECIMAL:
            mark = options.decimal or numbers.decimal_mark(texts, column)
            if in_workbook and column.kind is Kind.DECIMAL:  # its own numbers come with a point
                mark = mark or "point"
            return partial(numbers.number, column=column, mark=mark)
        case Kind.PENALTY:
            return partial(numbers.penalty, in_workbook=in_workbook)
        case Kind.DATE:
            return partial(dates.day, order=options.dates, epoch=epoch or dates.SPREADSHEET_EPOCH)
        case Kind.MOMENT:
            return partial(dates.moment, order=options.dates, zone_name=options.time_zone)
        case Kind.FLAG:
            return _flag
        case Kind.CHOICE:
            return partial(_choice, column=column, known=_choices(column, texts))
        case Kind.FEDERATION:
            return lambda text: federation_code(_text(text))
        case _ if column.choices:
            return lambda text: _choices(column).get(fold(text), _text(text).lower())
        case _:
            return _text


def _text(text: str) -> str:
    """Undoes a spreadsheet's changes: `="007"` is `007`, `'=A` is `=A`, and `12.0` is `12`."""
    if quoted := re.fullmatch(r'="([^"]+)"', text):
        return quoted[1]
    return re.sub(r"^'(?='*[=+@-])", "", _unformatted(text))


def _unformatted(text: str) -> str:
    return re.sub(_WHOLE_WITH_DECIMALS, r"\1", text)


def _flag(text: str) -> bool:
    word = fold(_unformatted(text))
    if word not in folded("yes") | folded("no"):
        raise BadCellError(
            _("Under '{header}', '{text}' is neither yes nor no."), _("Write yes or no.")
        )
    return word in folded("yes")


def _choices(column: FactColumn, texts: Collection[str] = ()) -> dict[str, str]:
    known = {fold(word): value for value, words in column.choices.items() for word in words}
    known |= {fold(value): value for value in column.choices}
    # M is for male beside F, but for mujer beside H.
    written = {fold(text) for text in texts}
    if known.get("h") == "male" and "h" in written:
        known.pop("m")
        known |= {} if "f" in written else {"m": "female"}
    return known


def _choice(text: str, column: FactColumn, known: dict[str, str]) -> str:
    if (word := fold(_unformatted(text))) in known:
        return known[word]
    near = nearest(text, known)
    offered = column.choices.written_in(current_language())
    cure = suggestion(offered[known[near]] if near else "", offered.values())
    raise BadCellError(_("Under '{header}', '{text}' is not a known value."), cure)
