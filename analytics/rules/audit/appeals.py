"""Protests, appeals, and whether the results follow what was decided (Art. 98, 99, 100)."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.committee import APPEALS, PROTESTS
from analytics.rules.audit.audited import SEAT_KEY, Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.exclusion import appeals_with_sanctions
from analytics.rules.expressions import first_true
from analytics.rules.finality import last_day_to_appeal, open_on
from analytics.rules.match import ABSENT_OR_RED, MATCH_KEY, SIDE_SCORES


def check(audited: Audited) -> Iterator[Finding]:
    facts = audited.facts
    if facts[APPEALS].height:
        appeals = appeals_with_sanctions(facts)
        yield from findings("appeal_unmatched", appeals.filter(~pl.col("matches")), "athlete")
        yield from _timing(audited, appeals)
        if (revoked := appeals.filter("matches", decision="revoked")).height:
            yield from _forfeits(audited, revoked)
    protests = facts[PROTESTS].filter(open_on(audited.day)).rename({"lodged": "lodged_day"})
    yield from findings("protest_open", protests, "round", "table", "lodged_day")
    for table in (APPEALS, PROTESTS):
        dated_only = facts[table].drop_nulls("decided").filter(pl.col("decision").is_null())
        yield from findings("decision_missing", dated_only)


def _timing(audited: Audited, appeals: pl.DataFrame) -> Iterator[Finding]:
    rules, day = audited.rulebook.discipline, audited.day
    rows = appeals.with_columns(
        lodged_day="lodged",
        decided_day="decided",
        last_day=audited.facts[CHAMPIONSHIP].select(last_day_to_appeal(rules)).item(),
        due_day=pl.col("lodged").dt.offset_by(f"{rules.decision_days}d"),
    )
    due, waiting = pl.col("due_day"), open_on(day)
    for code, condition, days in (
        ("appeal_late", pl.col("lodged") > pl.col("last_day"), ("lodged_day", "last_day")),
        ("appeal_open", waiting & (due >= day), ("lodged_day", "due_day")),
        ("appeal_overdue", waiting & (due < day), ("lodged_day", "due_day")),
        ("appeal_decided_late", ~waiting & (pl.col("decided") > due), ("decided_day", "due_day")),
    ):
        yield from findings(code, rows.filter(condition), "athlete", *days)


def _forfeits(audited: Audited, revoked: pl.DataFrame) -> Iterator[Finding]:
    """The product never changes a result by itself, so the results must be corrected to match."""
    scores = audited.calculation.matches.group_by(MATCH_KEY).agg(SIDE_SCORES)
    seats = audited.seats.join(scores, on=MATCH_KEY).select(
        *(*SEAT_KEY, "incident", "forfeited", "points", *OTHER_ROW),
        other_points=pl.when(side="a").then("points_b").otherwise("points_a"),
    )
    still_red = audited.cards.filter(~pl.col("revoked"), pl.col("card") != "yellow")
    forfeited, forfeit = pl.col("forfeited"), pl.col("forfeit")
    other_score = pl.any_horizontal(
        pl.col(decided).is_not_null() & pl.col(decided).ne_missing(pl.col(typed))
        for decided, typed in (("points_for", "points"), ("points_against", "other_points"))
    )
    # Revoking a warning changes no result. Nor does revoking a card if another red one stands.
    cost_the_match = (
        ABSENT_OR_RED & (pl.col("sanction") != "warning") & pl.col("still_red").is_null()
    )
    code = first_true(
        forfeit_not_replaced=(forfeit == "replaced") & (forfeited | other_score),
        forfeit_not_kept=(forfeit == "stands") & ~forfeited,
        forfeit_undecided=forfeit.is_null() & cost_the_match,
    )
    rows = revoked.join(seats, on=SEAT_KEY).join(
        still_red.select(*SEAT_KEY, still_red=True).unique(), on=SEAT_KEY, how="left"
    )
    return findings(code, rows.filter(code.is_not_null()), "athlete", "round")
