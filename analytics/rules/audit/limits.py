"""How long a world championship's events may be (Art. 61)."""

from collections.abc import Iterator

import polars as pl

from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import Finding, findings


def check(audited: Audited) -> Iterator[Finding]:
    limits = audited.rulebook.limits
    goal, length = pl.col("goal"), pl.col("length")
    # With no plan, only results that decide the event show that it went no further.
    known_whole = pl.col("rounds").is_not_null() | ~pl.col("by_places")
    events = audited.events.filter(level="world").with_columns(
        length=pl.max_horizontal("rounds", "rounds_played"), **dict(limits)
    )
    too_many = events.filter(length > limits.max_rounds)
    yield from findings("too_many_rounds", too_many, "length", "max_rounds")
    beyond = events.filter(goal > limits.max_goal)
    too_high = beyond.filter(goal != limits.long_goal)
    yield from findings("goal_too_high", too_high, "goal", "max_goal", "long_goal")
    too_few = beyond.filter(
        goal == limits.long_goal, known_whole, length > 0, length < limits.long_goal_min_rounds
    )
    yield from findings("too_few_rounds", too_few, "length", "goal", "long_goal_min_rounds")
