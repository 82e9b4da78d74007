"""When a week's sign-up opens and closes, and when play starts. Moments are in UTC."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

from analytics.rulebook.challenge import ChallengeRules, Day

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
