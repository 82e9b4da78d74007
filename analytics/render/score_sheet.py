"""A round's file, ready to take the scores and to be imported as it is."""

import io
from pathlib import Path

import polars as pl
from xlsxwriter import Workbook

from analytics.errors import DominorankError
from analytics.facts.championship import INCIDENTS, RESULTS, SIDES
from analytics.facts.spellings import Choices, table_name
from analytics.intake.layouts.forms import SEATS, local_header
from analytics.language import _, current_language
from analytics.reporting.flat_tables import as_csv


def with_names(sheet: pl.DataFrame, seats: pl.DataFrame, championship: str) -> pl.DataFrame:
    """`sheet` with its championship, and beside each id the name and federation from `seats`."""
    columns = [pl.lit(championship).alias("championship")]
    for name in sheet.columns:
        columns.append(pl.col(name))
        if name in ("entrant", *SIDES, *SEATS):
            suffix = "" if name == "entrant" else f"_{name}"
            columns += [
                pl.col(name)
                .replace_strict(seats["entrant"], seats[detail], default=None)
                .alias(detail + suffix)
                for detail in ("name", "federation")
            ]
    return sheet.select(columns)


def write_score_sheet(sheet: pl.DataFrame, path: Path, *, incidents: Choices = INCIDENTS) -> None:
    """Writes a new file. One that is already there may hold scores, so it is left alone."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise DominorankError(_("{file}: The file's name must end in .xlsx or .csv.", file=path))
    if path.exists():
        fault = _(
            "{file}: This file exists and may hold scores. Choose another name, or delete it."
        )
        raise DominorankError(fault.format(file=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(score_sheet_bytes(sheet, path.suffix.lower(), incidents=incidents))


def score_sheet_bytes(sheet: pl.DataFrame, ending: str, *, incidents: Choices = INCIDENTS) -> bytes:
    """The content of a `.csv` or `.xlsx` file, in the current language."""
    lang = current_language()
    words = incidents.written_in(lang)
    sheet = sheet.with_columns(pl.col("^incident.*$").cast(pl.String).replace(words))
    headers = {name: local_header(name, lang) for name in sheet.columns}
    if ending == ".csv":
        # Without the byte order mark, Excel misreads accents.
        return as_csv(sheet.rename(headers)).encode("utf-8-sig")
    return _workbook(sheet, headers, table_name(RESULTS.name, lang), list(words.values()))


def _workbook(
    sheet: pl.DataFrame, headers: dict[str, str], tab: str, incidents: list[str]
) -> bytes:
    content = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(content, as_text) as book:
        page = book.add_worksheet(tab)
        head = {"bold": True, "bottom": 1, "text_wrap": True, "align": "center", "valign": "top"}
        page.write_row(0, 0, headers.values(), book.add_format(head))
        page.set_row(0, 32)
        page.freeze_panes(1, 0)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        page.repeat_rows(0)
        for index, column in enumerate(sheet):
            cells = {"border": 4, "align": "left" if column.name.startswith("name") else "center"}
            if column.name.startswith(("points", "score")):
                cells["bg_color"] = "#FFF8DC"
            # As text, 007 stays 007.
            if column.dtype == pl.String or column.name.startswith("penalty"):
                cells["num_format"] = "@"
            page.write_column(1, index, column.to_list(), book.add_format(cells))
            texts = (*headers[column.name].split(), *(str(cell or "") for cell in column))
            page.set_column(index, index, max(map(len, texts)) + 2)
            if column.name.startswith("incident"):
                choices = {"validate": "list", "source": incidents}
                page.data_validation(1, index, sheet.height, index, choices)
    return content.getvalue()
