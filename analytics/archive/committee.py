"""Queries about discipline, eligibility and the audit. None of them gives an athlete's name."""

from datetime import date

import polars as pl

from analytics.archive.pinned import Day, as_date
from analytics.archive.results import ResultQueries
from analytics.facts.championship import ATHLETES
from analytics.importing.names import words
from analytics.rules import discipline
from analytics.rules.finality import finality


class CommitteeQueries(ResultQueries):
    def sanctions(self, *, as_of: Day = None, public: bool = False) -> pl.DataFrame:
        """Each athlete's `count` of cards and `status`, in the calendar year up to a date.

        The date is by default the day that the last championship ended. With `public`, an id that
        spells out its athlete's name is left empty.
        """
        counts = discipline.sanctions(self._facts, self.rulebook.discipline, self._day(as_of))
        return self._without_telling_ids(counts) if public else counts

    def suspensions(self, *, as_of: Day = None, public: bool = False) -> pl.DataFrame:
        """The suspensions in force or still to begin on that date, and what brought each."""
        unserved = discipline.unserved_suspensions(self._facts, self._day(as_of))
        periods = unserved.select("athlete", "start", "end", "championship")
        return self._without_telling_ids(periods) if public else periods

    def finality(self, championship: str, *, as_of: Day = None) -> pl.DataFrame:
        """One row: whether the results are `provisional` or `final` today, or on another day."""
        facts = self._narrowed(championship).facts
        return finality(facts, self.rulebook.discipline, as_date(as_of or date.today()))

    def audit(self, championship: str, *, as_of: Day = None, notes: bool = True) -> pl.DataFrame:
        """A row for each departure from the regulations, gravest first; none if all is well.

        `as_of` (default: today) only decides which appeals and protests are open or overdue.
        It is quicker without `notes`, the mildest findings.
        """
        from analytics.rules.audit.checks import audit

        self._narrowed(championship)
        day = as_date(as_of or date.today())
        return audit(self._calculation, championship, day, notes=notes)

    def _without_telling_ids(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Such rows go last, or their place in the list would give the name away."""
        named = self._facts[ATHLETES].join(rows, on="athlete", how="semi")
        telling = [a for a, name in named.select("athlete", "name").rows() if _spells(a, name)]
        hidden = pl.col("athlete").is_in(telling)
        return pl.concat(
            [
                rows.filter(~hidden),
                rows.filter(hidden).with_columns(athlete=pl.lit(None, pl.String)).sort(pl.all()),
            ]
        )


def _spells(athlete: str, name: str) -> bool:
    """Whether an id holds a word of the name, as "jperez" does. Initials give nobody away."""
    letters = "".join(words(athlete))
    return any(len(word) > 2 and word.isalpha() and word in letters for word in words(name))
