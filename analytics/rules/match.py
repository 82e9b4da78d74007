"""One match: who won, and each entrant's effectiveness and points (Art. 59, 62, 64, 67, 86)."""

import polars as pl

from analytics.facts.championship import EVENT_KEY
from analytics.facts.consecutive_rows import looked_up
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.expressions import first_true

PIPS_IN_A_SET = 168  # Art. 52

MATCH_KEY = (*EVENT_KEY, "match")
FIGURES = ("played", "won", "lost", "effectiveness", "points_for", "points_against")

# Whether a result's own incident loses the match, whatever the score.
ABSENT_OR_RED = pl.col("incident").is_in(["absent", "red"]).fill_null(False)
# The two sides' scores, for a group that holds the results of one table.
SIDE_SCORES = tuple(
    pl.col("points").filter(side=side).max().alias(f"points_{side}") for side in "ab"
)

_GOAL, _NET, _OPPOSING = pl.col("goal"), pl.col("net"), pl.col("opposing")
_INCIDENT = pl.col("incident")

# The gravest incident at a table decides what the others there get.
_GRAVITY = {"bye": 1, "absent": 2, "red": 3, "sheet_error": 4}


def seated(results: pl.DataFrame, events: pl.DataFrame) -> pl.LazyFrame:
    """Each result with what it needs to know of its event and of the rest of its table.

    Adds `goal`, `match_id` (unique in this frame), `net`, `opposing` (the opposing score),
    `fixed_pair`, `gravity` (of the table's incidents; 0 if none) and `pending`.
    """
    numbered = events.select(*EVENT_KEY, "goal").with_row_index("event_id")
    on_a, on_b = pl.col("side") == "a", pl.col("side") == "b"
    rows = (
        looked_up(results, numbered, EVENT_KEY)
        .lazy()
        .drop_nulls("event_id")
        .with_columns(
            match_id=pl.col("event_id").cast(pl.Int64) * 2**32 + pl.col("match"),
            net=(pl.col("points") - pl.col("penalty")).clip(lower_bound=0),
            gravity=_INCIDENT.replace_strict(_GRAVITY, default=0, return_dtype=pl.Int8),
        )
    )
    rows = rows.with_columns(fixed_pair=pl.len().over("match_id") <= 2)
    # A personal penalty neither helps nor hurts anyone else (Art. 59).
    seen_by_opponents = pl.when("fixed_pair").then(_NET).otherwise("points")
    rows = rows.with_columns(
        score_a=pl.when(on_a).then(seen_by_opponents), score_b=pl.when(on_b).then(seen_by_opponents)
    )
    rows = rows.with_columns(pl.col("score_a", "score_b", "gravity").max().over("match_id"))
    unscored = pl.col("score_a").is_null() | pl.col("score_b").is_null()
    return rows.with_columns(
        opposing=pl.when(on_a).then("score_b").otherwise("score_a"),
        pending=(pl.col("gravity") == 0) & unscored,
    ).drop("event_id")


def score_faults(seats: pl.LazyFrame) -> pl.LazyFrame:
    """The rows of `seated` whose scores cannot be, or hardly can, each with its `fault`.

    `level` and `both_at_goal` are impossible. `beyond_one_hand` deserves a second look.
    """
    a, b = pl.col("score_a"), pl.col("score_b")
    fault = first_true(
        both_at_goal=(a >= _GOAL) & (b >= _GOAL),
        level=a == b,
        beyond_one_hand=_NET > _GOAL - 1 + PIPS_IN_A_SET,
    )
    return seats.filter(pl.col("gravity") == 0).with_columns(fault=fault).drop_nulls("fault")


def score_matches(seats: pl.LazyFrame, rules: ClassificationRules) -> pl.LazyFrame:
    """Adds `FIGURES` to the rows of `seated`. At a pending table they are all 0."""
    played_out, by_incident = _played_out(rules), _by_incident(rules)
    figures = {
        name: pl.when("pending")
        .then(0)
        .when(pl.col("gravity") == 0)
        .then(played_out[name])
        .otherwise(by_incident[name])
        .cast(pl.Int64)
        for name in played_out
    }
    return (
        seats.with_columns(played=(~pl.col("pending")).cast(pl.Int64), **figures)
        .with_columns(lost=pl.col("played") - pl.col("won"))
        .drop("score_a", "score_b", "gravity")
    )


def _played_out(rules: ClassificationRules) -> dict[str, pl.Expr]:
    # The lower side's nets are below the opposing score too, so one test serves every seat.
    won = _NET > _OPPOSING
    from_goal = pl.when(won).then(_GOAL - _OPPOSING).otherwise(_NET - _GOAL)
    difference = _NET - _OPPOSING
    goal_reached = pl.max_horizontal(_NET, _OPPOSING) >= _GOAL
    effectiveness = {
        "goal": from_goal,
        "difference": difference,
        "goal_or_difference": pl.when(goal_reached).then(from_goal).otherwise(difference),
    }[rules.effectiveness]
    if cap := rules.effectiveness_cap:
        effectiveness = effectiveness.clip(-cap, cap)

    def points(score: pl.Expr) -> pl.Expr:
        return pl.min_horizontal(score, _GOAL) if rules.cap_points_at_goal else score

    return {
        "won": won,
        "effectiveness": effectiveness,
        "points_for": points(_NET),
        "points_against": points(_OPPOSING),
    }


def _by_incident(rules: ClassificationRules) -> dict[str, pl.Expr]:
    def at_table(incident: str) -> pl.Expr:
        return pl.col("gravity") == _GRAVITY[incident]

    forfeits = at_table("sheet_error") | ABSENT_OR_RED

    def figure(forfeit: pl.Expr | int, bye: int, no_show: int) -> pl.Expr:
        return (
            pl.when(forfeits)
            .then(forfeit)
            .when(at_table("bye"))
            .then(bye)
            .when(at_table("absent") & ~pl.col("fixed_pair"))
            .then(no_show)
            .otherwise(_GOAL)
        )

    return {
        "won": ~forfeits,
        "effectiveness": figure(-_GOAL, rules.bye_effectiveness, rules.no_show_effectiveness),
        "points_for": figure(0, rules.bye_points, rules.no_show_points),
        "points_against": pl.when(forfeits).then(_GOAL).otherwise(0),
    }
