"""Queries about one week of the Challenge Series."""

import polars as pl

from analytics.archive.series.pinned import PinnedSeries
from analytics.challenge import frames
from analytics.challenge.seating import next_round
from analytics.challenge.verdict import doubted, findings_frame, week_notices
from analytics.language.notice import Notice
from analytics.rulebook.challenge import ChallengeRules


class WeekQueries(PinnedSeries):
    def bracket(self, week: str | None = None) -> pl.DataFrame:
        """A row a player a round, with their `position` at the table and its `outcome`."""
        return frames.bracket(self._week(week))

    def places(self, week: str | None = None) -> pl.DataFrame:
        """Everyone who took part in a week. `place` is empty until the final is decided."""
        return frames.places(self._week(week))

    def week_notices(self, week: str | None = None) -> list[Notice]:
        """Whether a week is unfinished, and whether its audit puts its places in doubt."""
        return week_notices(self._week(week))

    def week_rules(self, week: str | None = None) -> ChallengeRules:
        """The [challenge] settings that a week was played under."""
        return self._week(week).rules

    def seating(self, week: str | None = None) -> pl.DataFrame:
        """The next round, with empty scores. It has no rows if no round can be seated."""
        chosen = self._week(week)
        return frames.seats_frame(next_round(chosen).seats, chosen.roster)

    def seating_notices(self, week: str | None = None) -> list[Notice]:
        """Who is not seated and why, or why nobody is."""
        chosen = self._week(week)
        return next_round(chosen).notices + doubted(chosen)

    def audit(self, week: str | None = None) -> pl.DataFrame:
        """What breaks the rules in a week and in the gifts of its badge; by default, in all."""
        named = self._week(week)
        weeks = list(self._weeks.values()) if week is None else [named]
        refused = {g: why for g, why in self._badges.refused.items() if week in (None, g.badge)}
        return findings_frame(weeks, refused)
