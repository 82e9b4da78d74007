"""The settings that the technical committee checks a championship against."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from analytics.language import _
from analytics.rulebook.section import Count, Label, Positive, Section, article, ruling

# Bounded so that any date plus such a period is still a date.
_Days = Annotated[Positive, Field(le=36_500)]
_Years = Annotated[Count, Field(le=100)]


class DisciplineRules(Section):
    """`[discipline]`: what cards add up to, and how long sanctions and appeals last."""

    yellow_counts: Annotated[Positive, article("66"), Label("A yellow card counts")] = 1
    """What a yellow card adds to an athlete's count for the year."""

    red_counts: Annotated[Positive, article("66"), Label("A red card counts")] = 2
    """What a direct red card adds to that count."""

    black_counts: Annotated[Positive, article("66"), Label("A black card counts")] = 3
    """What a direct black card adds to that count."""

    red_at: Annotated[Positive, article("66"), Label("Count that makes a red card")] = 2
    """The count that amounts to a red card."""

    black_at: Annotated[Positive, article("66"), Label("Count that makes a black card")] = 3
    """The count that amounts to a black card."""

    min_suspension_years: Annotated[
        _Years, article("66"), Label("Shortest suspension, in years")
    ] = 1
    """The shortest suspension for a direct black card, in years; 0 if none is required."""

    max_suspension_years: Annotated[
        _Years, article("66"), Label("Longest suspension, in years")
    ] = 3
    """The longest suspension for a direct black card, in years."""

    appeal_days: Annotated[_Days, article("99"), Label("Days to appeal")] = 15
    """For how many days after a championship a sanction may be appealed."""

    decision_days: Annotated[_Days, article("100"), Label("Days to decide an appeal")] = 60
    """Within how many days an appeal must be decided."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.red_at > self.black_at:
            raise ValueError(_("red_at may not be above black_at"))
        if self.min_suspension_years > self.max_suspension_years:
            raise ValueError(_("min_suspension_years may not be above max_suspension_years"))
        return self


class EligibilityRules(Section):
    """`[eligibility]`: who may enter what."""

    u15_from_age: Annotated[Positive, article("41"), Label("Age for under 15")] = 12
    """The age at which an athlete moves up to under 15."""

    u18_from_age: Annotated[Positive, ruling("41"), Label("Age for under 18")] = 15
    """The age at which an athlete moves up to under 18."""

    open_from_age: Annotated[Positive, article("41"), Label("Age for the open category")] = 18
    """The age at which an athlete moves up to the open category."""

    max_team_substitutions: Annotated[Count, article("27"), Label("Substitutes for a team")] = 1
    """How many athletes a team may replace in an event."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.u15_from_age <= self.u18_from_age <= self.open_from_age:
            raise ValueError(_("the ages must rise from u15_from_age to open_from_age"))
        return self


class LimitRules(Section):
    """`[limits]`: how long a world championship's events may be."""

    max_rounds: Annotated[Positive, article("61"), Label("Most rounds")] = 15
    """The most rounds in an event of a world championship."""

    max_goal: Annotated[Positive, article("61"), Label("Highest ordinary goal")] = 200
    """The highest ordinary goal at a world championship."""

    long_goal: Annotated[Positive, article("61"), Label("Goal allowed by exception")] = 300
    """The higher goal that is allowed by exception."""

    long_goal_min_rounds: Annotated[
        Positive, article("61"), Label("Fewest rounds to that goal")
    ] = 7
    """The fewest rounds in an event played to that higher goal."""
