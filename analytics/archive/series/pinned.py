"""The Challenge Series at one revision: what its queries start from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import polars as pl

from analytics.archive.pinned import Day, Pinned, as_date
from analytics.challenge.badges import BadgeLedger, badge_ledger
from analytics.challenge.book import require_series_book
from analytics.challenge.leaderboard import Leaderboard
from analytics.challenge.season import Season, seasons_of, weeks_of
from analytics.challenge.week import Week
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.challenge import GIFTS, WEEK_KIND
from analytics.facts.document import Facts
from analytics.rulebook.loading import Rules
from analytics.store.location import PathLike


class PinnedSeries(Pinned):
    _BOOK = "dcs"

    def __init__(
        self, store: PathLike | None = None, *, rules: Rules = None, revision: int | None = None
    ) -> None:
        super().__init__(store, rules=rules, revision=revision)
        require_series_book(self.rulebook)

    def up_to(self, week: str | None = None) -> Self:
        """The series as it stood before the week that follows `week`, which is then the latest."""
        names = list(self._weeks)
        end = names.index(self._week(week).id) + 1
        facts = self._facts.where(WEEK_KIND, pl.col(WEEK_KIND).is_in(names[:end]))
        if later := names[end:]:
            given = pl.col("date") < self._weeks[later[0]].about.date
            facts = facts.replacing(GIFTS, facts[GIFTS].filter(given))
        earlier = type(self)(self._store.path, rules=self.rulebook, revision=self.revision)
        earlier._facts = facts
        return earlier

    @cached_property
    def _facts(self) -> Facts:
        # The IDF's merges are nothing to the series.
        return self._store.facts(self.revision)

    @cached_property
    def _weeks(self) -> dict[str, Week]:
        return {week.id: week for week in weeks_of(self._facts)}

    @cached_property
    def _seasons(self) -> dict[str, Season]:
        return {season.id: season for season in seasons_of(self._weeks.values())}

    @cached_property
    def _badges(self) -> BadgeLedger:
        return badge_ledger(list(self._weeks.values()), self._facts[GIFTS])

    def _week(self, week: str | None) -> Week:
        return self._weeks[self._chosen("week", week, list(self._weeks))]

    def _season(self, season: str | None) -> Season:
        return self._seasons[self._chosen("season", season, list(self._seasons))]

    def _leaderboard(self, season: str | None, as_of: Day = None) -> Leaderboard:
        chosen = self._season(season)
        return Leaderboard(chosen, self.rulebook, as_date(as_of or chosen.last_day))

    def _chosen(self, noun: str, given: str | None, known: Sequence[str]) -> str:
        if given is None and not known:
            raise DominorankError(
                f"{self._store.path}: No week of the Challenge Series is stored here."
                " Run `dominorank import`, or name another store with --store."
            )
        if given is not None and str(given) not in known:
            raise UnknownNameError(noun, str(given), known)
        return known[-1] if given is None else str(given)
