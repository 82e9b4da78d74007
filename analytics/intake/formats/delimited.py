"""CSV and its relatives: which separator they use, and the line on which each row starts."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

import polars as pl

from analytics.intake import limits
from analytics.intake.formats.sheet import Grid, UnreadableError, check_size

SEPARATORS = ",;\t|"
_SAMPLE_LINES = 200


def delimited_grid(text: str) -> Grid:
    check_size(text.count("\n"), 0)
    # Excel obeys a first line such as `sep=;`.
    if declared := re.match(r'"?sep=([ -!#-~\t])"?[,;]*\n', text, re.IGNORECASE):
        text = text[declared.end() - 1 :]
    filled = filter(str.strip, text[:200_000].split("\n"))
    sample = [line[:2000] for line in islice(filled, _SAMPLE_LINES)]
    separator = declared[1] if declared else max(SEPARATORS, key=partial(_evidence, sample))
    return _line_by_line(text, separator, sample) or _record_by_record(text, separator)


def _evidence(lines: list[str], separator: str) -> tuple[bool, int]:
    """Whether `separator` cuts out a row of words to head the other rows, and how many cells."""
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


def _line_by_line(text: str, separator: str, sample: list[str]) -> Grid | None:
    """The fast way, for text in which every line is one row and every quote is in order."""
    if '"' not in text:
        # Nearly always, no row is wider than the first few, and the rest need not be measured.
        width = max((line.count(separator) + 1 for line in sample), default=1)
        with suppress(pl.exceptions.ComputeError, pl.exceptions.SchemaError, UnreadableError):
            return _parsed(text, separator, width, cut=False)
    lines = pl.Series([text]).str.split("\n").explode()
    bare, mark = lines, rf"\x{ord(separator):02x}"
    if '"' in text:
        cell = rf'(?:"(?:[^"]|"")*"|[^"{mark}]*)'
        if not lines.str.contains(rf"^{cell}(?:{mark}{cell})*$").all():
            return None
        bare = lines.str.replace_all(r'"[^"]*"', "x")
    width = bare.str.count_matches(separator, literal=True).top_k(1).item() + 1
    if width > limits.COLUMNS:
        width = bare.str.strip_chars_end(separator).str.count_matches(mark).top_k(1).item() + 1
    return _parsed(text, separator, width, cut=True)


def _parsed(text: str, separator: str, width: int, *, cut: bool) -> Grid | None:
    """A row of more than `width` cells is an error, unless it may be `cut`."""
    ending = "" if text.endswith("\n") else "\n"
    lines = text.count("\n") + len(ending)
    check_size(lines, width)
    # The line put in front keeps polars from skipping empty lines at the top.
    cells = pl.read_csv(
        f"{separator * (width - 1)}\n{text}{ending}".encode(),
        has_header=False,
        separator=separator,
        schema={str(position): pl.String for position in range(width)},
        truncate_ragged_lines=cut,
    )
    numbered = cells.rechunk().with_row_index("line").cast({"line": pl.Int64}).slice(1)
    if numbered.height != lines:
        return None

    def width_of(line: int) -> int:
        return re.sub(r'"[^"]*"', "x", text.split("\n", line)[line - 1]).count(separator) + 1

    may_be_padded = any(mark in text for mark in '" \t\v\f' if mark != separator)
    return Grid(numbered, width_of=width_of, is_trim=text.isascii() and not may_be_padded)


def _record_by_record(text: str, separator: str) -> Grid:
    rows = dict(_records(text.split("\n"), separator))
    widths = {start: len(row) for start, row in rows.items()}
    return replace(Grid.of_rows([*rows.values()], [*rows]), width_of=widths.__getitem__)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if any("\n" in cell for cell in row):
                _check_quotes(lines[start - 1 : reader.line_num], row, separator)
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(
            'A quotation mark (") opens a cell here and is not closed where the cell ends.',
            "Remove the mark, or close it.",
            start,
        ) from error


def _check_quotes(lines: list[str], row: list[str], separator: str) -> None:
    """A stray quote would swallow the rows after it without a sound."""
    text = "\n".join(lines)
    list(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
    if any("\n" in cell and cell.count(separator) >= max(3, len(row) - 1) for cell in row):
        raise csv.Error
