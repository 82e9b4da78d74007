"""Workbooks (xlsx, xls, ods) as grids of text, row for row as the spreadsheet numbers them."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import polars as pl

from analytics.intake import limits
from analytics.intake.formats.sheet import Grid, UnreadableError, check_size, too_large
from analytics.intake.formats.xlsx import Extras, xlsx_extras

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_ERROR = b'value-type="error"'
# A cell's record that holds an error, or a formula's record whose result is one.
_XLS_ERROR = re.compile(
    rb"\x05\x02\x08\x00.{7}\x01|\x06\x00.\x00.{6}\x02\x00.\x00\x00\x00\xff\xff", re.DOTALL
)


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLE))


def hides_failed_formulas(raw: bytes) -> bool:
    """Whether an xls or ods workbook, known to be sound, has error cells that read as empty."""
    if raw.startswith(_OLE):
        return bool(_XLS_ERROR.search(raw))
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return "content.xml" in archive.namelist() and _ODS_ERROR in archive.read("content.xml")


def workbook_grids(raw: bytes) -> list[Grid]:
    try:
        return _grids(raw)
    except (UnreadableError, KeyboardInterrupt):
        raise
    # Damage shows as almost any exception, or as a Rust panic, which is no `Exception`.
    except BaseException as error:
        raise UnreadableError(
            "This workbook cannot be opened: it is damaged, has a password, or is no workbook.",
            "Open it in a spreadsheet and save a copy as .xlsx, with no password.",
        ) from error


def _grids(raw: bytes) -> list[Grid]:
    import fastexcel

    extras = _inspected(raw) if raw.startswith(_ZIP) else {}
    if not extras:
        _probe(raw)
    book = fastexcel.read_excel(raw)
    grids = []
    for name in book.sheet_names:
        if name in extras and extras[name] is None:
            continue
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        check_size(sheet.height, sheet.width, limits.WORKBOOK_CELLS)
        cells = pl.DataFrame(sheet)
        cells.columns = [str(column.absolute_index) for column in sheet.available_columns()]
        lines = pl.int_range(1, cells.height + 1, eager=True).alias("line")
        numbered = pl.DataFrame([lines, *cells])
        grids.append(Grid((extras.get(name) or Extras()).applied_to(numbered), name))
    return grids


def _probe(raw: bytes) -> None:
    """Only an xlsx workbook can be measured without opening it, so any other is opened apart."""
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("probe.py"))]
    seconds = limits.OPENING_SECONDS + len(raw) / 100_000
    sizes = subprocess.run(command, input=raw, capture_output=True, timeout=seconds, check=True)
    for size in sizes.stdout.splitlines():
        rows, columns = map(int, size.split())
        check_size(rows, columns, limits.WORKBOOK_CELLS)


def _inspected(raw: bytes) -> dict[str, Extras | None]:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise too_large("bytes when unpacked", limits.UNPACKED_BYTES)
        # This also proves the sizes true, and finds damage that would only garble a cell.
        if archive.testzip():
            raise zipfile.BadZipFile
        return xlsx_extras(archive) if "xl/workbook.xml" in archive.namelist() else {}
