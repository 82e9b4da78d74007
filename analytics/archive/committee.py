"""Queries about discipline, eligibility and the audit. None of them gives an athlete's name."""

import re
from datetime import date

import polars as pl

from analytics.archive.pinned import Day
from analytics.archive.results import ResultQueries
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.given import as_date
from analytics.facts.names import words
from analytics.language import current_language
from analytics.language.catalogue import catalogue
from analytics.rules import discipline
from analytics.rules.finality import finality


class CommitteeQueries(ResultQueries):
    def sanctions(
        self, *, as_of: Day = None, public: bool = False, championship: str | None = None
    ) -> pl.DataFrame:
        """Each athlete's `count` of cards and `status`, in the calendar year up to a date.

        The date is by default the day that the last championship ended. `public` empties `athlete`,
        and adds the competition `number` at `championship`: by default the last to have begun.
        """
        day = self._day(as_of)
        counts = discipline.sanctions(self._facts, self.rulebook.discipline, day)
        return self._by_number(counts, championship, day) if public else counts

    def suspensions(
        self, *, as_of: Day = None, public: bool = False, championship: str | None = None
    ) -> pl.DataFrame:
        """The suspensions in force or still to begin on that date, and what brought each."""
        day = self._day(as_of)
        unserved = discipline.unserved_suspensions(self._facts, day)
        periods = unserved.select("athlete", "start", "end", "championship")
        return self._by_number(periods, championship, day) if public else periods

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

    def audit_checks(self, championship: str, *, lang: str | None = None) -> pl.DataFrame:
        """A row for each of the audit's checks, with the `reason` if it did not run in full.

        Its `status` is `ran`, `partly`, `could_not` or `not_needed`.

        >>> from analytics import sample_archive
        >>> checks = sample_archive().audit_checks("world-2026")
        >>> checks.filter(check="age")["status"].item()
        'ran'
        """
        from analytics.rules.audit.audited import Audited
        from analytics.rules.audit.coverage import coverage

        self._narrowed(championship)
        audited = Audited(self._calculation, championship, date.today())
        return coverage(audited, catalogue(lang or current_language()))

    def _by_number(self, rows: pl.DataFrame, championship: str | None, day: date) -> pl.DataFrame:
        """The order of the ids would give names away too, so the rows are sorted afresh."""
        if championship is None:
            begun = self._facts[CHAMPIONSHIP].filter(pl.col("start") <= day)
            championship = (
                begun.sort("start", "championship").select(pl.last("championship")).item()
            )
        else:
            self._narrowed(championship)
        listed = (
            self._facts[ATHLETES]
            .filter(pl.col("championship").eq_missing(championship))
            .join(rows, on="athlete", how="semi")
        )
        numbers = {
            athlete: number
            for athlete, name, number in listed.select("athlete", "name", "number").iter_rows()
            if number and not _spells(number, name) and not _repeats(number, athlete)
        }
        return rows.select(
            pl.col("athlete")
            .replace_strict(numbers, default=None, return_dtype=pl.String)
            .alias("number"),
            pl.lit(None, pl.String).alias("athlete"),
            pl.exclude("athlete"),
        ).sort(*discipline.in_number_order("number"), *rows.columns, nulls_last=True)


def _spells(code: str, name: str) -> bool:
    """Whether a code holds a word of the name, as "jperez" does. Initials give nobody away."""
    letters = "".join(words(code))
    return any(len(word) > 2 and word.isalpha() and word in letters for word in words(name))


def _repeats(number: str, athlete: str) -> bool:
    """Whether a number leads to the athlete's page, as 7 does for the id "VEN-007"."""
    own, of_id = (
        {int(digits) for digits in re.findall(r"\d+", code)} for code in (number, athlete)
    )
    return number.casefold() == athlete.casefold() or bool(own & of_id)
