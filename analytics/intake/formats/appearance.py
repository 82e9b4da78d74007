"""What a spreadsheet shows beyond its cells' values: merges, formats, errors and hidden rows.

The library that reads the values tells none of this, so each format is asked for it here.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache, reduce
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from analytics.intake.formats import limits
from analytics.intake.formats.sheet import Appearance, Merge

UNCALCULATED = "#UNCALCULATED!"
_MAC_EPOCH = date(1904, 1, 1)
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


class _Style(NamedTuple):
    number_format: str = ""
    is_struck: bool = False

    @property
    def cancels(self) -> bool:
        """A format such as `;;;` has nothing to show for a positive number."""
        return self.is_struck or self.number_format.startswith((";", '""'))


def as_shown(number: str, number_format: str) -> str | None:
    """The text of a number whose format changes its meaning: `20%`, or the id `007`."""
    if re.fullmatch("00+", number_format):
        return f"{Decimal(number).normalize():f}".zfill(len(number_format))
    if "%" not in (positive := number_format.partition(";")[0]):
        return None
    # A sign in quotes, or after a backslash, is only written beside the number.
    scale = 100 if "%" in re.sub(r'"[^"]*"|\\.', "", positive) else 1
    return f"{float(number) * scale:.10g}%"


def of_xlsx(archive: zipfile.ZipFile) -> dict[str, Appearance]:
    """Each sheet's appearance by its name. A sheet that is only a chart is left out."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    book, styles = fromstring(archive.read("xl/workbook.xml")), _xlsx_styles(archive)
    is_mac = any(_is_set(settings, "date1904") for settings in book.iterfind("{*}workbookPr"))
    found = {}
    for sheet in book.iterfind(".//{*}sheet"):
        target = next(targets[link] for key, link in sheet.items() if key.endswith("}id"))
        if "chartsheets/" not in target:
            look = Appearance(epoch=_MAC_EPOCH) if is_mac else Appearance()
            with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as xml:
                _read_xlsx_sheet(xml, styles, look)
            found[sheet.get("name", "")] = look
    return found


