"""A grid of text, however it was saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

import polars as pl

from analytics.facts.document import Source
from analytics.facts.table import FactTable
from analytics.intake.cells.dates import SPREADSHEET_EPOCH
from analytics.intake.formats import limits
from analytics.language import _

# Garbled text shows one accented letter as two signs, such as `Ã¡` for `á`. One of the two is not
# an ordinary letter, so this pattern does not match `Núñez` or `Нина`.
_SIGN = r"[^\x00-\x7fÀ-ÿА-я]"
_MAY_BE_GARBLED = rf"[^\x00-\x7f]{_SIGN}|{_SIGN}[^\x00-\x7f]|[ÃÂ]( |$)"


class Merge(NamedTuple):
    """The first and last line, and the first and last position, of a merged cell."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass
class Appearance:
    """What a spreadsheet shows that its cells' values do not tell."""

    # By position and line, the text of each cell that does not show its bare value.
    shown: dict[str, dict[int, str]] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[str] = field(default_factory=set)
    # The line and position of each cell that is struck through, or whose format shows nothing.
    cancelled: set[tuple[int, int]] = field(default_factory=set)
    is_hidden: bool = False
    epoch: date = SPREADSHEET_EPOCH

    def show(self, line: int, at: int, text: str | None) -> None:
        if text:
            self.shown.setdefault(str(at), {})[line] = text

    def hide_columns(self, first: int, beyond: int) -> None:
        self.hidden_columns.update(map(str, range(first, min(beyond, limits.COLUMNS))))

    def applied_to(self, cells: pl.DataFrame) -> pl.DataFrame:
        """`cells` as they are shown, with a merged cell repeated down its first column."""
        line = pl.col("line")
        for at in self.shown.keys() & cells.columns:
            shown = line.replace_strict(self.shown[at], default=None, return_dtype=pl.String)
            cells = cells.with_columns(pl.coalesce(shown, at).alias(at))
        bottoms: dict[str, dict[int, int]] = {}
        for merge in self.merges:
            bottoms.setdefault(str(merge.left), {})[merge.top] = merge.bottom
        for at in bottoms.keys() & cells.columns:
            last = line.replace_strict(bottoms[at], default=None, return_dtype=pl.Int64)
            top = pl.when(last.is_not_null()).then(pl.col(at).fill_null("")).forward_fill()
            spread = pl.when(line <= last.forward_fill()).then(top).otherwise(at)
            cells = cells.with_columns(spread.alias(at))
        return cells


@dataclass(frozen=True, eq=False)
class Grid:
    """`cells` has `line`, and a text column for each position, named "0", "1" and so on."""

    cells: pl.DataFrame
    tab: str | None = None  # its name in a workbook
    look: Appearance = field(default_factory=Appearance)
    # In delimited text, how many cells a line has, counting the empty ones.
    width_of: Callable[[int], int] | None = None

    @classmethod
    def of_rows(
        cls, rows: Mapping[int, Mapping[int, str]], tab: str | None, look: Appearance
    ) -> Self:
        """From each cell's text, by line and position."""
        width = max((at + 1 for row in rows.values() for at in row), default=0)
        limits.check_size(len(rows), width)
        columns = {str(at): [row.get(at) for row in rows.values()] for at in range(width)}
        schema = {"line": pl.Int64, **dict.fromkeys(columns, pl.String)}
        return cls(pl.DataFrame({"line": [*rows], **columns}, schema), tab, look)


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet(Grid):
    """The rows of a grid that hold anything, as shown and trimmed, with null for an empty cell."""

    source: Source
    stem: str  # the file's name without its ending
    # Each text whose accents were garbled: its first `line`, as `written`, and as `meant`.
    mended: pl.DataFrame
    # What its name says, as `sheets_in` reads it. `Resultados parejas ronda 3` has all three.
    table: FactTable | None = None
    round: int | None = None
    rest_of_name: tuple[str, ...] = ()  # of the tab's name, the file's and the folder's

    @classmethod
    def of(cls, grid: Grid, source: Source, stem: str) -> Self:
        cells, text = grid.look.applied_to(grid.cells), pl.exclude("line")
        if (mended := _garbled(cells)).height:
            cells = cells.with_columns(text.replace(mended["written"], mended["meant"]))
        filled = pl.any_horizontal(False, *(pl.col(at).is_not_null() for at in cells.columns[1:]))
        trimmed = cells.lazy().with_columns(text.str.strip_chars())
        cells = trimmed.with_columns(pl.when(text != "").then(text)).filter(filled).collect()
        return cls(
            cells, grid.tab, grid.look, grid.width_of, source=source, stem=stem, mended=mended
        )

    @cached_property
    def file(self) -> str:
        """Where a message says that it is."""
        if self.tab is None:
            return self.source.file
        return _("{file}, sheet '{sheet}'", file=self.source.file, sheet=self.tab)

    def event_among(self, events: Mapping[str, str]) -> str | None:
        """The event that its name gives. `events` has each event's id by its folded names."""
        return next((events[text] for text in self.rest_of_name if text in events), None)

    @property
    def positions(self) -> list[str]:
        return self.cells.columns[1:]

    @property
    def looks_like_data(self) -> bool:
        """A cover or a page of notes has no run of rows with several cells each."""
        top = self.cells.head(limits.HEADER_ROWS).drop("line").rows() if self.positions else []
        return sum(len(row) - row.count(None) > 1 for row in top) > 1


def beyond_ascii(cells: pl.DataFrame, pattern: str) -> pl.DataFrame:
    """The `line` and `text` of each cell that is not plain ASCII and fits the pattern."""
    found = [pl.DataFrame(schema={"line": pl.Int64, "text": pl.String})]
    for column in cells.drop("line"):
        if (is_wide := column.str.len_bytes() != column.str.len_chars()).any():
            found.append(cells.select("line", text=column.name).filter(is_wide))
    rows = pl.concat(found)
    # Compiling a pattern of Unicode letters takes longer than reading a small file.
    return rows.filter(rows["text"].str.contains(pattern)) if rows.height else rows


def _garbled(cells: pl.DataFrame) -> pl.DataFrame:
    suspects = beyond_ascii(cells, _MAY_BE_GARBLED).sort("line", descending=True)
    lines = {text: line for line, text in suspects.rows()}
    rows = []
    if lines:
        from ftfy import fix_encoding

        rows = [
            (n, text, meant) for text, n in lines.items() if (meant := fix_encoding(text)) != text
        ]
    schema = {"line": pl.Int64, "written": pl.String, "meant": pl.String}
    return pl.DataFrame(sorted(rows), schema, orient="row")
