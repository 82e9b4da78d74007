"""`[challenge]`: the Domino Challenge Series."""

from datetime import time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from analytics.facts.challenge import SEATS, time_zone
from analytics.language import N_, _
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
    goal: Annotated[
        Positive,
        SERIES_RULE,
        Label(N_("Score that ends a game"), N_("The score that ends a game.")),
    ] = 200
    minutes: Annotated[
        Positive,
        SERIES_RULE,
        Label(N_("Minutes a game"), N_("The time limit of a game, in minutes.")),
    ] = 45
    on_board: Annotated[
        Count,
        SERIES_RULE,
        Label(
            N_("First play that scores"),
            N_("What one play must make before a player can score at all."),
        ),
    ] = 10
    multiple: Annotated[
        Positive,
        SERIES_RULE,
        Label(
            N_("Multiple that scores"),
            N_("A play scores when the open ends total a multiple of this."),
        ),
    ] = 5
    rounding: Annotated[
        Positive,
        SERIES_RULE,
        Label(
            N_("Rounding of a hand's award"),
            N_("The award at the end of a hand is rounded to the nearest multiple of this."),
        ),
    ] = 5
    opening_double: Annotated[
        Count,
        Field(le=6),
        SERIES_RULE,
        Label(N_("Opening double"), N_("The double that opens a game, and the hand after a lock.")),
    ] = 6
    advance: Annotated[
        Positive,
        Field(lt=SEATS),
        ruling(),
        Label(N_("Players who advance"), N_("How many players go through from each table.")),
    ] = 2
    quits_to_end: Annotated[
        Positive,
        Field(lt=SEATS),
        SERIES_RULE,
        Label(
            N_("Empty seats that end a game"),
            N_("How many seats must be empty for a game to stop early."),
        ),
    ] = 2
    badges_kept: Annotated[
        Count,
        SERIES_RULE,
        Label(
            N_("Badges that must be kept"),
            N_("How many of a season's Elite Six badges a holder may not give away."),
        ),
    ] = 1
    sign_up_opens_day: Annotated[
        Day, SERIES_RULE, Label(N_("Day that sign-up opens"), N_("The day on which sign-up opens."))
    ] = "thursday"
    sign_up_opens: Annotated[
        Clock,
        SERIES_RULE,
        Label(N_("Time that sign-up opens"), N_("The time at which sign-up opens.")),
    ] = "06:00"
    sign_up_closes_day: Annotated[
        Day,
        SERIES_RULE,
        Label(N_("Day that sign-up closes"), N_("The day on which sign-up closes.")),
    ] = "friday"
    sign_up_closes: Annotated[
        Clock,
        SERIES_RULE,
        Label(N_("Time that sign-up closes"), N_("The time at which sign-up closes.")),
    ] = "21:00"
    # The text says PST and EST all year. We take it to mean the local clock, summer time too.
    sign_up_zone: Annotated[
        Zone, ruling(), Label(N_("Time zone of sign-up"), N_("The time zone of the sign-up times."))
    ] = "America/Los_Angeles"
    start_day: Annotated[
        Day, SERIES_RULE, Label(N_("Day of play"), N_("The day on which a challenge is played."))
    ] = "saturday"
    start: Annotated[
        Clock,
        SERIES_RULE,
        Label(N_("Time to be logged in"), N_("The time by which players must have logged in.")),
    ] = "12:00"
    start_zone: Annotated[
        Zone, ruling(), Label(N_("Time zone of the start"), N_("The time zone of the start."))
    ] = "America/New_York"
