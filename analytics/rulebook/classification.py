"""`[classification]`: how a match is scored and a table ordered."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from analytics.language import N_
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
        Label(
            N_("Order of the classification"), N_("What orders the table, most important first.")
        ),
    ] = (
        "won",
        "effectiveness",
        "points_for",
    )
    effectiveness: Annotated[
        Formula,
        article("64"),
        Label(
            N_("Effectiveness of a match"),
            N_(
                "How a match's effectiveness is worked out: from the goal and the loser's score"
                " (goal), as the difference in scores (difference), or by difference only if "
                "nobody reached the goal (goal_or_difference)."
            ),
            {
                "goal": N_(
                    "the goal less the loser's score: plus for the winner, minus for the loser"
                ),
                "difference": N_("the difference between the scores"),
                "goal_or_difference": N_(
                    "the goal less the loser's score, or the difference between the scores if "
                    "nobody reached the goal"
                ),
            },
        ),
    ] = "goal"
    effectiveness_cap: Annotated[
        Count,
        ruling("64"),
        Label(
            N_("Limit on a match's effectiveness"),
            N_("The most effectiveness that one played match can give or take; 0 for no limit."),
            {0: N_("no limit")},
        ),
    ] = 0
    cap_points_at_goal: Annotated[
        Switch,
        ruling("63"),
        Label(
            N_("Points stop at the goal"),
            N_("Whether a match's points for and against stop at the goal."),
        ),
    ] = False
    no_show_points: Annotated[
        Count,
        article("67"),
        Label(
            N_("Points when another is absent"),
            N_("Points for the other three at an absentee's table, where partners change."),
        ),
    ] = 100
    no_show_effectiveness: Annotated[
        Signed,
        ruling("67"),
        Label(
            N_("Effectiveness when another is absent"),
            N_("Effectiveness for the other three at an absentee's table, where partners change."),
        ),
    ] = 100
    bye_points: Annotated[
        Count, ruling(), Label(N_("Points for a bye"), N_("Points for a bye."))
    ] = 100
    bye_effectiveness: Annotated[
        Signed, ruling(), Label(N_("Effectiveness for a bye"), N_("Effectiveness for a bye."))
    ] = 100
