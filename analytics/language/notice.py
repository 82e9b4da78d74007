"""Something that the reader of a figure should know. The catalogues word it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Notice:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)
