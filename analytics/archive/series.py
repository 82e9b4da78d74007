"""The Domino Challenge Series: its weeks, its seasons and its badges."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

import polars as pl

from analytics.archive.pinned import PathLike, Pinned, as_date
from analytics.challenge import frames
from analytics.challenge.badges import BadgeLedger, badge_ledger, may_play
from analytics.challenge.findings import doubted, findings_frame
from analytics.challenge.leaderboard import Leaderboard
from analytics.challenge.played_under import require_series_book
from analytics.challenge.season import Season, weeks_of
from analytics.challenge.week import Week
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.challenge import GIFTS
from analytics.facts.document import Facts
from analytics.rulebook.book import Rulebook
from analytics.rules.notice import Notice

_SERIES_NAMES = {"athlete": "member", "championship": "week", "events": "weeks", "end": "date"}


class Series(Pinned):
    """The Challenge Series at one revision of the store. Its answers are polars frames.

    `rules` decides the leaderboard's points; each week keeps the [challenge] settings that it was
    played under. A `season` or a `week` that is left out is the latest.
    """

    _BOOK = "dcs"

    def __init__(
        self,
        store: PathLike | None = None,
        *,
        rules: PathLike | Rulebook | None = None,
        revision: int | None = None,
    ) -> None:
        super().__init__(store, rules=rules, revision=revision)
        require_series_book(self.rulebook)

    def seasons(self) -> list[str]:
        """The stored seasons, oldest first."""
        return sorted(self._seasons, key=lambda name: self._seasons[name].last_day)

    def weeks(self, season: str | None = None) -> pl.DataFrame:
        """A season's weeks, oldest first, with how far each has been played."""
        return frames.calendar(self._season(season).weeks)

    def bracket(self, week: str | None = None) -> pl.DataFrame:
        """A row a player a round, with their `position` at the table and its `outcome`."""
        return frames.bracket(self._week(week))

    def places(self, week: str | None = None) -> pl.DataFrame:
        """Everyone who took part in a week. `place` is empty until the final is decided."""
        return frames.places(self._week(week))

    def audit(self, week: str | None = None) -> pl.DataFrame:
        """What breaks the rules in a week; with none named, in any week or any gift."""
        if week is not None:
            return findings_frame([self._week(week)], {})
        return findings_frame(list(self._weeks.values()), self._badges.refused)

    def leaderboard(
        self, season: str | None = None, *, as_of: date | str | None = None
    ) -> pl.DataFrame:
        """The season's table, or as it stood on a date. `points` includes `bonus`."""
        return self._leaderboard(season, as_of).table.rename(_SERIES_NAMES, strict=False)

    def leaderboard_notices(
        self, season: str | None = None, *, as_of: date | str | None = None
    ) -> list[Notice]:
        """What the leaderboard leaves out or takes on trust, and whether it is only an example."""
        board = self._leaderboard(season, as_of)
        counted = [w for w in board.season.weeks if w.finished and w.about.date <= board.as_of]
        return [*board.notices, *(notice for week in counted for notice in doubted(week))]

    def points(self, season: str | None = None) -> pl.DataFrame:
        """A row a player a week: how each total on the leaderboard comes about."""
        entries = self._leaderboard(season).ledger.rename(_SERIES_NAMES, strict=False)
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

    def placings(self, season: str | None = None) -> pl.DataFrame:
        """The season as the ranking library takes it, whatever the points rules."""
        return self._season(season).placings

    @cached_property
    def _facts(self) -> Facts:
        return self._store.facts(self.revision)

    @cached_property
    def _weeks(self) -> dict[str, Week]:
        return {week.id: week for week in weeks_of(self._facts)}

    @cached_property
    def _seasons(self) -> dict[str, Season]:
        weeks: dict[str, list[Week]] = {}
        for week in self._weeks.values():
            weeks.setdefault(week.season, []).append(week)
        return {name: Season(name, its_weeks) for name, its_weeks in weeks.items()}

    @cached_property
    def _badges(self) -> BadgeLedger:
        return badge_ledger(list(self._weeks.values()), self._facts[GIFTS])

    def _week(self, week: str | None) -> Week:
        return self._weeks[self._chosen("week", week, list(self._weeks))]

    def _season(self, season: str | None) -> Season:
        return self._seasons[self._chosen("season", season, self.seasons())]

    def _chosen(self, noun: str, given: str | None, known: Sequence[str]) -> str:
        if given is None and not known:
            raise DominorankError(
                f"{self._store.path}: No week of the Challenge Series is stored here."
                " Run `dominorank import`, or name another store with --store."
            )
        if given is not None and str(given) not in known:
            raise UnknownNameError(noun, str(given), known)
        return known[-1] if given is None else str(given)

    def _leaderboard(self, season: str | None, as_of: date | str | None = None) -> Leaderboard:
        chosen = self._season(season)
        return Leaderboard(chosen, self.rulebook, as_date(as_of or chosen.last_day))
