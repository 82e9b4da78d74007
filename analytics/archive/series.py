"""The Domino Challenge Series in the store: its weeks, its seasons and its badges."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import polars as pl

from analytics.analysis.impact.history import SeasonHistory
from analytics.analysis.impact.proposal import Proposed
from analytics.analysis.impact.replay import Replay, TableName, named_table
from analytics.archive.revision import AtRevision, Day
from analytics.arguments import as_date
from analytics.challenge import frames
from analytics.challenge.audit import doubted, findings_frame, week_notices
from analytics.challenge.badges import BadgeLedger, badge_ledger, may_play
from analytics.challenge.leaderboard import Leaderboard
from analytics.challenge.season import Season, seasons_of, weeks_of
from analytics.challenge.seating import next_round
from analytics.challenge.week import Week, require_series_book
from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.challenge import GIFTS, WEEK_KIND
from analytics.facts.document import Facts
from analytics.language import _, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.challenge import ChallengeRules
from analytics.rulebook.loading import Rules
from analytics.shipped import PathLike

_SERIES_NAMES = {"athlete": "member", "championship": "week", "events": "weeks", "end": "date"}


class Series(AtRevision):
    """The Challenge Series at one revision of the store. Its answers are polars frames.

    `rules` decides the leaderboard's points; each week keeps the [challenge] settings that it was
    played under. A `season` or a `week` that is left out is the latest.
    """

    _BOOK = "dcs"

    def __init__(
        self, store: PathLike | None = None, *, rules: Rules = None, revision: int | None = None
    ) -> None:
        super().__init__(store, rules=rules, revision=revision)
        require_series_book(self.rulebook)

    def up_to(self, week: str | None = None) -> Self:
        """The series with `week` as its latest: as it stood just before the next week."""
        names = list(self._weeks)
        end = names.index(self._week(week).id) + 1
        facts = self._facts.where(WEEK_KIND, pl.col(WEEK_KIND).is_in(names[:end]))
        if later := names[end:]:
            given = pl.col("date") < self._weeks[later[0]].about.date
            facts = facts.replacing(GIFTS, facts[GIFTS].filter(given))
        earlier = type(self)(self._store.path, rules=self.rulebook, revision=self.revision)
        earlier._facts = facts
        return earlier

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

    def impact(
        self,
        proposal: Proposed,
        *,
        show: TableName = "ranking",
        season: str | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """Each member's place and points without and with a proposal, or the table to `show`."""
        return named_table([self._replay(season, as_of).study(proposal)], show)

    def impact_notices(
        self, proposal: Proposed, *, season: str | None = None, as_of: Day = None
    ) -> list[Notice]:
        """What the two leaderboards leave out, and what could not be replayed."""
        return self._replay(season, as_of).study(proposal).notices

    def sweep(
        self,
        setting: str,
        *,
        proposal: Proposed | None = None,
        season: str | None = None,
        as_of: Day = None,
    ) -> pl.DataFrame:
        """A row for each value, as in "ranking.per_win=0:5:1", tried on top of any `proposal`."""
        return self._replay(season, as_of).sweep(setting, proposal).table

    def _replay(self, season: str | None, as_of: Day) -> Replay:
        return Replay(SeasonHistory(self._leaderboard(season, as_of)))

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
        """The valid gifts of the season's badges. `audit` reports the others."""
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
        """Whether any recorded gift is left out, because it breaks a rule."""
        chosen = self._season(season).id
        elsewhere = {week.id for week in self._weeks.values() if week.season != chosen}
        count = sum(gift.badge not in elsewhere for gift in self._badges.refused)
        text = plural(
            "One recorded gift of a badge does not stand, and is left out. The audit says why.",
            "{count} recorded gifts of badges do not stand, and are left out. The audit says why.",
        )
        return [Notice("gifts_refused", {"count": count}, text)] if count else []

    @cached_property
    def _facts(self) -> Facts:
        # The IDF's merges of athletes do not apply to the series' members.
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
                _(
                    "{store}: No week of the Challenge Series is stored here."
                    " Run `dominorank import`, or name another store with --store.",
                    store=self._store.path,
                )
            )
        if given is not None and str(given) not in known:
            raise UnknownNameError(noun, str(given), known)
        return known[-1] if given is None else str(given)
