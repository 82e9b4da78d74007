"""`[classification]`: how a match is scored and a table ordered."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from analytics.rulebook.section import Count, Section, Signed, Switch, article, ruling

Criterion = Literal[
    "won", "effectiveness", "points_for", "points_against", "opponents_won", "head_to_head"
]
Formula = Literal["goal", "goal_or_difference", "difference"]


class ClassificationRules(Section):
    criteria: Annotated[tuple[Criterion, ...], Field(min_length=1), article("63")] = (
        "won",
        "effectiveness",
        "points_for",
    )
    effectiveness: Annotated[Formula, article("64")] = "goal"
    effectiveness_cap: Annotated[Count, ruling("64")] = 0
    cap_points_at_goal: Annotated[Switch, ruling("63")] = False
    no_show_points: Annotated[Count, article("67")] = 100
    no_show_effectiveness: Annotated[Signed, ruling("67")] = 100
    bye_points: Annotated[Count, ruling()] = 100
    bye_effectiveness: Annotated[Signed, ruling()] = 100

    @field_validator("criteria")
    @classmethod
    def _each_once(cls, criteria: tuple[Criterion, ...]) -> tuple[Criterion, ...]:
        if len(set(criteria)) < len(criteria):
            raise ValueError("each criterion may appear only once")
        return criteria
