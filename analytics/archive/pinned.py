"""One revision of the store under one rulebook: what every query starts from."""

from datetime import date
from functools import cached_property

from analytics.errors import UnknownNameError
from analytics.facts.championship import CHAMPIONSHIP, EVENTS
from analytics.facts.document import Facts
from analytics.facts.identity import with_merges
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.calculation import Calculation
from analytics.store.location import PathLike, store_path
from analytics.store.store import Store

# A date, its ISO text, or None for the query's own default.
Day = date | str | None


class Pinned:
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


class PinnedChampionships(Pinned):
    """The base of each group of queries about IDF championships."""

    @cached_property
    def _calculation(self) -> Calculation:
        return Calculation(self._facts, self.rulebook)

    @cached_property
    def _narrowings(self) -> dict[tuple[str, str | None], Calculation]:
        return {}

    def _narrowed(self, championship: str, event: str | None = None) -> Calculation:
        """The calculation of one championship or event, which must exist."""
        if (championship, event) not in self._narrowings:
            known = self._facts[CHAMPIONSHIP]["championship"]
            if championship not in known:
                raise UnknownNameError("championship", championship, known)
            events = self._facts[EVENTS].filter(championship=championship)["event"]
            if event is not None and event not in events:
                names = (f"{championship}/{other}" for other in events)
                raise UnknownNameError("event", f"{championship}/{event}", names)
            self._narrowings[championship, event] = self._calculation.narrowed(championship, event)
        return self._narrowings[championship, event]
