"""From a column of text to its declared type. Each odd spelling is worked out only once."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from functools import partial

import polars as pl

from analytics.errors import suggestion
from analytics.facts.table import FactColumn, Kind
from analytics.intake.cells import dates, numbers
from analytics.intake.cells.cell import BadCellError, stands_for_nothing, tidy
from analytics.intake.cells.federations import federation_code
from analytics.intake.cells.words import fold, folded, nearest
from analytics.intake.options import ReadOptions
from analytics.language import _, current_language

_WHOLE_WITH_DECIMALS = r"^(0|[1-9][0-9]*)[.,]00?$"
# Text that is not ordinary letters with single spaces, or that a spreadsheet has dressed up.
_ODD_TEXT = rf"[^ -~À-ÿА-я]|  |^['=#]|^Err:|{_WHOLE_WITH_DECIMALS}"
_TEXT_KINDS = (Kind.TEXT, Kind.ATHLETE)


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
            clean = tidy(text)
            is_blank = not clean if column.kind in _TEXT_KINDS else _is_blank(clean, column)
            values[text] = None if is_blank else parse(clean)
        except BadCellError as fault:
            values[text], faults[text] = None, fault
    if not values:
        return Typed(plain, {})
    if column.type == pl.String and all(text == value for text, value in values.items()):
        return Typed(cells, {})
    new = pl.Series(list(values.values()), dtype=column.type)
    return Typed(cells.replace_strict(list(values), new, default=plain), faults)


def _plain_and_odd(cells: pl.Series, column: FactColumn) -> tuple[pl.Series, list[str]]:
    """The values that need no thought, and the distinct texts that do."""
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


def _is_blank(text: str, column: FactColumn) -> bool:
    if column.kind is Kind.FEDERATION and text == "NA":  # Namibia
        return False
    can_be_denied = column.kind in (Kind.CHOICE, Kind.PENALTY) and not column.required
    word = fold(_unformatted(text))
    # A lone letter is too little to go by.
    is_denial = (
        word in folded("no") and (len(word) > 1 or word == "0") and word not in _choices(column)
    )
    return stands_for_nothing(text) or (can_be_denied and is_denial)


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
    """Undoes what keeps a cell text in a spreadsheet, and what makes an id a float."""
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
