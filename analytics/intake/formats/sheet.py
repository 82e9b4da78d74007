"""A grid of text, however it was saved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import polars as pl

from analytics.facts.document import Source
from analytics.intake import limits


class UnreadableError(Exception):
    """A whole file cannot be read."""

    def __init__(self, fault: str, cure: str, line: int | None = None) -> None:
        self.fault, self.cure, self.lines = fault, cure, (line,) if line else ()


def too_large(what: str, most: int) -> UnreadableError:
    return UnreadableError(
        f"This has more than {most:,} {what}, which is the most that can be read.",
        "Check that it is the right file, and remove whatever is not results.",
    )


def check_size(rows: int, columns: int, most_cells: int = limits.CELLS) -> None:
    if rows > limits.ROWS:
        raise too_large("rows", limits.ROWS)
    if columns > limits.COLUMNS:
        raise too_large("columns", limits.COLUMNS)
    if rows * columns > most_cells:
        raise too_large("cells", most_cells)


@dataclass(frozen=True)
class Grid:
    """`cells` has `line`, and a text column for each position, named "0", "1" and so on."""

    cells: pl.DataFrame
    tab: str | None = None
    # In delimited text, how many cells a line spells out, empty ones included.
    width_of: Callable[[int], int] | None = None
    # Whether it is known that no cell has spaces around it, and that an empty one is null.
    is_trim: bool = False

    @classmethod
    def of_rows(cls, rows: list[list[str]], lines: list[int], tab: str | None = None) -> Self:
        used = [max((n for n, cell in enumerate(row, 1) if cell), default=0) for row in rows]
        check_size(len(rows), width := max(used, default=0))
        columns = {
            str(n): pl.Series([row[n] if n < len(row) else None for row in rows], dtype=pl.String)
            for n in range(width)
        }
        return cls(pl.DataFrame({"line": pl.Series(lines, dtype=pl.Int64), **columns}), tab)


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows of a grid that hold anything, trimmed, with null for an empty cell."""

    source: Source
    stem: str  # the file's name without its ending
    tab: str | None  # its name in a workbook
    cells: pl.DataFrame
    width_of: Callable[[int], int] | None

    @classmethod
    def of(cls, grid: Grid, source: Source, stem: str) -> Self:
        cells, text = grid.cells, pl.exclude("line")
        if not grid.is_trim:
            trimmed = cells.lazy().with_columns(text.str.strip_chars())
            cells = trimmed.with_columns(pl.when(text != "").then(text)).collect()
        filled = pl.any_horizontal(
            False, *(pl.col(n).is_not_null() for n in grid.cells.columns[1:])
        )
        return cls(source, stem, grid.tab, cells.filter(filled), grid.width_of)

    @property
    def file(self) -> str:
        """Where a message says that it is."""
        return self.source.file if self.tab is None else f"{self.source.file}, sheet '{self.tab}'"

    @property
    def positions(self) -> list[str]:
        return self.cells.columns[1:]

    @property
    def looks_like_data(self) -> bool:
        """A cover or a page of notes has no run of rows with several cells each."""
        top = self.cells.head(limits.HEADER_ROWS).drop("line").rows() if self.positions else []
        return sum(len(row) - row.count(None) > 1 for row in top) > 1
