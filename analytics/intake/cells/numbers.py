"""Numbers as people and spreadsheets write them: 215,00 and 1.234 and 2º."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from analytics.facts.spellings import spelt
from analytics.facts.table import FactColumn, Kind
from analytics.intake.cells.words import any_of, fold, folded, spaced
from analytics.intake.context import BadCellError
from analytics.intake.options import DecimalMark
from analytics.language import _

_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
_MEDALS = ("first", "second", "third")


def decimal_mark(texts: Iterable[str], column: FactColumn) -> DecimalMark | None:
    """The mark that these numbers prove, as 7,5 does, or 1.204 among whole numbers."""
    proven = set()
    for text in texts:
        readings = {mark: _value(_plain(text), mark) for mark in _MARKS}
        marks = [mark for mark, value in readings.items() if value and _fits(value, column)]
        proven.update(marks if len(marks) == 1 else [])
    return proven.pop() if len(proven) == 1 else None


def number(text: str, column: FactColumn, mark: DecimalMark | None) -> int | Decimal | None:
    """`mark` decides only where the text has two readings that `column` would accept."""
    if column.name == "place" and any(fold(text) in folded(k) for k in (*_MEDALS, "unplaced")):
        return next((n for n, kind in enumerate(_MEDALS, 1) if fold(text) in folded(kind)), None)
    if column.name == "weight" and text.endswith("%"):
        share = number(text[:-1].strip(), replace(column, maximum=100 * column.maximum), mark)
        return share and Decimal(share) / 100
    plain = _rank(text, column) or _plain(text)
    readings = {own: value for own in _MARKS if (value := _value(plain, own)) is not None}
    if mark in readings:
        readings = {mark: readings[mark]} if _fits(readings[mark], column) else readings
    fitting = {value for value in readings.values() if _fits(value, column)}
    if len(fitting) > 1:
        raise BadCellError(
            _("Under '{header}', '{text}' can be read as two numbers."),
            _(
                "It may be {low} or {high}. Say which mark is the decimal one, with"
                " --decimal point or --decimal comma.",
                low=f"{min(fitting).normalize():f}",
                high=max(fitting),
            ),
        )
    if not fitting:
        raise _misfit(min(readings.values(), key=abs, default=None), column)
    return int(fitting.pop()) if column.kind is Kind.WHOLE else round(fitting.pop(), 12)


def penalty(text: str, *, in_workbook: bool) -> str:
    """Points as in `40`, or a share of the goal as in `20%`."""
    plain = _plain(text.replace("%", "").strip())
    value = _value(plain.replace(",", "."), "point")
    is_share = "%" in text
    # A cell that lost its format, or a formula, may show 20% as 0.2.
    if value is not None and in_workbook and not is_share and 0 < value < 1:
        value, is_share = value * 100, True
    if value is None or not 0 <= value <= (100 if is_share else 99_999) or value % 1:
        raise BadCellError(
            _("Under '{header}', '{text}' is not a penalty."),
            _("Write the points taken off, like 40, or a whole percentage of the goal, like 20%."),
        )
    return f"{int(value)}{'%' if is_share else ''}"


def _rank(text: str, column: FactColumn) -> str | None:
    """The digits of `Ronda 3`, `3ª`, `=3` or `3rd place`."""
    # A letter O after a digit is more likely a mistyped zero than an ordinal.
    if not column.ordinal or re.search(r"\d[oO]$|^[-−]|\d[.,]\d", text):
        return None
    plain = unicodedata.normalize("NFKC", text)
    if column.name == "place":
        plain = re.sub(r"(?<=[\d°o]) ?[-–] ?\d+[°o]?$", "", plain)  # 3-4: both are third
    nouns = {spaced(word) for word in (column.name, *spelt("headers", column.name))}
    noun = f"(?:{'|'.join(sorted(nouns))}|{any_of('round')})"
    before = f"(?:(?:{noun}|t|m) ?(?:{any_of('fillers')} ?)?)?"
    after = f"(?: ?{any_of('ordinal_endings')})?(?: ?{noun})?"
    found = re.fullmatch(f"{before}([0-9]+){after}", spaced(plain))
    return found[1] if found else None


def _plain(text: str) -> str:
    unit = rf"(?i)\s*{any_of('units')}\.?$"
    plain = re.sub(unit, "", unicodedata.normalize("NFKC", text)).lstrip("'")
    plain = re.sub(r"^[−–]", "-", plain)
    plain = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", plain)
    return re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))|(?<=^[+-]) ", "", plain)


def _value(plain: str, mark: DecimalMark) -> Decimal | None:
    decimal, group = _MARKS[mark]
    whole = rf"[0-9]{{1,20}}|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}}){{1,5}}"
    if not re.fullmatch(
        rf"[+-]?(?:{whole})(?:[{decimal}][0-9]{{0,20}})?(?:[eE][+-]?0?[0-9])?", plain
    ):
        return None
    return Decimal(plain.replace(group, "").replace(decimal, "."))


def allowed(column: FactColumn) -> range:
    return range(-column.maximum if column.minimum is None else column.minimum, column.maximum + 1)


def _fits(value: Decimal, column: FactColumn) -> bool:
    is_within = allowed(column).start <= value <= column.maximum
    return is_within and (column.kind is Kind.DECIMAL or value % 1 == 0)


def _misfit(value: Decimal | None, column: FactColumn) -> BadCellError:
    if value is not None and column.minimum is not None and value < column.minimum:
        return BadCellError(
            _("Under '{header}', '{text}' is negative.")
            if value < 0
            else _("Under '{header}', '{text}' is too small."),
            _("It must be {least} or more.", least=column.minimum),
        )
    if value is not None and abs(value) > column.maximum:
        cure = _("It must be {most} or less.", most=column.maximum)
        return BadCellError(_("Under '{header}', '{text}' is too large."), cure)
    return BadCellError(
        _("Under '{header}', '{text}' is not a whole number.")
        if column.kind is Kind.WHOLE
        else _("Under '{header}', '{text}' is not a number."),
        _("Check it, and write it in digits only."),
    )
