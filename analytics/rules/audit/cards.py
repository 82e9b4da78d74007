"""Whether the record of cards and suspensions holds together (Art. 66)."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP, EVENT_KEY
from analytics.facts.committee import SUSPENSIONS
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import Finding, findings
from analytics.rules.exclusion import EXPELS, disqualifications_with_revocations
from analytics.rules.lineups import MEMBER_KEY


def check(audited: Audited) -> Iterator[Finding]:
    standing = audited.cards.filter(~pl.col("revoked"))
    start, end = audited.facts[CHAMPIONSHIP].select("start", "end").row(0)
    misdated = standing.filter(~pl.col("date").is_between(start, end)).rename({"date": "card_day"})
    yield from findings("card_outside_dates", misdated, "athlete", "card_day")
    yield from _unsupported(audited, standing)
    yield from _outside_event(audited, standing)
    yield from _suspensions(audited, standing.filter(EXPELS))


def _unsupported(audited: Audited, standing: pl.DataFrame) -> Iterator[Finding]:
    rules = audited.rulebook.discipline
    needed = pl.when(card="red").then(rules.red_at).when(card="black").then(rules.black_at)
    # The yellow card that brings it about may be written after it, in the same round.
    total = pl.col("standing_count").max().over(*MEMBER_KEY, "round")
    short = standing.with_columns(total=total, needed=needed).filter(
        "by_accumulation", pl.col("total") < pl.col("needed")
    )
    return findings("accumulation_unsupported", short, "athlete", "total", "needed")


def _outside_event(audited: Audited, standing: pl.DataFrame) -> Iterator[Finding]:
    """Only results show a whole field: a published table may leave people out."""
    disqualified = disqualifications_with_revocations(audited.facts).filter(~pl.col("revoked"))
    strangers = (
        pl.concat(rows.select(*MEMBER_KEY, "file", "line") for rows in (standing, disqualified))
        .join(audited.events_by_results, on=EVENT_KEY, how="semi")
        .join(audited.lineups, on=EVENT_KEY, how="semi")
        .join(audited.lineups, on=MEMBER_KEY, how="anti")
    )
    return findings("sanction_outside_event", strangers, "athlete")


def _suspensions(audited: Audited, expulsions: pl.DataFrame) -> Iterator[Finding]:
    rules = audited.rulebook.discipline
    own = audited.facts[SUSPENSIONS].join(expulsions, on="athlete", how="semi")
    day_after, start = pl.col("end").dt.offset_by("1d"), pl.col("start")
    # Some write a year as ending on its anniversary, and some on the day before.
    too_short = day_after < start.dt.offset_by(f"{rules.min_suspension_years}y")
    too_long = pl.col("end") > start.dt.offset_by(f"{rules.max_suspension_years}y")
    years = {"least": rules.min_suspension_years, "most": rules.max_suspension_years}
    misjudged = own.filter(too_short | too_long).with_columns(
        first_day="start", last_day="end", **years
    )
    yield from findings("suspension_length", misjudged, "athlete", "first_day", "last_day", *years)
    if rules.min_suspension_years:
        lacking = expulsions.join(own, on="athlete", how="anti").with_columns(**years)
        yield from findings("suspension_missing", lacking, "athlete", *years)
