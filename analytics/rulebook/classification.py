"""`[classification]`: how a match is scored and a table ordered."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from analytics.rulebook.section import (
    Count,
    Label,
    Section,
    Signed,
    Switch,
    article,
    each_once,
    ruling,
)

Criterion = Literal[
    "won", "effectiveness", "points_for", "points_against", "opponents_won", "head_to_head"
]
Formula = Literal["goal", "goal_or_difference", "difference"]


class ClassificationRules(Section):
    criteria: Annotated[
        tuple[Criterion, ...],
        Field(min_length=1),
        AfterValidator(each_once),
        article("63"),
        Label("Order of the classification"),
    ] = ("won", "effectiveness", "points_for")
    """What orders the table, most important first."""

    effectiveness: Annotated[
        Formula,
        article("64"),
        Label(
            "Effectiveness of a match",
            {
                "goal": (
                    "the goal less the loser's score: plus for the winner, minus for the loser"
                ),
                "difference": "the difference between the scores",
                "goal_or_difference": (
                    "the goal less the loser's score, or the difference between the scores if "
                    "nobody reached the goal"
                ),
            },
        ),
    ] = "goal"
    """How a match's effectiveness is worked out: from the goal and the loser's score (goal), as the
    difference in scores (difference), or by difference only if nobody reached the goal
    (goal_or_difference).
    """

    effectiveness_cap: Annotated[
        Count, ruling("64"), Label("Limit on a match's effectiveness", {0: "no limit"})
    ] = 0
    """The most effectiveness that one played match can give or take; 0 for no limit."""

    cap_points_at_goal: Annotated[Switch, ruling("63"), Label("Points stop at the goal")] = False
    """Whether a match's points for and against stop at the goal."""

    no_show_points: Annotated[Count, article("67"), Label("Points when another is absent")] = 100
    """Points for the other three at an absentee's table, where partners change."""

    no_show_effectiveness: Annotated[
        Signed, ruling("67"), Label("Effectiveness when another is absent")
    ] = 100
    """Effectiveness for the other three at an absentee's table, where partners change."""

    bye_points: Annotated[Count, ruling(), Label("Points for a bye")] = 100
    """Points for a bye."""

    bye_effectiveness: Annotated[Signed, ruling(), Label("Effectiveness for a bye")] = 100
    """Effectiveness for a bye."""
