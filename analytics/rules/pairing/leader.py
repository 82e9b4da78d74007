"""Whether an event is already won (Art. 63, paragraph two)."""

from collections.abc import Mapping

import polars as pl

from analytics.rulebook.classification import ClassificationRules
from analytics.rules.match import PIPS_IN_A_SET


def uncatchable(
    standings: pl.DataFrame, matches_left: Mapping[str, int], rules: ClassificationRules, goal: int
) -> str | None:
    """The leader, if at its worst it would still finish ahead of every rival at their best."""
    placed = standings.drop_nulls("place").sort("place").to_dicts()
    if len(placed) < 2:
        return None
    leader, *rivals = placed
    swings = _swings(rules, goal)

    def stays_ahead_of(rival: Mapping[str, int], left: int) -> bool:
        for criterion in rules.criteria:
            if criterion not in swings:
                return False
            worst, best = swings[criterion]
            at_worst = leader[criterion] + worst * matches_left.get(leader["entrant"], 0)
            if margin := at_worst - rival[criterion] - best * left:
                return bool(margin > 0)
        return False

    safe = all(stays_ahead_of(rival, matches_left.get(rival["entrant"], 0)) for rival in rivals)
    return str(leader["entrant"]) if safe else None


def _swings(rules: ClassificationRules, goal: int) -> dict[str, tuple[int, int]]:
    """The least and the most that one match can add to each criterion that has such bounds."""
    highest_score = goal - 1 + PIPS_IN_A_SET
    played = highest_score if rules.effectiveness == "difference" else goal
    widest = max(goal, min(played, rules.effectiveness_cap or played))
    awarded = (rules.bye_effectiveness, rules.no_show_effectiveness)
    most_points = goal if rules.cap_points_at_goal else highest_score
    return {
        "won": (0, 1),
        "effectiveness": (min(-widest, *awarded), max(widest, *awarded)),
        "points_for": (0, max(most_points, rules.bye_points, rules.no_show_points)),
    }
