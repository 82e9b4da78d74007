"""Queries about discipline, eligibility and the audit. None of them gives an athlete's name."""

from datetime import date

import polars as pl

from analytics.archive.pinned import as_date
from analytics.archive.results import ResultQueries
from analytics.rules import discipline
from analytics.rules.finality import finality


class CommitteeQueries(ResultQueries):
    def sanctions(self, *, as_of: date | str | None = None) -> pl.DataFrame:
        """Each athlete's `count` of cards and `status`, in the calendar year up to a date.

        The date is by default the day that the last championship ended.
        """
        return discipline.sanctions(self._facts, self.rulebook.discipline, self._day(as_of))

    def suspensions(self, *, as_of: date | str | None = None) -> pl.DataFrame:
        """The suspensions in force on that date, with the championship that brought each."""
        in_force = discipline.suspended_on(self._facts, self._day(as_of))
        return in_force.select("athlete", "start", "end", "championship")

    def finality(self, championship: str, *, as_of: date | str | None = None) -> pl.DataFrame:
        """One row: whether the results are `provisional` or `final` today, or on another day."""
        facts = self._narrowed(championship).facts
        return finality(facts, self.rulebook.discipline, as_date(as_of or date.today()))

    def audit(self, championship: str, *, as_of: date | str | None = None) -> pl.DataFrame:
        """A row for each departure from the regulations, gravest first; none if all is well.

        `as_of` (default: today) only decides which appeals and protests are open or overdue.
        """
        from analytics.rules.audit.checks import audit

        self._narrowed(championship)
        return audit(self._calculation, championship, as_date(as_of or date.today()))

    def _day(self, as_of: date | str | None) -> date:
        return self._list(as_of).as_of
