"""Finding a sheet's header row, and which column each header means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from analytics.facts.spellings import spelt
from analytics.facts.table import Kind
from analytics.intake.cells.words import bare, fold
from analytics.intake.formats import limits
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.forms import SEATS, SheetLayout
from analytics.intake.layouts.header_order import by_position
from analytics.intake.layouts.saved_headers import IGNORE

_LONGEST_HEADER = 100


@dataclass(frozen=True)
class Header:
    """One row of a sheet, read as the header of one layout."""

    sheet: Sheet
    layout: SheetLayout
    line: int
    texts: Mapping[str, str]  # by position
    meanings: Mapping[str, str]  # by position: a column's name, or IGNORE
    inferred: int = 0  # how many of the meanings come from their position

    @property
    def columns(self) -> set[str]:
        return set(self.meanings.values()) - {IGNORE}

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """What each position holds, where its header is known."""
        kinds = {column.name: column.kind for column in self.layout.columns}
        return {at: kinds[name] for at, name in self.meanings.items() if name in kinds}

    @property
    def unknown(self) -> list[str]:
        return [text for at, text in self.texts.items() if at not in self.meanings]

    @property
    def absent(self) -> list[str]:
        """The layout's other columns, those that are needed first."""
        others = (column.name for column in self.layout.columns if column.name not in self.columns)
        return list(dict.fromkeys([*self.missing, *others]))

    @property
    def unusually_absent(self) -> tuple[str, ...]:
        """The columns that most such sheets have, and this one lacks."""
        return tuple(group[0] for group in self.layout.usual if self.columns.isdisjoint(group))

    @property
    def missing(self) -> list[str]:
        """The columns that the layout needs, and this row lacks."""
        required = ((column.name,) for column in self.layout.columns if column.required)
        groups = (*required, *self.layout.needs)
        lacking = (group for group in groups if not self.columns.intersection(group))
        # Beside the pair `a`, what is missing is the pair `b`, not the athletes `b1` and `b2`.
        of_pairs = bool(self.columns & {"a", "b"})
        return list(dict.fromkeys(g[0][0] if of_pairs and g[0] in SEATS else g[0] for g in lacking))


def find_header(
    sheet: Sheet, layouts: Sequence[SheetLayout], saved: Mapping[str, str]
) -> Header | None:
    """The row and the layout that fit best, even if some columns are `missing`."""
    fitting = (header for header in _candidates(sheet, layouts, saved) if header.columns)
    return max(fitting, key=_fit, default=None)


def readings_of(
    sheet: Sheet, line: int, layouts: Sequence[SheetLayout], saved: Mapping[str, str]
) -> list[Header]:
    """One row as the header of each layout."""
    return [header for header in _candidates(sheet, layouts, saved) if header.line == line]


def _fit(header: Header) -> tuple[bool, int, int, int]:
    return not header.missing, len(header.columns), -len(header.missing), -header.inferred


def _candidates(
    sheet: Sheet, layouts: Sequence[SheetLayout], saved: Mapping[str, str]
) -> Iterator[Header]:
    above: dict[str, str] = {}
    is_found = False
    for row in sheet.cells.head(limits.HEADER_ROWS).iter_rows(named=True):
        line = row.pop("line")
        cells = {at: cell[:_LONGEST_HEADER] for at, cell in row.items() if cell}
        readings = _readings(_unmerged(cells, line, sheet), above, sheet.positions)
        headers = [_header(sheet, layout, line, readings, saved) for layout in layouts]
        yield from headers
        if is_found and not any(len(header.columns) > 1 for header in headers):
            return
        above, is_found = cells, is_found or any(_is_convincing(header) for header in headers)


def _unmerged(cells: Mapping[str, str], line: int, sheet: Sheet) -> dict[str, str]:
    """A header that is merged over several columns heads each of them that holds anything."""
    spread = dict(cells)
    for top, bottom, left, right in sheet.look.merges:
        if top <= line <= bottom and (text := cells.get(str(left))):
            below = sheet.cells.filter(sheet.cells["line"] > line)
            spread |= {
                a: text for a in sheet.positions if left < int(a) <= right and below[a].count()
            }
    return spread


def _is_convincing(header: Header) -> bool:
    return not header.missing and len(header.columns) > 2


def _readings(
    cells: Mapping[str, str], above: Mapping[str, str], positions: Sequence[str]
) -> dict[str, list[str]]:
    """What each header may say, read with the cell over it, as in `Puntos` over `A` and `B`."""
    readings, over = {}, ""
    is_words = not any(cell.isdigit() for cell in cells.values())
    two_rows = len(above) > 1 and len(cells) > 1 and is_words
    for at in positions:
        over = above.get(at, over) if two_rows else ""
        if at in cells:
            readings[at] = [f"{over} {cells[at]}", cells[at]] if over else [cells[at]]
        elif two_rows and at in above:
            readings[at] = [over]
    return readings


def _header(
    sheet: Sheet,
    layout: SheetLayout,
    line: int,
    readings: Mapping[str, list[str]],
    saved: Mapping[str, str],
) -> Header:
    meanings = {}
    for at, texts in readings.items():
        if meant := next(filter(None, (_meaning(text, layout, saved) for text in texts)), None):
            meanings[at] = meant
    own = {at: texts[-1] for at, texts in readings.items()}
    inferred = by_position(layout, own, meanings)
    return Header(sheet, layout, line, own, meanings | inferred, len(inferred))


def _meaning(text: str, layout: SheetLayout, saved: Mapping[str, str]) -> str | None:
    known = spellings(layout)
    chosen = saved.get(fold(text) or text, "")
    if chosen == IGNORE or bare(chosen) in known:
        return known.get(bare(chosen), IGNORE)
    if found := known.get(fold(text)) or known.get(bare(text)):
        # `% G` is not a count of games won. Only a penalty can be a percentage.
        return found if "%" not in text or found.startswith("penalty") else None
    # A remark in brackets, as in `Puntos A (pts)`, but never a percentage.
    return known.get(bare(re.sub(r"[(\[][^%]*[)\]]", "", text))) if text[-1] in ")]" else None


@cache
def spellings(layout: SheetLayout) -> dict[str, str]:
    """Each header that the layout knows, with its column. A column's own name comes first."""
    known = {bare(text): IGNORE for text in layout.unused}
    for column in reversed(layout.columns):
        known |= {bare(text): column.name for text in layout.headers_of(column.name)}
    for column in layout.columns:
        known |= {bare(text): column.name for text in spelt("headers_in", layout.name, column.name)}
    known |= {bare(column.name): column.name for column in layout.columns}
    known.pop("", None)
    return known
