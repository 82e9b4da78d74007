"""`[format]`: the event that `simulate` plays. Stored events have their own format."""

from decimal import Decimal
from math import ceil
from typing import Annotated

from pydantic import Field

from analytics.rulebook.section import Count, Label, Positive, Section, article, example


class FormatRules(Section):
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
