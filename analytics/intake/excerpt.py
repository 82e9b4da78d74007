"""The rows of a user's file that a problem is about, to show beside it."""

from pathlib import Path

import polars as pl

from analytics.errors import Problem
from analytics.facts.document import TABLES
from analytics.intake.context import Intake
from analytics.intake.formats.files import open_sheets
from analytics.intake.layouts.forms import LAYOUTS, layout_of
from analytics.intake.layouts.headers import find_header
from analytics.intake.options import ReadOptions

# Under a problem with a header, this many rows show what its columns hold.
_EXAMPLES = 3


def rows_concerned(problem: Problem, options: ReadOptions | None = None) -> pl.DataFrame:
    """The problem's lines as typed: `line`, then each column under the user's own header.

    It is empty if the problem names no lines, or if its file is gone or is no table.
    """
    intake, name = Intake(options or ReadOptions()), problem.file
    # After a workbook's name comes a comma and its sheet's.
    paths = [Path(name[:at]) for at, mark in enumerate(f"{name},") if mark == "," and problem.lines]
    for sheet in (sheet for path in paths for sheet in open_sheets(path, intake)):
        if sheet.file == name:
            header = find_header(sheet, [*LAYOUTS, *map(layout_of, TABLES)], {})
            rows = sheet.cells.filter(pl.col("line").is_in(problem.lines))
            if header and problem.lines == (header.line,):
                rows = sheet.cells.filter(pl.col("line") > header.line).head(_EXAMPLES)
            names = {"line": "line"}
            for at in sheet.positions:
                text = header.texts.get(at, "") if header else ""
                is_free = text and text not in names.values()
                names[at] = text if is_free else f"{text} ({int(at) + 1})".strip()
            return rows.rename(names)
    return pl.DataFrame(schema={"line": pl.Int64})
