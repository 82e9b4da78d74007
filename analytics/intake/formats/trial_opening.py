"""A trial opening of the workbook on standard input, run as a program of its own.

A damaged xls file can make the workbook library hang, or abort the whole process.
"""

import sys
from contextlib import suppress

import fastexcel

MOST_MEMORY = 2_000_000_000


def main() -> None:
    """Prints the rows and columns of each sheet."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = fastexcel.read_excel(sys.stdin.buffer.read())
    for name in book.sheet_names:
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        print(sheet.height, sheet.width)


if __name__ == "__main__":
    main()
