"""The settings that the technical committee checks a championship against."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from analytics.language import N_, _
from analytics.rulebook.section import Count, Label, Positive, Section, article, ruling

# Bounded so that any date plus such a period is still a date.
_Days = Annotated[Positive, Field(le=36_500)]
_Years = Annotated[Count, Field(le=100)]


class DisciplineRules(Section):
    """`[discipline]`: what cards add up to, and how long sanctions and appeals last."""

    yellow_counts: Annotated[
        Positive,
        article("66"),
        Label(
            N_("A yellow card counts"),
            N_("What a yellow card adds to an athlete's count for the year."),
        ),
    ] = 1
    red_counts: Annotated[
        Positive,
        article("66"),
        Label(N_("A red card counts"), N_("What a direct red card adds to that count.")),
    ] = 2
    black_counts: Annotated[
        Positive,
        article("66"),
        Label(N_("A black card counts"), N_("What a direct black card adds to that count.")),
    ] = 3
    red_at: Annotated[
        Positive,
        article("66"),
        Label(N_("Count that makes a red card"), N_("The count that amounts to a red card.")),
    ] = 2
    black_at: Annotated[
        Positive,
        article("66"),
        Label(N_("Count that makes a black card"), N_("The count that amounts to a black card.")),
    ] = 3
    min_suspension_years: Annotated[
        _Years,
        article("66"),
        Label(
            N_("Shortest suspension, in years"),
            N_("The shortest suspension for a direct black card, in years; 0 if none is required."),
        ),
    ] = 1
    max_suspension_years: Annotated[
        _Years,
        article("66"),
        Label(
            N_("Longest suspension, in years"),
            N_("The longest suspension for a direct black card, in years."),
        ),
    ] = 3
    appeal_days: Annotated[
        _Days,
        article("99"),
        Label(
            N_("Days to appeal"),
            N_("For how many days after a championship a sanction may be appealed."),
        ),
    ] = 15
    decision_days: Annotated[
        _Days,
        article("100"),
        Label(
            N_("Days to decide an appeal"), N_("Within how many days an appeal must be decided.")
        ),
    ] = 60

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.red_at > self.black_at:
            raise ValueError(_("red_at may not be above black_at"))
        if self.min_suspension_years > self.max_suspension_years:
            raise ValueError(_("min_suspension_years may not be above max_suspension_years"))
        return self


class EligibilityRules(Section):
    """`[eligibility]`: who may enter what."""

    u15_from_age: Annotated[
        Positive,
        article("41"),
        Label(N_("Age for under 15"), N_("The age at which an athlete moves up to under 15.")),
    ] = 12
    u18_from_age: Annotated[
        Positive,
        ruling("41"),
        Label(N_("Age for under 18"), N_("The age at which an athlete moves up to under 18.")),
    ] = 15
    open_from_age: Annotated[
        Positive,
        article("41"),
        Label(
            N_("Age for the open category"),
            N_("The age at which an athlete moves up to the open category."),
        ),
    ] = 18
    max_team_substitutions: Annotated[
        Count,
        article("27"),
        Label(
            N_("Substitutes for a team"), N_("How many athletes a team may replace in an event.")
        ),
    ] = 1

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.u15_from_age <= self.u18_from_age <= self.open_from_age:
            raise ValueError(_("the ages must rise from u15_from_age to open_from_age"))
        return self


class LimitRules(Section):
    """`[limits]`: how long a world championship's events may be."""

    max_rounds: Annotated[
        Positive,
        article("61"),
        Label(N_("Most rounds"), N_("The most rounds in an event of a world championship.")),
    ] = 15
    max_goal: Annotated[
        Positive,
        article("61"),
        Label(
            N_("Highest ordinary goal"), N_("The highest ordinary goal at a world championship.")
        ),
    ] = 200
    long_goal: Annotated[
        Positive,
        article("61"),
        Label(N_("Goal allowed by exception"), N_("The higher goal that is allowed by exception.")),
    ] = 300
    long_goal_min_rounds: Annotated[
        Positive,
        article("61"),
        Label(
            N_("Fewest rounds to that goal"),
            N_("The fewest rounds in an event played to that higher goal."),
        ),
    ] = 7
