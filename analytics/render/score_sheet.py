"""A round's file, ready to take the scores."""

import io
from collections.abc import Iterable
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook

from analytics.errors import DominorankError
from analytics.facts.championship import INCIDENTS, RESULTS
from analytics.reporting.flat_tables import as_csv


def write_score_sheet(
    sheet: pl.DataFrame, path: Path, *, incidents: Iterable[str] = INCIDENTS
) -> None:
    """Writes a new file. One that is already there may hold scores, so it is left alone."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise DominorankError(f"{path}: The file's name must end in .xlsx or .csv.")
    if path.exists():
        raise DominorankError(
            f"{path}: This file exists and may hold scores. Choose another name, or delete it."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_csv(sheet) if suffix == ".csv" else _workbook(sheet, list(incidents)))


def _csv(sheet: pl.DataFrame) -> bytes:
    # Without the byte order mark, Excel misreads accents.
    return as_csv(sheet).encode("utf-8-sig")


def _workbook(sheet: pl.DataFrame, incidents: list[str]) -> bytes:
    content = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(content, as_text) as book:
        page = book.add_worksheet(RESULTS.name)
        page.write_row(0, 0, sheet.columns, book.add_format({"bold": True, "bottom": 1}))
        page.freeze_panes(1, 0)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        page.repeat_rows(0)
        for index, column in enumerate(sheet):
            cells = {"border": 4, "align": "center"}
            if column.name.startswith(("points", "score")):
                cells["bg_color"] = "#FFF8DC"
            # As text, 007 stays 007, and a penalty of 20% does not become 0.2.
            if column.dtype == pl.String or column.name.startswith("penalty"):
                cells["num_format"] = "@"
            page.write_column(1, index, column.to_list(), book.add_format(cells))
            longest = max(len(str(cell or "")) for cell in (column.name, *column))
            page.set_column(index, index, max(longest + 2, 8))
            if column.name.startswith("incident"):
                choices = {"validate": "list", "source": incidents}
                page.data_validation(1, index, sheet.height, index, choices)
    return content.getvalue()
