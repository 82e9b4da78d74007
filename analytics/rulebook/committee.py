"""The settings that the technical committee checks a championship against."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from analytics.rulebook.section import Count, Positive, Section, article

# Bounded so that any date plus such a period is still a date.
_Days = Annotated[Positive, Field(le=36_500)]
_Years = Annotated[Count, Field(le=100)]


class DisciplineRules(Section):
    """`[discipline]`: what cards add up to, and how long sanctions and appeals last."""

    yellow_counts: Annotated[Positive, article("66")] = 1
    red_counts: Annotated[Positive, article("66")] = 2
    black_counts: Annotated[Positive, article("66")] = 3
    red_at: Annotated[Positive, article("66")] = 2
    black_at: Annotated[Positive, article("66")] = 3
    min_suspension_years: Annotated[_Years, article("66")] = 1
    max_suspension_years: Annotated[_Years, article("66")] = 3
    appeal_days: Annotated[_Days, article("99")] = 15
    decision_days: Annotated[_Days, article("100")] = 60

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.red_at > self.black_at:
            raise ValueError("red_at may not be above black_at")
        if self.min_suspension_years > self.max_suspension_years:
            raise ValueError("min_suspension_years may not be above max_suspension_years")
        return self


class EligibilityRules(Section):
    """`[eligibility]`: who may enter what."""

    u15_from_age: Annotated[Positive, article("41")] = 12
    u18_from_age: Annotated[Positive, article("41")] = 15
    open_from_age: Annotated[Positive, article("41")] = 18
    max_team_substitutions: Annotated[Count, article("27")] = 1

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.u15_from_age <= self.u18_from_age <= self.open_from_age:
            raise ValueError("the ages must rise from u15_from_age to open_from_age")
        return self


class LimitRules(Section):
    """`[limits]`: how long a world championship's events may be."""

    max_rounds: Annotated[Positive, article("61")] = 15
    max_goal: Annotated[Positive, article("61")] = 200
    long_goal: Annotated[Positive, article("61")] = 300
    long_goal_min_rounds: Annotated[Positive, article("61")] = 7
