"""The yearly count of cards, and suspensions (Art. 65, 66)."""

from datetime import date

import polars as pl

from analytics.facts.championship import ATHLETE_KEY, CHAMPIONSHIP, EVENT_KEY, EVENTS
from analytics.facts.committee import SUSPENSIONS
from analytics.facts.document import Facts
from analytics.rulebook.committee import DisciplineRules
from analytics.rules.exclusion import EXPELS, cards_with_revocations
from analytics.rules.expressions import first_true, in_number_order

COLOURS = ("yellow", "red", "black")


def dated_cards(facts: Facts) -> pl.DataFrame:
    """The cards in the order shown, without warnings. A `date` defaults to the championship's."""
    starts = facts[CHAMPIONSHIP].select("championship", "start")
    return (
        cards_with_revocations(facts)
        .filter(pl.col("card").is_in(COLOURS))
        .join(starts, on="championship")
        .join(facts[EVENTS].select(*EVENT_KEY, "order"), on=EVENT_KEY, how="left")
        .with_columns(date=pl.coalesce("date", "start"))
        .with_columns(year=pl.col("date").dt.year())
        # Within a championship the programme gives the order, since only some cards may be dated.
        .sort(
            *("year", "start", "championship", "order", "event", "round"),
            *("date", "by_accumulation", "line"),
            nulls_last=True,
        )
        .drop("start", "order")
    )


def with_counts(cards: pl.DataFrame, rules: DisciplineRules) -> pl.DataFrame:
    """`dated_cards` with what each `adds`, and the athlete's `count` for the year after it."""
    worth = {"yellow": rules.yellow_counts, "red": rules.red_counts, "black": rules.black_counts}
    direct = pl.col("card").replace_strict(worth, return_dtype=pl.Int64)
    return cards.with_columns(
        adds=pl.when("by_accumulation").then(0).otherwise(direct)
    ).with_columns(count=pl.col("adds").cum_sum().over("athlete", "year"))


def sanctions(facts: Facts, rules: DisciplineRules, as_of: date) -> pl.DataFrame:
    """A row for each athlete with a card that stands, shown in the year up to `as_of`.

    A card revoked later is left out too, or a corrected release would go on announcing it.
    """
    of_year = pl.col("date").is_between(as_of.replace(month=1, day=1), as_of)
    standing = with_counts(dated_cards(facts).filter(of_year, ~pl.col("revoked")), rules)
    counted = pl.col("card").filter(~pl.col("by_accumulation"))
    count = pl.col("adds").sum()
    status = first_true(black=count >= rules.black_at, red=count >= rules.red_at, yellow=count > 0)
    return (
        standing.group_by("athlete")
        .agg(
            count=count,
            status=status,
            **{f"{colour}_cards": (counted == colour).sum().cast(pl.Int64) for colour in COLOURS},
            expelled=EXPELS.any(),
            last_card=pl.col("date").max(),
        )
        .sort(in_number_order("athlete"))
    )


def suspensions(facts: Facts) -> pl.DataFrame:
    """The suspensions, each with its `last_day`: before `end` if an appeal `lifted` it."""
    lifted = (
        cards_with_revocations(facts)
        .filter(EXPELS)
        .filter(pl.col("revoked").all().over(ATHLETE_KEY))
        .group_by(ATHLETE_KEY)
        .agg(last_day=pl.col("revoked_on").max().dt.offset_by("-1d"))
    )
    return (
        facts[SUSPENSIONS]
        .join(lifted, on=ATHLETE_KEY, how="left", maintain_order="left")
        .with_columns(
            lifted=pl.col("last_day").is_not_null(), last_day=pl.min_horizontal("end", "last_day")
        )
    )


def unserved_suspensions(facts: Facts, day: date) -> pl.DataFrame:
    """The `suspensions` in force on a day, and those already imposed that begin later."""
    begun = facts[CHAMPIONSHIP].filter(pl.col("start") <= day)["championship"]
    incurred = (pl.col("start") <= day) | pl.col("championship").is_in(begun.to_list())
    unserved = suspensions(facts).filter(incurred, ~pl.col("lifted"), pl.col("end") >= day)
    return unserved.sort(*in_number_order("athlete"), "start")
