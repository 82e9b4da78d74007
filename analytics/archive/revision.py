"""One revision of the store under one rulebook: what every query starts from."""

from datetime import date
from functools import cached_property
from typing import TypedDict

from analytics.facts.document import Facts
from analytics.facts.identity import with_merges
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.shipped import PathLike, store_path
from analytics.store.store import Store

# A date, its ISO text, or None for the query's own default.
Day = date | str | None


class AtRevision:
    """Later imports never change its answers, and it never holds the store open."""

    _BOOK = "idf"

    def __init__(
        self,
        store: PathLike | None = None,
        *,
        rules: Rules = None,
        revision: int | None = None,
    ) -> None:
        self._store = Store(store_path(store))
        self.rulebook = as_rulebook(rules, self._BOOK)
        self.revision = self._store.revision(revision)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at revision {self.revision}>"

    @cached_property
    def _facts(self) -> Facts:
        return with_merges(self._store.facts(self.revision))


class WhichList(TypedDict, total=False):
    """The arguments of `Archive.ranking`."""

    as_of: Day
    category: str
    modality: str | None
    gender: str | None
    federation: str | None
    club: str | None
