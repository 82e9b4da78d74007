"""Sizes far above real use. Past them a file is refused before it can exhaust the memory."""

from analytics.intake.context import UnreadableError
from analytics.language import N_, _, current_language
from analytics.language.catalogue import catalogue

FILE_BYTES = 300_000_000
UNPACKED_BYTES = 500_000_000
MARKUP_BYTES = 30_000_000
ROWS = 12_000_000
COLUMNS = 1_000
CELLS = 100_000_000
WORKBOOK_CELLS = 20_000_000
# The time that a small xls workbook may take to open. A larger one has longer.
OPENING_SECONDS = 30
# A header must be among the first rows that hold anything. This is how many are searched.
HEADER_ROWS = 50


def check(size: int, most: int, fault: str) -> None:
    """Refuses a file whose `size` is above `most`. `fault` is English, with a place for `most`."""
    if size > most:
        raise UnreadableError(
            _(fault, most=catalogue(current_language()).number(most)),
            _(
                "That is the most that can be read. Check that it is the right file, and remove"
                " whatever is not results, such as a stray value far below the table."
            ),
        )


def check_size(rows: int, columns: int, most_cells: int = CELLS) -> None:
    check(rows, ROWS, N_("This has more than {most} rows."))
    check(columns, COLUMNS, N_("This has more than {most} columns."))
    check(rows * columns, most_cells, N_("This has more than {most} cells."))
