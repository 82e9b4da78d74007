"""Dates and times in their usual spellings. Day and month are never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from analytics.facts.challenge import time_zone
from analytics.facts.spellings import spelling_files, spelt
from analytics.intake.cells.words import any_of, fold, folded, spaced
from analytics.intake.context import BadCellError
from analytics.intake.options import DateOrder
from analytics.language import _

_MONTHS = {
    fold(name)[:length]: number
    for lang in spelling_files()
    for number, names in enumerate(spelt("words", "months", lang=lang), 1)
    for name in names.split()
    for length in (3, 4, None)
}
_TIME = re.compile(
    r"[T,\s]+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,6})\d*)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*(.*)$",
    re.IGNORECASE,
)
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([+−-])(\d{1,2}):?(\d\d)?", re.IGNORECASE)
# The day from which a spreadsheet counts, unless its workbook names another.
SPREADSHEET_EPOCH = date(1899, 12, 30)
_YEARS = range(1900, 2200)
# A year of two digits is read as the latest one that is at most this many years from now.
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


def day(text: str, order: DateOrder | None, epoch: date = SPREADSHEET_EPOCH) -> date:
    parts = _parts(text)
    if len(parts) == 1 and re.fullmatch("[0-9]{5}", parts[0]):
        return epoch + timedelta(int(parts[0]))
    readings = _readings(parts)
    if not readings:
        raise BadCellError(
            _("Under '{header}', '{text}' is not a date."),
            _("Write it as year-month-day, like 2025-10-26."),
        )
    if order in readings:
        return readings[order]
    if len(set(readings.values())) > 1:
        raise BadCellError(
            _("Under '{header}', '{text}' is ambiguous: the day may come first, or the month."),
            _(
                "Write it as {one} or {other}. Or say which with --dates day-first or"
                " --dates month-first.",
                one=readings["day-first"],
                other=readings["month-first"],
            ),
        )
    return readings.popitem()[1]


def moment(text: str, order: DateOrder | None, zone_name: str | None) -> datetime:
    """In UTC, with no zone attached."""
    no_time = BadCellError(
        _("Under '{header}', '{text}' is not a date and time."),
        _("Write it like 2025-10-26 19:30 -04:00."),
    )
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
        raise BadCellError(
            _("Under '{header}', '{text}' falls where the clocks change."),
            _("Add its offset, like -04:00."),
        )
    return local.astimezone(UTC).replace(tzinfo=None)


def _zone(name: str | None) -> tzinfo:
    if not name:
        cure = _(
            "Add its offset, like -04:00. Or give the zone, as in --time-zone America/Caracas."
        )
        raise BadCellError(_("Under '{header}', '{text}' names no time zone."), cure)
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    try:
        if offset := _OFFSET.fullmatch(name):
            size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return timezone(size if offset[1] == "+" else -size)
        return time_zone(name)
    except ValueError as error:
        cure = _("Use an offset, like -04:00, or a zone's full name, like America/Caracas.")
        raise BadCellError(
            _("Under '{header}', '{text}' is in an unknown time zone."), cure
        ) from error


def _parts(text: str) -> list[str]:
    plain = _TIME.sub("", unicodedata.normalize("NFKC", text[:100]))
    plain = re.sub(
        rf"(?i)(?<=\d)({any_of('ordinal_endings')}|°)\b|(?<=^\d{{5}})[.,]\d+$", "", plain
    )
    parts = re.findall(r"[0-9]+|[^0-9 ]+", spaced(plain))
    return [part for part in parts if part not in folded("date_fillers")]


def _readings(parts: list[str]) -> dict[DateOrder, date]:
    """Every date that the parts can be. A date that starts with its year counts as day-first."""
    match parts:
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
