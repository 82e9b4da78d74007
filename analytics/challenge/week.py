"""One week: who may play, the times of sign-up and start, and the knockout's places."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

import polars as pl

from analytics.challenge.knockout import KnockoutRound, KnockoutTable, Seat
from analytics.challenge.replay import ScoredLog, replay
from analytics.errors import DominorankError
from analytics.facts.challenge import (
    BANS,
    MEMBERS,
    PLAYED_UNDER,
    PLAYS,
    RESULTS,
    SIGNUPS,
    TILES_LEFT,
    WEEK,
)
from analytics.facts.document import Facts
from analytics.language import _
from analytics.rulebook.book import Rulebook
from analytics.rulebook.challenge import ChallengeRules, Day


@dataclass(frozen=True)
class SeriesRoster:
    names: dict[str, str] = field(default_factory=dict)
    memberships: dict[str, tuple[date, date]] = field(default_factory=dict)
    bans: dict[str, date] = field(default_factory=dict)

    @classmethod
    def of(cls, facts: Facts) -> "SeriesRoster":
        members = facts[MEMBERS].select("member", "name", "joined", "until").rows()
        return cls(
            {member: name for member, name, *_ in members},
            {member: (start or date.min, end or date.max) for member, _, start, end in members},
            dict(facts[BANS].select("member", "date").rows()),
        )

    def name(self, member: str) -> str:
        return self.names.get(member, member)

    def is_member(self, member: str, day: date) -> bool:
        joined, until = self.memberships.get(member, (date.max, date.min))
        return joined <= day <= until

    def is_banned(self, member: str, day: date) -> bool:
        return member in self.bans and self.bans[member] <= day


DAYS: tuple[Day, ...] = get_args(Day)


class Schedule(NamedTuple):
    opens: datetime
    closes: datetime
    starts: datetime


def schedule(day: date, rules: ChallengeRules) -> Schedule:
    """The times of a challenge played on `day`."""
    closing_day = _last(rules.sign_up_closes_day, day)
    opening_day = _last(rules.sign_up_opens_day, closing_day)
    if opening_day == closing_day and rules.sign_up_opens >= rules.sign_up_closes:
        opening_day -= timedelta(weeks=1)
    return Schedule(
        _moment(opening_day, rules.sign_up_opens, rules.sign_up_zone),
        _moment(closing_day, rules.sign_up_closes, rules.sign_up_zone),
        _moment(day, rules.start, rules.start_zone),
    )


def _last(weekday: Day, up_to: date) -> date:
    return up_to - timedelta(days=(up_to.weekday() - DAYS.index(weekday)) % 7)


def _moment(day: date, clock: str, zone: str) -> datetime:
    local = datetime.combine(day, time.fromisoformat(clock), ZoneInfo(zone))
    return local.astimezone(UTC).replace(tzinfo=None)


class SignUp(NamedTuple):
    member: str
    signed_up: datetime | None
    order: int | None
    logged_in: datetime | None
    file: str
    line: int


class About(NamedTuple):
    week: str
    date: date
    name: str | None
    season: str | None
    elite_six: bool
    invented: bool
    file: str
    line: int


@dataclass(frozen=True)
class Week:
    """`facts` are this week's alone."""

    facts: Facts
    roster: SeriesRoster

    @cached_property
    def about(self) -> About:
        return About._make(self.facts[WEEK].select(About._fields).row(0))

    @property
    def id(self) -> str:
        return self.about.week

    @property
    def season(self) -> str:
        return self.about.season or str(self.about.date.year)

    @property
    def level(self) -> str:
        """What the rulebook's `level_weight` calls it."""
        return "elite_six" if self.about.elite_six else "weekly"

    @cached_property
    def rules(self) -> ChallengeRules:
        return recorded(self.facts)

    @cached_property
    def replay(self) -> ScoredLog:
        return replay(self.facts[PLAYS], self.facts[TILES_LEFT], self.rules, self.facts[RESULTS])

    @cached_property
    def schedule(self) -> Schedule:
        return schedule(self.about.date, self.rules)

    @cached_property
    def signups(self) -> dict[str, SignUp]:
        """In sign-up order."""
        rows = self.facts[SIGNUPS].sort("signed_up", "order", "line", nulls_last=True)
        return {row[0]: SignUp._make(row) for row in rows.select(SignUp._fields).iter_rows()}

    def in_sign_up_order(self, members: set[str]) -> list[str]:
        return [m for m in self.signups if m in members] + sorted(members - set(self.signups))

    def refusals(self, member: str) -> Iterator[str]:
        """Every reason why `member` may not play this week."""
        day, signup = self.about.date, self.signups.get(member)
        if self.roster.is_banned(member, day):
            yield "banned"
        # With no roster at all, the audit says so once instead.
        if self.roster.names and not self.roster.is_member(member, day):
            yield "not_a_member"
        if signup and signup.signed_up and signup.signed_up < self.schedule.opens:
            yield "early_sign_up"
        if signup and signup.signed_up and signup.signed_up > self.schedule.closes:
            yield "late_sign_up"
        if signup and signup.logged_in and signup.logged_in > self.schedule.starts:
            yield "late_arrival"

    @cached_property
    def admitted(self) -> set[str]:
        return {member for member in self.signups if not any(self.refusals(member))}

    @cached_property
    def seats(self) -> list[Seat]:
        rows = self.facts[RESULTS].sort("round", "table", "seat", "member", nulls_last=True)
        return [Seat._make(row) for row in rows.select(Seat._fields).iter_rows()]

    @cached_property
    def expelled(self) -> set[str]:
        return {seat.member for seat in self.seats if seat.incident == "expelled"}

    @cached_property
    def rounds(self) -> list[KnockoutRound]:
        numbers = sorted({seat.round for seat in self.seats})
        rounds: list[KnockoutRound] = []
        for number in numbers:
            due = rounds[-1].advancing if rounds else self.admitted
            seats = [seat for seat in self.seats if seat.round == number]
            rounds.append(
                KnockoutRound(number, due, seats, self.rules.advance, number == numbers[-1])
            )
        return rounds

    @property
    def tables(self) -> list[KnockoutTable]:
        return [table for round in self.rounds for table in round.tables]

    @cached_property
    def finished(self) -> bool:
        decided = not any(round.undecided for round in self.rounds)
        return decided and any(round.is_final for round in self.rounds)

    @cached_property
    def _last_rounds(self) -> dict[str, int]:
        """Each player's last round. A row that only marks a beaten player as gone is ignored."""
        return {
            seat.member: round.number
            for round in self.rounds
            for seat in round.seats
            if seat.played or not seat.is_gone or seat.member in round.due
        }

    @cached_property
    def reached(self) -> dict[str, int]:
        """The last round of everyone who took part."""
        took_part = {seat.member for seat in self.seats if seat.played}
        return {who: round for who, round in self._last_rounds.items() if who in took_part}

    @cached_property
    def places(self) -> dict[str, int]:
        """Empty until the week is finished. Whoever never played, or was expelled, has none."""
        if not self.finished:
            return {}
        placed = {who: round for who, round in self.reached.items() if who not in self.expelled}
        final = self.rounds[-1]
        at = final.tables[0].positions
        finalists = {m: at.get(m, len(at) + 1) for m in placed if placed[m] == final.number}
        # All who went further count, placed or not: one forfeit must not lift a whole round.
        of_round = {
            round.number: 1 + sum(last > round.number for last in self._last_rounds.values())
            for round in self.rounds
        }
        return {member: of_round[round] for member, round in placed.items()} | {
            member: 1 + sum(other < own for other in finalists.values())
            for member, own in finalists.items()
        }

    @property
    def winner(self) -> str | None:
        first = [member for member, place in self.places.items() if place == 1]
        return first[0] if len(first) == 1 else None


def require_series_book(rulebook: Rulebook) -> None:
    if rulebook.book != "dcs":
        raise DominorankError(
            _(
                "These rules extend '{book}', so they are not the Challenge Series'."
                ' Name a rulebook that says extends = "dcs", or leave --rules out.',
                book=rulebook.book,
            )
        )


def recording(week: Facts, rules: ChallengeRules) -> Facts:
    """A week keeps the settings that it was played under."""
    settings = [(week[WEEK]["week"][0], key, json.dumps(value)) for key, value in rules]
    rows = pl.DataFrame(settings, schema=["week", "setting", "value"], orient="row")
    return week.replacing(PLAYED_UNDER, rows)


def recorded(week: Facts) -> ChallengeRules:
    settings = week[PLAYED_UNDER].select("setting", "value").iter_rows()
    return ChallengeRules.model_validate({key: json.loads(value) for key, value in settings})
