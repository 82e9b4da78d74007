"""Workbooks (xlsx, xls, ods) as grids of text, row for row as the spreadsheet numbers them."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import fastexcel
import polars as pl

from analytics.intake.context import UnreadableError
from analytics.intake.formats import appearance, limits
from analytics.intake.formats.sheet import Appearance, Grid
from analytics.language import N_, _


def workbook_grids(raw: bytes) -> list[Grid]:
    try:
        return _grids(raw) or [Grid.of_rows({}, None, Appearance())]
    except (UnreadableError, KeyboardInterrupt):
        raise
    # Damage shows as almost any exception, or as a Rust panic, which is no `Exception`.
    except BaseException as error:
        raise UnreadableError(
            _("This workbook cannot be opened: it is damaged, has a password, or is no workbook."),
            _("Open it in a spreadsheet and save a copy as .xlsx, with no password."),
        ) from error


def _grids(raw: bytes) -> list[Grid]:
    looks = _appearances(raw)
    book = fastexcel.read_excel(raw)
    grids = []
    for name in book.sheet_names:
        if looks and name not in looks:
            continue
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        limits.check_size(sheet.height, sheet.width, limits.WORKBOOK_CELLS)
        cells = pl.DataFrame(sheet)
        cells.columns = [str(column.absolute_index) for column in sheet.available_columns()]
        lines = pl.int_range(1, cells.height + 1, eager=True).alias("line")
        look = looks.get(name, Appearance())
        look.is_hidden = sheet.visible != "visible"
        grids.append(Grid(pl.DataFrame([lines, *cells]), name, look))
    return grids


def _appearances(raw: bytes) -> dict[str, Appearance]:
    """Also refuses a workbook that is too large, before the library fills the memory with it."""
    if not raw.startswith(b"PK"):
        _open_on_trial(raw)
        return appearance.of_xls(raw)
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check(
            size, limits.UNPACKED_BYTES, N_("This has more than {most} bytes when unpacked.")
        )
        # This checks that the stated sizes are true, and finds damage that would change a cell.
        if archive.testzip():
            raise zipfile.BadZipFile
        if "xl/workbook.xml" in archive.namelist():
            return appearance.of_xlsx(archive)
        if "content.xml" in archive.namelist():
            return appearance.of_ods(archive)
    _open_on_trial(raw)
    return {}


def _open_on_trial(raw: bytes) -> None:
    """A binary workbook is measured by opening it, so another process tries that first."""
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("trial_opening.py"))]
    seconds = limits.OPENING_SECONDS + len(raw) / 100_000
    sizes = subprocess.run(command, input=raw, capture_output=True, timeout=seconds, check=True)
    for size in sizes.stdout.splitlines():
        rows, columns = map(int, size.split())
        limits.check_size(rows, columns, limits.WORKBOOK_CELLS)
