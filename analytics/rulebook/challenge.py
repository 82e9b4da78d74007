"""`[challenge]`: the Domino Challenge Series."""

from datetime import time
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field

from analytics.facts.challenge import SEATS
from analytics.rulebook.section import Basis, Count, Positive, Section, ruling

# The series' rules have no article numbers to cite.
SERIES_RULE = Basis("series")

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise ValueError('it should be a time zone\'s name, like "America/New_York"') from error
    return name


def _clock(given: object) -> str:
    try:
        clock = time.fromisoformat(str(given).zfill(5))
    except ValueError:
        clock = None
    if clock is None or clock.tzinfo or ":" not in str(given):
        raise ValueError('it should be a time on the 24-hour clock, like "21:00"')
    return clock.isoformat("seconds" if clock.second else "minutes")


Zone = Annotated[str, AfterValidator(_known_zone)]
Clock = Annotated[str, BeforeValidator(_clock)]


class ChallengeRules(Section):
    goal: Annotated[Positive, SERIES_RULE] = 200
    minutes: Annotated[Positive, SERIES_RULE] = 45
    on_board: Annotated[Count, SERIES_RULE] = 10
    multiple: Annotated[Positive, SERIES_RULE] = 5
    rounding: Annotated[Positive, SERIES_RULE] = 5
    opening_double: Annotated[Count, Field(le=6), SERIES_RULE] = 6
    advance: Annotated[Positive, Field(lt=SEATS), ruling()] = 2
    quits_to_end: Annotated[Positive, Field(lt=SEATS), SERIES_RULE] = 2
    badges_kept: Annotated[Count, SERIES_RULE] = 1
    sign_up_opens_day: Annotated[Day, SERIES_RULE] = "thursday"
    sign_up_opens: Annotated[Clock, SERIES_RULE] = "06:00"
    sign_up_closes_day: Annotated[Day, SERIES_RULE] = "friday"
    sign_up_closes: Annotated[Clock, SERIES_RULE] = "21:00"
    # The text says PST and EST all year. We take it to mean the local clock, summer time too.
    sign_up_zone: Annotated[Zone, ruling()] = "America/Los_Angeles"
    start_day: Annotated[Day, SERIES_RULE] = "saturday"
    start: Annotated[Clock, SERIES_RULE] = "12:00"
    start_zone: Annotated[Zone, ruling()] = "America/New_York"
