"""What a check finds, and the rows that show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol


class Sourced(Protocol):
    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...


@dataclass(frozen=True)
class Finding:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    file: str = ""
    lines: tuple[int, ...] = ()


def found(code: str, *rows: Sourced, **values: object) -> Finding:
    """A finding about `rows`, which are all of one file."""
    lines = sorted({row.line for row in rows if row.line})
    return Finding(code, values, rows[0].file or "" if rows else "", tuple(lines))
