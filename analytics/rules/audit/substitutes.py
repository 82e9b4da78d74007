"""Whether substitutions keep to Art. 27."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.facts.committee import SUBSTITUTIONS
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, plays_in, substitutions_with_voids


def check(audited: Audited) -> Iterator[Finding]:
    if audited.facts[SUBSTITUTIONS].is_empty():
        return
    members = audited.lineups
    joining = members.select(
        *EVENT_KEY,
        substitute="athlete",
        own_entrant="entrant",
        own_unit="unit",
        partnered=pl.len().over(UNIT_KEY) > 1,
    )
    rows = (
        substitutions_with_voids(audited.facts)
        .join(audited.events.select(*EVENT_KEY, "modality"), on=EVENT_KEY)
        .join(members.select(*MEMBER_KEY, "entrant", "unit"), on=MEMBER_KEY)
        .join(joining, on=[*EVENT_KEY, "substitute"])
    )
    in_another_pair = pl.col("partnered") & (pl.col("own_unit") != pl.col("unit"))
    taken = rows.filter((pl.col("own_entrant") != pl.col("entrant")) | in_another_pair)
    yield from findings("substitute_already_entered", taken, "substitute", "own_entrant")
    too_late = rows.filter(pl.col("voids").list.max() >= pl.col("from_round"))
    yield from findings("void_round_too_late", too_late, "substitute", "from_round")
    if (of_teams := rows.filter(modality="teams")).height:
        yield from _too_many(audited, of_teams)
        yield from _returning(audited, of_teams)
        yield from _out_of_turn(audited, of_teams)


def _too_many(audited: Audited, of_teams: pl.DataFrame) -> Iterator[Finding]:
    """A substitute who was disqualified is not counted, so that settles the breach."""
    limit = audited.rulebook.eligibility.max_team_substitutions
    teams = (
        _still_competing(audited, of_teams)
        .group_by(ENTRANT_KEY)
        .agg("file", "line", count=pl.len(), limit=limit)
        .filter(pl.col("count") > limit)
    )
    return findings("too_many_substitutions", teams, "entrant", "count", "limit")


def _still_competing(audited: Audited, substitutions: pl.DataFrame) -> pl.DataFrame:
    competing = audited.competitors.select(*EVENT_KEY, substitute="athlete")
    return substitutions.join(competing, on=[*EVENT_KEY, "substitute"], how="semi")


def _returning(audited: Audited, of_teams: pl.DataFrame) -> Iterator[Finding]:
    """An athlete who was replaced, and is then named as a substitute."""
    returns = _still_competing(audited, of_teams).select(
        *EVENT_KEY, *OTHER_ROW, athlete="substitute", round="from_round"
    )
    back = of_teams.join(returns, on=MEMBER_KEY).filter(pl.col("round") > pl.col("from_round"))
    return findings("replaced_athlete_returns", back, "athlete", "from_round", "round")


def _out_of_turn(audited: Audited, of_teams: pl.DataFrame) -> Iterator[Finding]:
    """Results under the id of an athlete who had left by then, or had not yet come in."""
    played = audited.calculation.matches.select(*UNIT_KEY, "round", *OTHER_ROW)
    alone = audited.lineups.filter(pl.len().over(UNIT_KEY) == 1)
    out_of_turn = (
        alone.join(audited.competitors, on=MEMBER_KEY, how="semi")
        .join(played, on=UNIT_KEY)
        .filter(~plays_in(pl.col("round")))
        .group_by(*MEMBER_KEY, late=(pl.col("round") > pl.col("last_round")).fill_null(False))
        .agg("other_file", "other_line", pl.col("round").min())
    )
    arrivals = of_teams.with_columns(athlete="substitute")
    values = ("athlete", "from_round", "round")
    late, early = out_of_turn.filter("late"), out_of_turn.filter(~pl.col("late"))
    yield from findings("replaced_athlete_returns", of_teams.join(late, on=MEMBER_KEY), *values)
    yield from findings("substitute_played_early", arrivals.join(early, on=MEMBER_KEY), *values)
