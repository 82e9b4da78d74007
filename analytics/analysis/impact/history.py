"""What a proposal is replayed on: something that gives a ranking list under any rulebook."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, ClassVar, Protocol

import polars as pl

from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.proposal import Change
from analytics.language.notice import Notice
from analytics.rulebook.book import Rulebook


class Listing(Protocol):
    """A ranking list, with the awards behind it and what its reader should know."""

    @property
    def table(self) -> pl.DataFrame: ...

    @property
    def ledger(self) -> pl.DataFrame: ...

    @property
    def notices(self) -> list[Notice]: ...


@dataclass(frozen=True)
class Scope:
    """Which list is replayed. `championships` gives the name of each id."""

    as_of: date
    category: str | None = None
    modality: str | None = None
    gender: str | None = None
    season: str | None = None
    championships: Mapping[str, str] = field(default_factory=dict)


class History(ABC):
    """One ranking list's past. Only `listing` is needed to replay a change of `[ranking]`."""

    replayable: ClassVar[tuple[str, ...]] = ("ranking",)

    def __init__(self, baseline: Rulebook, scope: Scope) -> None:
        self.baseline = baseline
        self.scope = scope

    @abstractmethod
    def listing(self, rulebook: Rulebook) -> Listing: ...

    def applied(self, section: str, key: str) -> tuple[Any, ...]:
        """The values that a setting has had under the baseline."""
        return (getattr(getattr(self.baseline, section), key),)

    def categories(self, rulebook: Rulebook) -> dict[str, Listing]:
        """The list of each category, where there are categories."""
        return {}

    def events(self, rulebook: Rulebook) -> EventReplay | None:
        """The events classified again, where they have a classification."""
        return None

    def gaps(self, changes: Sequence[Change], rulebook: Rulebook) -> list[Notice]:
        """Where the records are too thin to replay `changes` in full."""
        return []
