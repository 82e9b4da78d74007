"""`[format]`: the event that `simulate` plays. Stored events have their own format."""

from decimal import Decimal
from math import ceil
from typing import Annotated

from pydantic import Field

from analytics.rulebook.section import Count, Positive, Section, article, example


class FormatRules(Section):
    rounds: Annotated[Positive, article("61")] = 15
    goal: Annotated[Positive, article("61")] = 200
    minutes: Annotated[Count, article("61")] = 0
    minutes_per_hand: Annotated[Decimal, Field(ge=1, le=60), example("68")] = Decimal(4)
    minutes_between_rounds: Annotated[Count, example()] = 10

    @property
    def time_limit(self) -> int:
        """`minutes`, or else Art. 61's 40 to 200 and 55 to 300, continued in a straight line."""
        return self.minutes or 40 + (self.goal - 200) * (55 - 40) // 100

    @property
    def most_hands(self) -> int:
        """A hand that has begun in time is played out (Art. 60)."""
        return ceil(self.time_limit / self.minutes_per_hand)
