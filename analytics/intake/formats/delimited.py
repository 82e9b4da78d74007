"""CSV and its relatives: which separator they use, and the line on which each row starts."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

import polars as pl

from analytics.intake.context import UnreadableError
from analytics.intake.formats import limits
from analytics.intake.formats.sheet import Grid
from analytics.language import _

SEPARATORS = ",;\t|"
_SAMPLE_LINES = 200
# The separator once quotation marks have been taken off. A text file that holds it is refused.
_BETWEEN = "\0"


def delimited_grid(text: str) -> Grid:
    limits.check_size(text.count("\n"), 0)
    # Excel obeys a first line such as `sep=;`.
    if declared := re.match(r'"?sep=([ -!#-~\t])"?[,;]*\n', text, re.IGNORECASE):
        text = text[declared.end() - 1 :]
    filled = filter(str.strip, text[:200_000].split("\n"))
    sample = [line[:2000] for line in islice(filled, _SAMPLE_LINES)]
    separator = declared[1] if declared else max(SEPARATORS, key=partial(_evidence, sample))
    if '"' in text:
        lines, separator = pl.Series([*_unquoted(text.split("\n"), separator)]), _BETWEEN
    else:
        lines = pl.Series([text]).str.split("\n").explode()
    # Spreadsheets may save thousands of empty cells after the last one of each row.
    used = lines.str.strip_chars_end(separator).str.count_matches(separator, literal=True)
    last = used.top_k(1).item()
    limits.check_size(len(lines) - 1, last + 1)
    cells = lines.str.split_exact(separator, last).struct.unnest()
    cells.columns = [str(position) for position in range(last + 1)]
    return Grid(
        cells.with_row_index("line", 1).cast({"line": pl.Int64}),
        width_of=lambda line: lines[line - 1].count(separator) + 1,
    )


def _evidence(lines: list[str], separator: str) -> tuple[bool, int]:
    """How likely a `separator` is: whether it gives a header row, then how many cuts it makes."""
    rows = [re.sub(r'"[^"]*"', "x", line).split(separator) for line in lines]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, 0
    usual = max(widths, key=lambda width: (width - 1) * widths[width])
    others = "".join(mark for mark in SEPARATORS if mark != separator)

    def is_header(row: list[str]) -> bool:
        filled = [cell.strip() for cell in row if cell.strip()]
        words = [cell for cell in filled if re.fullmatch(rf"\D[^{others}]*", cell)]
        return len(row) >= usual - 1 and len(words) > 1 and len(words) >= len(filled) * 0.8

    return any(map(is_header, rows[: limits.HEADER_ROWS])), (usual - 1) * widths[usual]


def _unquoted(lines: list[str], separator: str) -> Iterator[str]:
    """Each row on the line where it starts. The further lines of a long row are left empty."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if "\n" in (joined := _BETWEEN.join(row)):
                _check_quotes(lines[start - 1 : reader.line_num], row, separator)
            yield joined
            yield from [""] * (reader.line_num - start)
            start = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(
            _('A quotation mark (") opens a cell here and is not closed where the cell ends.'),
            _("Remove the mark, or close it."),
            start,
        ) from error


def _check_quotes(lines: list[str], row: list[str], separator: str) -> None:
    """A stray quote would silently turn the rows after it into one cell."""
    text = "\n".join(lines)
    list(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
    if any("\n" in cell and cell.count(separator) >= max(3, len(row) - 1) for cell in row):
        raise csv.Error
