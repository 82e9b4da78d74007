"""`[pairing]`: who meets whom. `[format]`: the event that `simulate` plays."""

from decimal import Decimal
from math import ceil
from typing import Annotated

from pydantic import Field

from analytics.rulebook.section import (
    Count,
    Label,
    Positive,
    Section,
    Switch,
    article,
    example,
    ruling,
)


class PairingRules(Section):
    separate_countries: Annotated[
        Switch, article("63"), Label("Partners from different federations in round 1")
    ] = True
    """Whether round 1 gives each athlete a partner from another federation, as far as possible."""

    winner_at_last_table: Annotated[
        Switch, article("63"), Label("A sure winner plays at the last table")
    ] = True
    """Whether, at a world championship, an entrant who can no longer be caught plays at the last
    table.
    """

    avoid_rematches: Annotated[Switch, ruling("63"), Label("Avoid rematches")] = False
    """Whether pairing tries to keep apart those who have already played against each other."""

    avoid_repeated_partners: Annotated[Switch, ruling("63"), Label("Avoid repeated partners")] = (
        False
    )
    """Whether pairing tries to give each athlete a partner they have not yet had."""

    avoid_team_mates: Annotated[Switch, ruling("63"), Label("Keep team-mates apart")] = False
    """Whether pairing tries to keep team-mates from playing against each other."""

    draw: Annotated[Count, ruling("63"), Label("Number of the draw")] = 1
    """The number of the draw that orders entrants whom results, seeds and the ranking leave level.
    Another number gives another draw.
    """


class FormatRules(Section):
    # Stored events have their own format.
    rounds: Annotated[Positive, article("61"), Label("Matches in an event")] = 15
    """How many matches each entrant plays in a simulated event."""

    goal: Annotated[Positive, article("61"), Label("Points to win a match")] = 200
    """The points that win a simulated match."""

    minutes: Annotated[Count, article("61"), Label("Minutes a match")] = 0
    """A simulated match's time limit; 0 for that of its goal (40 minutes to 200, 55 to 300, and in
    line with those for other goals).
    """

    minutes_per_hand: Annotated[
        Decimal, Field(ge=1, le=60), example("68"), Label("Minutes a hand")
    ] = Decimal(4)
    """How long a simulated hand takes."""

    minutes_between_rounds: Annotated[Count, example(), Label("Minutes between rounds")] = 10
    """The pause between the rounds of a simulated event."""

    @property
    def time_limit(self) -> int:
        """`minutes`, or else Art. 61's 40 to 200 and 55 to 300, continued in a straight line."""
        return self.minutes or 40 + (self.goal - 200) * (55 - 40) // 100

    @property
    def most_hands(self) -> int:
        """A hand that has begun in time is played out (Art. 60)."""
        return ceil(self.time_limit / self.minutes_per_hand)