def _xlsx_styles(archive: zipfile.ZipFile) -> dict[str, _Style]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    own = {f.get("numFmtId", ""): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    struck = {
        str(number)
        for number, font in enumerate(styles.iterfind("{*}fonts/*"))
        if any(mark.get("val", "1") in ("1", "true") for mark in font.iterfind("{*}strike"))
    }
    return {
        str(number): _Style(
            (_BUILT_IN_FORMATS | own).get(style.get("numFmtId", ""), ""),
            style.get("fontId") in struck,
        )
        for number, style in enumerate(styles.iterfind("{*}cellXfs/*"))
    }


def _read_xlsx_sheet(xml: IO[bytes], styles: dict[str, _Style], look: Appearance) -> None:
    line = width = 0
    for _event, element in iterparse(xml):
        match element.tag.rpartition("}")[2]:
            case "row":
                line = int(element.get("r", line + 1))
                if used := _read_xlsx_row(element, line, styles, look):
                    # The library sets aside memory for every cell up to the farthest one.
                    limits.check_size(line, width := max(width, used), limits.WORKBOOK_CELLS)
                    look.hidden_lines.update([line] if _is_set(element, "hidden") else [])
                element.clear()
            case "col" if _is_set(element, "hidden"):
                look.hide_columns(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
            case "mergeCell":
                first, last = (element.attrib["ref"].split(":") * 2)[:2]
                top, bottom = (int(re.sub(r"\D", "", corner)) for corner in (first, last))
                look.merges.append(Merge(top, bottom, _position(first), _position(last)))


def _read_xlsx_row(row: Element, line: int, styles: dict[str, _Style], look: Appearance) -> int:
    """Returns how far across the row has values."""
    space, at, used = row.tag.removesuffix("row"), -1, 0
    for cell in row:
        at = _position(cell.attrib["r"]) if "r" in cell.attrib else at + 1
        if len(cell):
            used, kind, value = at + 1, cell.get("t", "n"), cell.findtext(f"{space}v")
            if (style := styles.get(cell.get("s", "0"))) and style.cancels:
                look.cancelled.add((line, at))
            if kind == "e":
                look.show(line, at, value)
            elif not value and kind != "str" and cell.find(f"{space}f") is not None:
                look.show(line, at, UNCALCULATED)
            elif value and kind == "n" and style and style.number_format:
                look.show(line, at, as_shown(value, style.number_format))
    return used


def _is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def _position(reference: str) -> int:
    """`C7` gives 2."""
    return _column_number(reference.rstrip("0123456789")) - 1


@cache
def _column_number(letters: str) -> int:
    return reduce(lambda total, letter: total * 26 + ord(letter) - ord("A") + 1, letters, 0)


def of_ods(archive: zipfile.ZipFile) -> dict[str, Appearance]:
    found, look, epoch = {}, Appearance(), Appearance().epoch
    lines = columns = width = 0
    struck = set()
    with archive.open("content.xml") as xml:
        for _event, element in iterparse(xml):
            is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            match element.tag.removeprefix(_TABLE):
                case tag if tag == f"{_STYLE}style":
                    if any(
                        p.get(f"{_STYLE}text-line-through-style", "none") != "none" for p in element
                    ):
                        struck.add(element.attrib[f"{_STYLE}name"])
                case "null-date":
                    epoch = date.fromisoformat(element.get(f"{_TABLE}date-value", str(epoch))[:10])
                case "table-column":
                    first, columns = columns, columns + _count(element, "columns-repeated")
                    look.hide_columns(first, columns if is_hidden else first)
                case "table-row":
                    own = range(lines + 1, (lines := lines + _count(element, "rows-repeated")) + 1)
                    for at, cell in _ods_cells(element):
                        limits.check_size(lines, width := max(width, at + 1), limits.WORKBOOK_CELLS)
                        _read_ods_cell(cell, own, at, look)
                        is_blanked = len(cell) and not any(cell.itertext())
                        if is_blanked or cell.get(f"{_TABLE}style-name") in struck:
                            look.cancelled.update((line, at) for line in own)
                        look.hidden_lines.update(own if is_hidden else ())
                    element.clear()
                case "table":
                    look.epoch = epoch
                    found[element.attrib[f"{_TABLE}name"]], look = look, Appearance()
                    lines = columns = width = 0
    return found


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _ods_cells(row: Element) -> Iterator[tuple[int, Element]]:
    """The cells that hold anything, each with its position."""
    end = 0
    for cell in row:
        start, end = end, end + _count(cell, "columns-repeated")
        if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
            yield from ((at, cell) for at in range(start, end))


def _read_ods_cell(cell: Element, lines: range, at: int, look: Appearance) -> None:
    kinds = {value for key, value in cell.items() if key.endswith("}value-type")}
    text = "".join(part for line in cell.iterfind("{*}p") for part in line.itertext()).strip()
    shown = None
    if "error" in kinds:
        shown = text or UNCALCULATED
    elif "percentage" in kinds:
        shown = as_shown(cell.attrib[f"{_OFFICE}value"], "0%")
    elif "float" in kinds and re.fullmatch(r"0[0-9]+|.*%", text):
        shown = text
    down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    for line in lines if shown or down * across > 1 else ():
        look.show(line, at, shown)
        if down * across > 1:
            look.merges.append(Merge(line, line + down - 1, at, at + across - 1))


def of_xls(raw: bytes) -> dict[str, Appearance]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=raw,
        formatting_info=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    styles = [
        _Style(
            getattr(book.format_map.get(style.format_key), "format_str", None) or "",
            any(font.struck_out for font in book.font_list[style.font_index :][:1]),
        )
        for style in book.xf_list
    ]

    def shown(cell: Any) -> str | None:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        own = cell.ctype == xlrd.XL_CELL_NUMBER and styles[cell.xf_index].number_format
        return as_shown(str(cell.value), own) if own else None

    found = {}
    for sheet in book.sheets():
        look = found[sheet.name] = Appearance(epoch=_MAC_EPOCH) if book.datemode else Appearance()
        look.hidden_lines = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
        look.hidden_columns = {str(at) for at, about in sheet.colinfo_map.items() if about.hidden}
        look.merges = [
            Merge(above + 1, bottom, left, beyond - 1)
            for above, bottom, left, beyond in sheet.merged_cells
        ]
        for line, cells in enumerate(sheet.get_rows(), 1):
            for at, cell in enumerate(cells):
                look.show(line, at, shown(cell))
                if cell.value != "" and styles[cell.xf_index].cancels:
                    look.cancelled.add((line, at))
    return found
