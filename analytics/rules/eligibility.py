"""Who may enter an event: age and gender (Art. 40, 41), expulsion and suspension (Art. 66)."""

import polars as pl

from analytics.facts.championship import (
    ATHLETE_KEY,
    ATHLETES,
    CATEGORIES,
    CHAMPIONSHIP,
    EVENT_KEY,
    EVENTS,
)
from analytics.facts.committee import CARDS, PERMISSIONS, SUSPENSIONS
from analytics.facts.document import Facts
from analytics.rulebook.committee import EligibilityRules
from analytics.rules.athlete_details import athletes_as_of
from analytics.rules.discipline import suspensions
from analytics.rules.exclusion import EXPELS, cards_with_revocations
from analytics.rules.expressions import first_true
from analytics.rules.lineups import MEMBER_KEY

_YOUNGEST_FIRST = pl.Enum(list(CATEGORIES))


def age_on(day: pl.Expr, birth_date: pl.Expr) -> pl.Expr:
    """Whole years. In a year with no 29 February, that birthday falls on 1 March."""

    def as_number(when: pl.Expr) -> pl.Expr:
        return when.dt.to_string("%Y%m%d").cast(pl.Int64)

    return (as_number(day) - as_number(birth_date)) // 10_000


def category_of(age: pl.Expr, rules: EligibilityRules) -> pl.Expr:
    """The athlete's own category; empty if the age is unknown."""
    return first_true(
        open=age >= rules.open_from_age,
        u18=age >= rules.u18_from_age,
        u15=age >= rules.u15_from_age,
        u12=age.is_not_null(),
    )


def breaches(candidates: pl.DataFrame, facts: Facts, rules: EligibilityRules) -> pl.DataFrame:
    """A row for each `breach` that keeps a candidate (championship, event, athlete) out.

    It has the `file` and `line` that show it, and whichever details belong to that breach.
    `facts` are the whole archive's. What is not recorded anywhere is no breach.
    """
    events = facts[EVENTS].select(*EVENT_KEY, "category", "gender", "order")
    entered = (
        candidates.select(MEMBER_KEY)
        .join(events, on=EVENT_KEY)
        .join(facts[CHAMPIONSHIP].select("championship", "start"), on="championship")
    )
    described = _described(entered, facts, rules)
    found = [_out_of_category(described, facts), _of_other_gender(described)]
    if facts[CARDS].height:
        found.append(_barred(entered, facts))
    if facts[SUSPENSIONS].height:
        found.append(_suspended(entered, facts))
    return pl.concat(found, how="diagonal").sort(*MEMBER_KEY, "breach")


def _described(entered: pl.DataFrame, facts: Facts, rules: EligibilityRules) -> pl.DataFrame:
    """A birth date or gender that this championship leaves out may be known from another."""
    here = facts[ATHLETES].select(*ATHLETE_KEY, "birth_date", "file", "line", own_gender="gender")
    known = athletes_as_of(facts).select("athlete", born="birth_date", known_gender="gender")
    age = age_on(pl.col("start"), pl.coalesce("birth_date", "born"))
    return (
        entered.join(here, on=ATHLETE_KEY)
        .join(known, on="athlete")
        .with_columns(age=age, own_gender=pl.coalesce("own_gender", "known_gender"))
        .with_columns(own_category=category_of(pl.col("age"), rules))
    )


def _out_of_category(described: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    own, entered = (pl.col(name).cast(_YOUNGEST_FIRST) for name in ("own_category", "category"))
    too_young = described.filter(own < entered).join(
        facts[PERMISSIONS], on=[*ATHLETE_KEY, "category"], how="anti"
    )
    # Art. 41 gives Under 18 no lower age, so that limit is only our ruling.
    breach = first_true(
        "permission_missing", too_old=own > entered, young_for_under_18=entered == "u18"
    )
    return pl.concat([described.filter(own > entered), too_young]).select(
        *MEMBER_KEY, breach.alias("breach"), "file", "line", "age", "own_category", "category"
    )


def _of_other_gender(described: pl.DataFrame) -> pl.DataFrame:
    gender = pl.col("gender")
    return described.filter(gender != "mixed", gender != pl.col("own_gender")).select(
        *MEMBER_KEY, "file", "line", "gender", breach=pl.lit("wrong_gender")
    )


def _barred(entered: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    expulsions = (
        cards_with_revocations(facts)
        .filter(EXPELS, ~pl.col("revoked"))
        .join(facts[EVENTS].select(*EVENT_KEY, "order"), on=EVENT_KEY)
        .sort("order", "line")
        .unique(ATHLETE_KEY, keep="first")
        .select(*ATHLETE_KEY, "file", "line", expelled_from="event", expelled_at="order")
    )
    return (
        entered.join(expulsions, on=ATHLETE_KEY)
        .filter(pl.col("order") > pl.col("expelled_at"))
        .select(*MEMBER_KEY, "file", "line", "expelled_from", breach=pl.lit("barred"))
    )


def _suspended(entered: pl.DataFrame, facts: Facts) -> pl.DataFrame:
    """Judged on the championship's first day, as age is."""
    start, first_day = pl.col("start"), pl.col("first_day")
    periods = suspensions(facts).select(
        "athlete", "file", "line", "last_day", imposed_at="championship", first_day="start"
    )
    # A suspension that a championship itself brings leaves its earlier events standing.
    brought_here = (pl.col("imposed_at") == pl.col("championship")) & (first_day == start)
    return (
        entered.join(periods, on="athlete")
        .filter(start.is_between(first_day, pl.col("last_day")), ~brought_here)
        .select(
            *(*MEMBER_KEY, "file", "line", "imposed_at", "first_day", "last_day"),
            breach=pl.lit("suspended"),
        )
    )
