"""One run of reading: its options, and everything found wrong or doubtful along the way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from analytics.errors import InputError, Problem, where
from analytics.facts.document import Document, Source
from analytics.intake.layouts.saved_headers import read_saved_headers
from analytics.intake.options import ReadOptions
from analytics.language import _, ngettext

# One fault is listed for this many rows, and the rest are counted.
LISTED_ROWS = 1_000
_LONGEST_QUOTE = 200


class UnreadableError(Exception):
    """A whole file cannot be read."""

    def __init__(self, fault: str, cure: str, line: int | None = None) -> None:
        self.fault, self.cure, self.lines = fault, cure, (line,) if line else ()


class BadCellError(Exception):
    """One cell cannot be read. The caller fills in `{header}` and `{text}` in the `fault`."""

    def __init__(self, fault: str, cure: str) -> None:
        self.fault, self.cure = fault, cure


@dataclass(frozen=True)
class SheetProblem(Problem):
    """A problem with a whole sheet or its header.

    The user may solve it by giving one of the `headers` one of the `meanings`: see `save_header`.
    """

    headers: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()
    is_unread: bool = True
    # Those of the `meanings` that most such sheets have, though a sheet can do without them.
    usual: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """What was read from files that have no problem."""

    documents: list[Document]
    warnings: list[Problem]


@dataclass
class Intake:
    """Readers record a problem here and carry on, so that one run names them all.

    In the methods that take `rows`, `{column}` in the fault or cure is filled from each row.
    """

    options: ReadOptions = field(default_factory=ReadOptions)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    @cached_property
    def saved_headers(self) -> Mapping[str, str]:
        return read_saved_headers(self.options.headers)

    def refuse(self, fault: str, cure: str, file: str = "", lines: Iterable[int] = ()) -> None:
        self.problems.append(Problem(fault, cure, file, tuple(lines)))

    def refuse_whole(self, fault: str, cure: str, file: str, lines: Iterable[int] = ()) -> None:
        """For a sheet of which nothing can be read."""
        self.problems.append(SheetProblem(fault, cure, file, tuple(lines)))

    @property
    def lacks_a_sheet(self) -> bool:
        """Whether a sheet could not be read. Checks across tables would only repeat that."""
        return any(
            isinstance(problem, SheetProblem) and problem.is_unread for problem in self.problems
        )

    def warn(self, fault: str, cure: str, file: str = "", lines: Iterable[int] = ()) -> None:
        self.warnings.append(Problem(fault, cure, file, tuple(lines)))

    def refuse_rows(self, rows: pl.DataFrame, fault: str, cure: str) -> None:
        self.problems += _described(rows, None, fault, cure)

    def warn_rows(self, rows: pl.DataFrame, fault: str, cure: str) -> None:
        self.warnings += _described(rows, None, fault, cure)

    def refuse_clashes(self, rows: pl.DataFrame, by: Sequence[str], fault: str, cure: str) -> None:
        """One problem for each group of `rows`, naming all its lines."""
        self.problems += _described(rows, by, fault, cure)

    def warn_clashes(self, rows: pl.DataFrame, by: Sequence[str], fault: str, cure: str) -> None:
        self.warnings += _described(rows, by, fault, cure)

    def raise_problems(self) -> None:
        if self.problems:
            raise InputError(self.problems)

    def take_sources(self) -> tuple[Source, ...]:
        """The files read since the last call."""
        taken, self.sources = tuple(dict.fromkeys(self.sources)), []
        return taken


def _grouped(rows: pl.DataFrame, by: Sequence[str] | None) -> pl.DataFrame:
    if by is None:
        return rows.with_columns(pl.concat_list("file"), pl.concat_list("line"))
    others = pl.exclude(*by, "file", "line")
    return rows.group_by(*by, maintain_order=True).agg("file", "line", others.first())


def _described(
    rows: pl.DataFrame, by: Sequence[str] | None, fault: str, cure: str
) -> list[Problem]:
    if rows.is_empty():
        return []
    problems, groups = [], _grouped(rows, by)
    for row in groups.head(LISTED_ROWS).iter_rows(named=True):
        values = {name: quoted(value) for name, value in row.items()}
        (file, lines), *others = _lines_by_file(row["file"], row["line"]).items()
        also = "".join(" " + _("See also {place}.", place=where(*other)) for other in others)
        problems.append(
            Problem(fault.format_map(values) + also, cure.format_map(values), file, lines)
        )
    if (more := groups.height - LISTED_ROWS) > 0:
        last = problems[-1]
        rest = ngettext(
            "One more row has the same kind of fault.",
            "{count} more rows have the same kind of fault.",
            more,
        )
        problems.append(Problem(rest, _("Mend these first."), last.file, last.lines))
    return problems


def _lines_by_file(files: list[str], lines: list[int]) -> dict[str, tuple[int, ...]]:
    found: dict[str, set[int]] = {}
    for file, line in zip(files, lines, strict=True):
        found.setdefault(file or "", set()).update([line] if line else [])
    return {file: tuple(sorted(own)[:LISTED_ROWS]) for file, own in found.items()}


def quoted(value: object) -> str:
    """A user's value as a message may show it: short, and with no control characters."""
    text = "" if value is None else str(value)
    short = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return "".join(character if character.isprintable() else " " for character in short)
