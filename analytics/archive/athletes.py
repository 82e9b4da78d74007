"""Queries about the athlete's record (Art. 18, 42)."""

from datetime import date
from functools import cached_property

import polars as pl

from analytics.analysis.record import points
from analytics.analysis.record.career import Careers
from analytics.analysis.record.changes import changes
from analytics.analysis.record.sanctions import sanctions
from analytics.archive.athlete_lookup import athlete_meant
from analytics.archive.pinned import Day
from analytics.archive.results import ResultQueries
from analytics.facts.points import BALANCES


class AthleteQueries(ResultQueries):
    """In each query `athlete` is an id or a name that only one athlete has, and None is everybody.

    `as_of` is by default the day that the last championship ended. No answer has a birth date.
    """

    def athletes(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row an athlete: their latest details, career figures and medals."""
        return self._of(athlete, self._careers(as_of).totals)

    def athlete_events(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row an event, oldest first, with the figures of just the matches that they played."""
        return self._of(athlete, self._careers(as_of).events)

    def athlete_meetings(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row for each partner and each opponent, the most frequent first."""
        return self._of(athlete, self._careers(as_of).meetings)

    def athlete_changes(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row for each transfer, and each change in the category played in."""
        careers = self._careers(as_of)
        return self._of(athlete, changes(careers.events, self._facts, careers.as_of))

    def athlete_history(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """Their place in a category's list after each championship that held it, and on `as_of`."""
        careers = self._careers(as_of)
        balances = self._facts[BALANCES].filter(
            pl.col("modality").is_null(), pl.col("date") <= careers.as_of
        )
        categories = {
            one
            for rows in (careers.events, balances)
            for one in self._of(athlete, rows)["category"]
        }
        held = careers.events.filter("finished").select("end", "category").unique().rows()
        held += balances.select("date", "category").unique().rows()
        dated = {*held, *((careers.as_of, category) for _, category in held)}
        lists = (self._list(day, category) for day, category in dated if category in categories)
        return self._of(athlete, points.history(lists))

    def athlete_sanctions(self, athlete: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row a sanction. For the committee: never publish it beside a name (Art. 66)."""
        return self._of(athlete, sanctions(self._facts, self._day(as_of)))

    def explain(
        self,
        athlete: str | None = None,
        *,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        federation: str | None = None,
        club: str | None = None,
    ) -> pl.DataFrame:
        """A row for each event, balance and adjustment, whose `points` add up to the athlete's
        total in that list, before any rounding of totals. Each factor of a result has a column.

        `status` says whether it counts, and `expires` is the first day on which it no longer does.
        """
        listed = self._list(as_of, category, modality, gender, federation, club)
        return self._of(athlete, points.explanation(listed, self._careers(as_of).events))

    @cached_property
    def _careers_by_day(self) -> dict[date, Careers]:
        return {}

    def _careers(self, as_of: Day) -> Careers:
        day = self._day(as_of)
        return self._careers_by_day.setdefault(day, Careers(self._calculation, day))

    def _of(self, athlete: str | None, rows: pl.DataFrame) -> pl.DataFrame:
        if athlete is None:
            return rows
        return rows.filter(athlete=athlete_meant(self._facts, str(athlete)))
