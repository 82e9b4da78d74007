"""What the workbook library leaves unsaid of an xlsx sheet: merged cells and failed formulas.

It reads both as empty, and an empty penalty or score would pass unnoticed.
"""

import re
import zipfile
from dataclasses import dataclass, field
from functools import reduce
from xml.etree import ElementTree

import polars as pl

from analytics.intake import limits
from analytics.intake.formats.sheet import check_size

UNCALCULATED = "#UNCALCULATED!"

_CELL = rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d{1,9})")'
_FILLED = re.compile(_CELL + rb"[^>]*[^/>]>")
_FORMULA = rb"<(?:\w+:)?f\b(?:[^>]*/>|[^<]*</(?:\w+:)?f>)"
_FAILED = re.compile(_CELL + rb'[^>]*\bt="e"[^>/]*>(?:' + _FORMULA + rb")?<(?:\w+:)?v>([^<]*)")
_NO_VALUE = re.compile(
    _CELL + rb'(?![^>]*\bt="str")[^>/]*>' + _FORMULA + rb"(?:<v ?/>|<v></v>)?</(?:\w+:)?c>"
)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,9}):[A-Z]{1,3}(\d{1,9})"')


@dataclass(frozen=True)
class Extras:
    """By position: the error shown on each line, and the first and last line of each merge."""

    errors: dict[str, dict[int, str]] = field(default_factory=dict)
    merges: dict[str, dict[int, int]] = field(default_factory=dict)

    def applied_to(self, cells: pl.DataFrame) -> pl.DataFrame:
        line = pl.col("line")
        for at in self.errors.keys() & cells.columns:
            shown = line.replace_strict(self.errors[at], default=None, return_dtype=pl.String)
            cells = cells.with_columns(pl.coalesce(shown, at).alias(at))
        for at in self.merges.keys() & cells.columns:
            last = line.replace_strict(self.merges[at], default=None, return_dtype=pl.Int64)
            top = pl.when(last.is_not_null()).then(pl.col(at).fill_null("")).forward_fill()
            spread = pl.when(line <= last.forward_fill()).then(top).otherwise(at)
            cells = cells.with_columns(spread.alias(at))
        return cells


def xlsx_extras(archive: zipfile.ZipFile) -> dict[str, Extras | None]:
    """The extras of each sheet by name, and None for a sheet that is only a chart."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    extras: dict[str, Extras | None] = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = next(targets[link] for key, link in sheet.items() if key.endswith("}id"))
        member = target[1:] if target.startswith("/") else f"xl/{target}"
        is_chart = "chartsheets/" in member
        extras[sheet.get("name", "")] = None if is_chart else _extras(archive.read(member))
    return extras


def _extras(xml: bytes) -> Extras:
    _check_extent(xml)
    extras = Extras()
    failed = _FAILED.findall(xml) if b't="e"' in xml else []
    if re.search(rb"[<:]f[ >]", xml):
        failed += [(*cell, UNCALCULATED.encode()) for cell in _NO_VALUE.findall(xml)]
    for letters, line, shown in failed:
        extras.errors.setdefault(str(_position(letters)), {})[int(line)] = shown.decode()
    for letters, first, last in _MERGED.findall(xml):
        extras.merges.setdefault(str(_position(letters)), {})[int(first)] = int(last)
    return extras


def _check_extent(xml: bytes) -> None:
    """The library would set aside memory for every cell up to one stray value in a far corner."""
    columns, last_line = set(), 0
    for cell in _FILLED.finditer(xml):
        columns.add(cell[1])
        last_line = max(last_line, int(cell[2]))
    check_size(last_line, max(map(_position, columns), default=0) + 1, limits.WORKBOOK_CELLS)


def _position(letters: bytes) -> int:
    return reduce(lambda total, letter: total * 26 + letter - ord("A") + 1, letters, 0) - 1
