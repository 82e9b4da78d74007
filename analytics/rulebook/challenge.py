"""`[challenge]`: the Domino Challenge Series."""

from datetime import time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from analytics.facts.challenge import SEATS, time_zone
from analytics.language import _
from analytics.rulebook.section import Basis, Count, Label, Positive, Section, ruling

# The series' rules have no article numbers to cite.
SERIES_RULE = Basis("series")

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def _clock(given: object) -> str:
    try:
        clock = time.fromisoformat(str(given).zfill(5))
    except ValueError:
        clock = None
    if clock is None or clock.tzinfo or ":" not in str(given):
        raise ValueError(_('it should be a time on the 24-hour clock, like "21:00"'))
    return clock.isoformat("seconds" if clock.second else "minutes")


Zone = Annotated[str, AfterValidator(lambda name: time_zone(name).key)]
Clock = Annotated[str, BeforeValidator(_clock)]


class ChallengeRules(Section):
    goal: Annotated[Positive, SERIES_RULE, Label("Score that ends a game")] = 200
    """The score that ends a game."""

    minutes: Annotated[Positive, SERIES_RULE, Label("Minutes a game")] = 45
    """The time limit of a game, in minutes."""

    on_board: Annotated[Count, SERIES_RULE, Label("First play that scores")] = 10
    """What one play must make before a player can score at all."""

    multiple: Annotated[Positive, SERIES_RULE, Label("Multiple that scores")] = 5
    """A play scores when the open ends total a multiple of this."""

    rounding: Annotated[Positive, SERIES_RULE, Label("Rounding of a hand's award")] = 5
    """The award at the end of a hand is rounded to the nearest multiple of this."""

    opening_double: Annotated[Count, Field(le=6), SERIES_RULE, Label("Opening double")] = 6
    """The double that opens a game, and the hand after a lock."""

    advance: Annotated[Positive, Field(lt=SEATS), ruling(), Label("Players who advance")] = 2
    """How many players go through from each table."""

    quits_to_end: Annotated[
        Positive, Field(lt=SEATS), SERIES_RULE, Label("Empty seats that end a game")
    ] = 2
    """How many seats must be empty for a game to stop early."""

    badges_kept: Annotated[Count, SERIES_RULE, Label("Badges that must be kept")] = 1
    """How many of a season's Elite Six badges a holder may not give away."""

    sign_up_opens_day: Annotated[Day, SERIES_RULE, Label("Day that sign-up opens")] = "thursday"
    """The day on which sign-up opens."""

    sign_up_opens: Annotated[Clock, SERIES_RULE, Label("Time that sign-up opens")] = "06:00"
    """The time at which sign-up opens."""

    sign_up_closes_day: Annotated[Day, SERIES_RULE, Label("Day that sign-up closes")] = "friday"
    """The day on which sign-up closes."""

    sign_up_closes: Annotated[Clock, SERIES_RULE, Label("Time that sign-up closes")] = "21:00"
    """The time at which sign-up closes."""

    # The text says PST and EST all year. We take it to mean the local clock, summer time too.
    sign_up_zone: Annotated[Zone, ruling(), Label("Time zone of sign-up")] = "America/Los_Angeles"
    """The time zone of the sign-up times."""

    start_day: Annotated[Day, SERIES_RULE, Label("Day of play")] = "saturday"
    """The day on which a challenge is played."""

    start: Annotated[Clock, SERIES_RULE, Label("Time to be logged in")] = "12:00"
    """The time by which players must have logged in."""

    start_zone: Annotated[Zone, ruling(), Label("Time zone of the start")] = "America/New_York"
    """The time zone of the start."""
