"""A flaw in a week or a play log, and the rows that show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol


class Sourced(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...


@dataclass(frozen=True)
class Flaw:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    file: str = ""
    lines: tuple[int, ...] = ()


def found(code: str, *rows: Sourced, **values: object) -> Flaw:
    """A flaw in `rows`, which are all of one file."""
    lines = sorted({row.line for row in rows if row.line})
    return Flaw(code, values, rows[0].file or "" if rows else "", tuple(lines))
