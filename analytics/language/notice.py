"""Something that the reader of a figure should know."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analytics.language import current_language


@dataclass(frozen=True)
class Notice:
    """Programs read `code` and `values`. `text` is its English, marked with `N_` or `plural`."""

    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    text: str | tuple[str, str] = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        from analytics.language.catalogue import catalogue

        return catalogue(current_language()).notice(self)
