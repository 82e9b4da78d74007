"""The Domino Challenge Series: its weeks, its seasons and its badges."""

import polars as pl

from analytics.archive.pinned import Day
from analytics.archive.series.impact import SeasonImpactQueries
from analytics.archive.series.weeks import WeekQueries
from analytics.challenge import frames
from analytics.challenge.badges import may_play
from analytics.challenge.verdict import doubted
from analytics.language.notice import Notice

_SERIES_NAMES = {"athlete": "member", "championship": "week", "events": "weeks", "end": "date"}


class Series(WeekQueries, SeasonImpactQueries):
    """The Challenge Series at one revision of the store. Its answers are polars frames.

    `rules` decides the leaderboard's points; each week keeps the [challenge] settings that it was
    played under. A `season` or a `week` that is left out is the latest.
    """

    def seasons(self) -> list[str]:
        """The stored seasons, oldest first."""
        return list(self._seasons)

    def weeks(self, season: str | None = None) -> pl.DataFrame:
        """A season's weeks, oldest first, with how far each has been played."""
        return frames.calendar(self._season(season).weeks)

    def leaderboard(self, season: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """The season's table, or as it stood on a date. `points` includes `bonus`."""
        return self._leaderboard(season, as_of).table.rename(_SERIES_NAMES, strict=False)

    def leaderboard_notices(self, season: str | None = None, *, as_of: Day = None) -> list[Notice]:
        """What the leaderboard leaves out or takes on trust, and whether it is only an example."""
        board = self._leaderboard(season, as_of)
        counted = [w for w in board.season.weeks if w.finished and w.about.date <= board.as_of]
        return [*board.notices, *(notice for week in counted for notice in doubted(week))]

    def points(self, season: str | None = None, *, as_of: Day = None) -> pl.DataFrame:
        """A row a player a week: how each total on the leaderboard comes about."""
        entries = self._leaderboard(season, as_of).ledger.rename(_SERIES_NAMES, strict=False)
        return entries.sort("date", "week", "place", "member").select(
            *("week", "date", "member", "name", "place", "table_points", "weight"),
            *("place_points", "win_points", "bonus", "counted", "points"),
        )

    def players(self, season: str | None = None) -> pl.DataFrame:
        """Each player's statistics over the season's finished weeks."""
        return self._season(season).players

    def badges(self, season: str | None = None) -> pl.DataFrame:
        """The season's Elite Six badges, with who won and who now holds each."""
        chosen = self._season(season)
        roster = chosen.weeks[0].roster
        return frames.frame(
            "badge date winner winner_name holder holder_name gifts may_play",
            (
                (
                    *(name, badge.week.about.date, badge.winner, roster.name(badge.winner)),
                    *(badge.holder, roster.name(badge.holder), len(badge.gifts)),
                    may_play(badge.holder, roster, chosen.last_day),
                )
                for name, badge in self._badges.badges.items()
                if badge.week.season == chosen.id
            ),
        )

    def gifts(self, season: str | None = None) -> pl.DataFrame:
        """The gifts of those badges that stand. `audit` reports any that do not."""
        chosen = self._season(season)
        name = chosen.weeks[0].roster.name
        badges = [b for b in self._badges.badges.values() if b.week.season == chosen.id]
        return frames.frame(
            "date badge giver giver_name receiver receiver_name",
            (
                (
                    gift.date,
                    gift.badge,
                    gift.giver,
                    name(gift.giver),
                    gift.receiver,
                    name(gift.receiver),
                )
                for badge in badges
                for gift in badge.gifts
            ),
        ).sort("date", maintain_order=True)

    def badges_notices(self, season: str | None = None) -> list[Notice]:
        """Whether any recorded gift is left out, because it does not stand."""
        chosen = self._season(season).id
        elsewhere = {week.id for week in self._weeks.values() if week.season != chosen}
        count = sum(gift.badge not in elsewhere for gift in self._badges.refused)
        return [Notice("gifts_refused", {"count": count})] if count else []
