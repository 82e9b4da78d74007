"""Whether every round, table and entrant is there (Art. 34, 63, 89), and no more."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import ENTRIES, EVENT_KEY
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.expressions import first_true
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY
from analytics.rules.match import ABSENT_OR_RED

_ROUND_KEY = (*EVENT_KEY, "round")
# A date typed as a round would otherwise give a list of millions of missing rounds.
_MOST_MISSING = 1000


def check(audited: Audited) -> Iterator[Finding]:
    # Where a published table decides, results are an extra, and may be partial.
    events = audited.events.filter(~pl.col("by_places"))
    matches = audited.calculation.matches.join(events, on=EVENT_KEY, how="semi")
    yield from findings("event_without_results", events.filter(rounds_played=0))
    yield from _rounds(audited.events_by_results, matches)
    pending = matches.filter("pending").group_by(_ROUND_KEY)
    counts = pending.agg("file", "line", count=pl.col("match").n_unique())
    yield from findings("tables_pending", counts, "round", "count")
    yield from _missing(audited, matches)
    yield from _never_seated(audited)
    yield from _after_withdrawal(audited)


def _rounds(events: pl.DataFrame, matches: pl.DataFrame) -> Iterator[Finding]:
    held = matches.group_by(EVENT_KEY).agg(held=pl.col("round").drop_nulls().unique())
    played, planned = pl.col("rounds_played"), pl.col("rounds")
    # A plain log has no round numbers, so its matches stand for the first rounds.
    numbers = pl.when(pl.col("held").list.len() > 0).then("held")
    rows = events.join(held, on=EVENT_KEY).with_columns(
        held=numbers.otherwise(pl.int_ranges(1, played + 1))
    )
    last = pl.max_horizontal(planned, pl.col("held").list.max())
    expected = pl.int_ranges(1, pl.min_horizontal(last, played + _MOST_MISSING) + 1)
    missing = rows.with_columns(rounds=expected.list.set_difference("held").list.sort())
    yield from findings("rounds_missing", missing.filter(pl.col("rounds").list.len() > 0), "rounds")
    beyond = rows.filter(played > planned).rename({"rounds": "planned", "rounds_played": "played"})
    yield from findings("rounds_beyond_plan", beyond, "planned", "played")


def _last_rounds(audited: Audited) -> pl.DataFrame:
    """The `last_round` in which a unit is expected, for those with a recorded reason to stop."""
    # An athlete's unit stops when they are replaced, if the substitute plays under another id.
    replaced = audited.lineups.filter(pl.col("last_round").is_not_null().all().over(UNIT_KEY))
    stops = (audited.leavers, replaced.group_by(UNIT_KEY).agg(pl.col("last_round").max()))
    return pl.concat(stops).group_by(UNIT_KEY).agg(pl.col("last_round").min())


def _missing(audited: Audited, matches: pl.DataFrame) -> Iterator[Finding]:
    """Each absence is reported once, in the round where it begins."""
    numbered = matches.drop_nulls("round")
    rounds = numbered.group_by(_ROUND_KEY).agg(pl.col("file", "line").sort_by("line").last())
    arrivals = audited.lineups.group_by(UNIT_KEY).agg(pl.col("first_round").fill_null(1).min())
    round = pl.col("round")
    absent = (
        pl.col("seated").is_null()
        & (round >= pl.col("first_round")).fill_null(True)
        & (round <= pl.col("last_round")).fill_null(True)
    )
    gaps = (
        numbered.select(UNIT_KEY)
        .unique()
        .join(audited.stand_in_units, on=UNIT_KEY, how="anti")
        .join(rounds, on=EVENT_KEY)
        .join(numbered.select(*UNIT_KEY, "round", seated=True), on=[*UNIT_KEY, "round"], how="left")
        .join(arrivals, on=UNIT_KEY, how="left")
        .join(_last_rounds(audited), on=UNIT_KEY, how="left")
        .sort(*UNIT_KEY, "round")
        .filter(absent & ~absent.shift(fill_value=False).over(UNIT_KEY))
        .group_by(*_ROUND_KEY, "file", "line")
        .agg(entrants="unit", count=pl.len())
    )
    a_table = matches.group_by(EVENT_KEY).agg(
        seats=pl.when(pl.all("fixed_pair")).then(2).otherwise(4)
    )
    code = first_true("entrants_missing", tables_missing=pl.col("count") >= pl.col("seats"))
    return findings(code, gaps.join(a_table, on=EVENT_KEY), "round", "entrants")


def _never_seated(audited: Audited) -> Iterator[Finding]:
    """It looks at entrants and not units, because a team's reserves need never play."""
    excused = _last_rounds(audited).filter(last_round=0)
    ineligible = audited.never_seated.join(audited.breaches, on=MEMBER_KEY, how="semi")
    entrants = (
        audited.never_seated.join(excused, on=UNIT_KEY, how="anti")
        .join(ineligible, on=UNIT_KEY, how="anti")
        .join(audited.facts[ENTRIES].select(*MEMBER_KEY, "file", "line"), on=MEMBER_KEY)
        .group_by(EVENT_KEY)
        .agg("file", "line", entrants=pl.col("entrant").unique().sort())
    )
    return findings("entrants_never_seated", entrants, "entrants")


def _after_withdrawal(audited: Audited) -> Iterator[Finding]:
    played = audited.calculation.matches.filter(~pl.col("pending"))
    late = (
        audited.withdrawn.join(
            played.select(*UNIT_KEY, "round", "incident", *OTHER_ROW), on=UNIT_KEY
        )
        .filter(pl.col("round") >= pl.col("from_round"), ~ABSENT_OR_RED)
        .group_by(*EVENT_KEY, "from_round", "file", "line", entrant="unit")
        .agg("other_file", "other_line", pl.col("round").min())
    )
    return findings("played_after_withdrawal", late, "entrant", "from_round", "round")


def check_length(audited: Audited) -> Iterator[Finding]:
    """How long a world championship's events may be (Art. 61)."""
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
