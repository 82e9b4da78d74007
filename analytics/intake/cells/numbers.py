"""Numbers as people and spreadsheets write them: 215,00 and 1.234 and 2º."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from analytics.facts.table import Column, Kind
from analytics.intake.cells.cell import BadCellError
from analytics.intake.cells.words import fold
from analytics.intake.options import DecimalMark

_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
_UNIT = re.compile(r"\s*(pts?|ptos?|puntos|points|tantos)\.?$", re.IGNORECASE)
_ORDINAL = re.compile(
    r"(?:=|t-?|#|(?:ronda|round|partida|mesa|table|puesto|r|m)\.? ?(?:n[o°]?\.? ?)?)? ?([0-9]+)"
    r"\.?(?:°|a|o|st|nd|rd|th|e?r[oa]?|d[oa]|[tmvn][oa])?\.?"
    r"(?: ?(?:ronda|round|partida|lugar|puesto|place))? ?=?",
    re.IGNORECASE,
)
_MEDALS = {
    **dict.fromkeys(("oro", "gold", "campeon", "campeona", "campeones", "champion", "primero"), 1),
    **dict.fromkeys(("plata", "silver", "subcampeon", "subcampeona", "runnerup", "segundo"), 2),
    **dict.fromkeys(("bronce", "bronze", "tercero"), 3),
}
_UNPLACED = {"nc", "sc", "dq", "dsq", "desc", "dnf", "ret", "descalificado", "descalificada"}


def decimal_mark(texts: Iterable[str], column: Column) -> DecimalMark | None:
    """The mark that these numbers prove, as 7,5 does, or 1.204 among whole numbers."""
    proven = set()
    for text in texts:
        readings = {mark: _value(_plain(text), mark) for mark in _MARKS}
        marks = [mark for mark, value in readings.items() if value and _fits(value, column)]
        proven.update(marks if len(marks) == 1 else [])
    return proven.pop() if len(proven) == 1 else None


def number(text: str, column: Column, mark: DecimalMark | None) -> int | Decimal | None:
    """`mark` decides only where the text has two readings that `column` would accept."""
    if column.name == "place" and fold(text) in (*_MEDALS, *_UNPLACED):
        return _MEDALS.get(fold(text))
    plain = _rank(text, column) or _plain(text)
    readings = {own: value for own in _MARKS if (value := _value(plain, own)) is not None}
    if mark in readings:
        readings = {mark: readings[mark]} if _fits(readings[mark], column) else readings
    fitting = {value for value in readings.values() if _fits(value, column)}
    if len(fitting) > 1:
        raise BadCellError(
            f"may be {min(fitting).normalize():f} or {max(fitting)}.",
            "Say which mark is the decimal one, with --decimal point or --decimal comma.",
        )
    if not fitting:
        raise _misfit(min(readings.values(), key=abs, default=None), column)
    return int(fitting.pop()) if column.kind is Kind.WHOLE else round(fitting.pop(), 12)


def penalty(text: str, *, in_workbook: bool) -> str:
    """Points as in `40`, or a share of the goal as in `20%`."""
    plain = _plain(text.replace("%", "").strip())
    value = _value(plain.replace(",", "."), "point")
    is_share = "%" in text
    # A workbook keeps 20% as 0.2.
    if value is not None and in_workbook and not is_share and 0 < value < 1:
        value, is_share = value * 100, True
    if value is None or not 0 <= value <= (100 if is_share else 99_999) or value % 1:
        raise BadCellError(
            "is not a penalty.",
            "Write the points taken off, like 40, or a whole percentage of the goal, like 20%.",
        )
    return f"{int(value)}{'%' if is_share else ''}"


def _rank(text: str, column: Column) -> str | None:
    plain = unicodedata.normalize("NFKC", text)
    if column.name == "place":
        plain = re.sub(r"(?<=[\d°o]) ?[-–] ?\d+[°o]?$", "", plain)  # 3-4: both are third
    found = _ORDINAL.fullmatch(plain) if column.ordinal else None
    # A letter O after a digit is more likely a mistyped zero than an ordinal.
    return found[1] if found and not re.search(r"\d[oO]$", text) else None


def _plain(text: str) -> str:
    plain = _UNIT.sub("", unicodedata.normalize("NFKC", text)).lstrip("'")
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


def allowed(column: Column) -> range:
    return range(-column.maximum if column.minimum is None else column.minimum, column.maximum + 1)


def _fits(value: Decimal, column: Column) -> bool:
    is_within = allowed(column).start <= value <= column.maximum
    return is_within and (column.kind is Kind.DECIMAL or value % 1 == 0)


def _misfit(value: Decimal | None, column: Column) -> BadCellError:
    if value is not None and column.minimum is not None and value < column.minimum:
        fault = "is negative." if value < 0 else "is too small."
        return BadCellError(fault, f"It must be {column.minimum} or more.")
    if value is not None and abs(value) > column.maximum:
        return BadCellError("is too large.", f"It must be {column.maximum:,} or less.")
    noun = "a whole number" if column.kind is Kind.WHOLE else "a number"
    return BadCellError(f"is not {noun}.", "Check it, and write it in digits only.")
