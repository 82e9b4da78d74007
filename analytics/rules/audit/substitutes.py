"""Whether substitutions keep to Art. 27."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.finding import OTHER_ROW, Finding, findings
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, plays_in, substitutions_with_voids


def check(audited: Audited) -> Iterator[Finding]:
    members = audited.calculation.lineups
    joining = members.select(*EVENT_KEY, substitute="athlete", own_entrant="entrant")
    rows = (
        substitutions_with_voids(audited.facts)
        .join(audited.events.select(*EVENT_KEY, "modality"), on=EVENT_KEY)
        .join(members.select(*MEMBER_KEY, "entrant"), on=MEMBER_KEY, how="left")
        .join(joining, on=[*EVENT_KEY, "substitute"], how="left")
    )
    yield from _each(rows)
    of_teams = rows.filter(modality="teams").drop_nulls("entrant")
    if of_teams.height:
        yield from _too_many(audited, of_teams)
        yield from _returning(audited, of_teams)
        yield from _out_of_turn(audited, of_teams)


def _each(rows: pl.DataFrame) -> Iterator[Finding]:
    voids = pl.col("voids")
    code = (
        pl.when(pl.col("entrant").is_null() | (pl.col("athlete") == pl.col("substitute")))
        .then(pl.lit("substitution_unmatched"))
        .when(modality="individual")
        .then(pl.lit("substitute_in_individual"))
        .when(pl.col("own_entrant") != pl.col("entrant"))
        .then(pl.lit("substitute_already_entered"))
        .when(voids.is_null() | (voids.list.max() >= pl.col("from_round")))
        .then(pl.lit("void_rounds_unclear"))
    )
    values = ("athlete", "substitute", "from_round", "own_entrant", "void_rounds")
    return findings(code, rows.filter(code.is_not_null()), *values)


def _too_many(audited: Audited, of_teams: pl.DataFrame) -> Iterator[Finding]:
    """Disqualifying a substitute too many settles it, as it does any other breach."""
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
    alone = audited.calculation.lineups.filter(pl.len().over(UNIT_KEY) == 1)
    unmanned = (
        alone.join(audited.competitors, on=MEMBER_KEY, how="semi")
        .join(played, on=UNIT_KEY)
        .filter(~plays_in(pl.col("round")))
        .group_by(*MEMBER_KEY, late=(pl.col("round") > pl.col("last_round")).fill_null(False))
        .agg("other_file", "other_line", pl.col("round").min())
    )
    arrivals = of_teams.with_columns(athlete="substitute")
    values = ("athlete", "from_round", "round")
    late, early = unmanned.filter("late"), unmanned.filter(~pl.col("late"))
    yield from findings("replaced_athlete_returns", of_teams.join(late, on=MEMBER_KEY), *values)
    yield from findings("substitute_played_early", arrivals.join(early, on=MEMBER_KEY), *values)
