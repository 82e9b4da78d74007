"""Dates and times in their usual spellings. Day and month are never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from analytics.intake.cells.cell import BadCellError
from analytics.intake.cells.words import words_of
from analytics.intake.options import DateOrder

_MONTH_NAMES = (
    "january enero, february febrero, march marzo, april abril, may mayo, june junio, july julio,"
    " august agosto, september septiembre setiembre, october octubre, november noviembre,"
    " december diciembre"
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES.split(","), 1)
    for name in names.split()
    for length in (3, 4, None)
}
_FILLER = re.compile(
    r"de|del|of|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
    r"|lun(es)?|martes|mie(rcoles)?|jue(ves)?|vie(rnes)?|sab(ado)?|dom(ingo)?"
)
_TIME = re.compile(
    r"[T,\s]+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,6})\d*)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*(.*)$",
    re.IGNORECASE,
)
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([+−-])(\d{1,2}):?(\d\d)?", re.IGNORECASE)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(1900, 2200)
# A year of two digits is the one that lies at most this far ahead.
_YEARS_AHEAD = 5


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that these dates prove, as 25/10/2024 does, unless they prove both."""
    proven: set[DateOrder] = set()
    for text in texts:
        parts = _parts(text)
        if len(parts) == 3 and all(part.isdecimal() for part in parts) and len(parts[0]) <= 2:
            readings = _readings(parts)
            proven.update(readings if len(readings) == 1 else [])
    return proven.pop() if len(proven) == 1 else None


def day(text: str, order: DateOrder | None) -> date:
    readings = _readings(_parts(text))
    if not readings:
        raise BadCellError("is not a date.", "Write it as year-month-day, like 2025-10-26.")
    if order in readings:
        return readings[order]
    if len(set(readings.values())) > 1:
        raise BadCellError(
            "is ambiguous: the day may come first, or the month.",
            "Say which with --dates day-first or --dates month-first, or write it as"
            f" {' or '.join(map(str, readings.values()))}.",
        )
    return readings.popitem()[1]


def moment(text: str, order: DateOrder | None, zone_name: str | None) -> datetime:
    """In UTC, with no zone attached."""
    no_time = BadCellError("is not a date and time.", "Write it like 2025-10-26 19:30 -04:00.")
    if not (found := _TIME.search(text)):
        raise no_time
    hour, minute, second, fraction, half, written_zone = found.groups(default="")
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    try:
        clock = time(hours, int(minute), int(second or 0), int(fraction.ljust(6, "0")))
    except ValueError as error:
        raise no_time from error
    local = datetime.combine(day(text, order), clock, _zone(written_zone or zone_name))
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        raise BadCellError("falls where the clocks change.", "Add its offset, like -04:00.")
    return local.astimezone(UTC).replace(tzinfo=None)


def _zone(name: str | None) -> tzinfo:
    if not name:
        cure = "Add its offset, like -04:00, or give the zone, as in --time-zone America/Caracas."
        raise BadCellError("names no time zone.", cure)
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    try:
        if offset := _OFFSET.fullmatch(name):
            size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return timezone(size if offset[1] == "+" else -size)
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        cure = "Use an offset, like -04:00, or a zone's full name, like America/Caracas."
        raise BadCellError("is in an unknown time zone.", cure) from error


def _parts(text: str) -> list[str]:
    plain = _TIME.sub("", unicodedata.normalize("NFKC", text[:100]))
    plain = re.sub(r"(?i)(?<=\d)(st|nd|rd|th|ro|o|°)\b|(?<=^\d{5})[.,]\d+$", "", plain)
    parts = re.findall(r"[0-9]+|[^0-9 ]+", " ".join(words_of(plain)))
    return [part for part in parts if not _FILLER.fullmatch(part)]


def _readings(parts: list[str]) -> dict[DateOrder, date]:
    """Every date that the parts can be. One with a single spelling is filed under either order."""
    match parts:
        case [serial] if re.fullmatch("[0-9]{5}", serial):
            return {"day-first": _SPREADSHEET_EPOCH + timedelta(int(serial))}
        case [packed] if re.fullmatch("[0-9]{8}", packed):
            return _real({"day-first": (packed[:4], packed[4:6], packed[6:])})
        case [year, month, number] if len(year) == 4 and year.isdecimal():
            return _real({"day-first": (year, month, number)})
        case [first, second, year]:
            return _real({"day-first": (year, second, first), "month-first": (year, first, second)})
    return {}


def _real(candidates: dict[DateOrder, tuple[str, str, str]]) -> dict[DateOrder, date]:
    real = {}
    for order, (year, month, number) in candidates.items():
        try:
            found = date(_year(year), _MONTHS.get(month) or int(month), int(number))
        except (ValueError, OverflowError):
            continue
        if found.year in _YEARS:
            real[order] = found
    return real


def _year(text: str) -> int:
    if len(text) != 2:
        return int(text)
    latest = date.today().year + _YEARS_AHEAD
    return latest - (latest - int(text)) % 100
