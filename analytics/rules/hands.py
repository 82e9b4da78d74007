"""Hand-by-hand score sheets (Art. 57, 58, 60, 75)."""

import polars as pl

from analytics.facts.championship import EVENT_KEY
from analytics.rules.expressions import first_true
from analytics.rules.match import MATCH_KEY, PIPS_IN_A_SET, seated

TABLE_KEY = (*EVENT_KEY, "round", "table")


def score_hands(hands: pl.DataFrame) -> pl.DataFrame:
    """`hands` in order, with each one's `score_a`, `score_b` and any `fault` of its own."""
    ending, a, b = pl.col("ending"), pl.col("pips_a"), pl.col("pips_b")
    fewer_pips = first_true(a=a < b, b=b < a)
    winner = pl.when(ending == "out").then("went_out").when(ending == "blocked").then(fewer_pips)
    nobody_out = (ending == "out") & pl.col("went_out").is_null()
    counts = ending.ne_missing("void")
    fault = first_true(
        hand_missing=pl.col("hand") != pl.col("hand").shift(fill_value=0).over(TABLE_KEY) + 1,
        hand_incomplete=counts & (nobody_out | a.is_null() | b.is_null()),
        hand_blocked_and_out=(ending == "blocked") & pl.col("went_out").is_not_null(),
        hand_too_many_pips=counts & (a + b > PIPS_IN_A_SET),
    )
    return hands.sort(*TABLE_KEY, "hand").with_columns(
        *(pl.when(winner == side).then(a + b).otherwise(0).alias(f"score_{side}") for side in "ab"),
        fault=fault,
    )


def sheets(results: pl.DataFrame, hands: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """A row for each seated table that has hands and no incident.

    It has the totals `hands_a` and `hands_b`, and the sheet's first `fault`, if any, with the
    `hand`, `file` and `line` where that shows.
    """
    scored = score_hands(hands).join(
        _tables(results.join(hands, on=TABLE_KEY, how="semi"), events),
        on=TABLE_KEY,
        maintain_order="left",
    )

    def net(side: str) -> pl.Expr:
        total = pl.col(f"score_{side}").cum_sum().over(TABLE_KEY)
        return (total - pl.col(f"penalty_{side}")).clip(lower_bound=0)

    rows = scored.with_columns(net_a=net("a"), net_b=net("b"))
    ended = (pl.max_horizontal("net_a", "net_b") >= pl.col("goal")).shift().over(TABLE_KEY)
    is_last = pl.col("hand") == pl.col("hand").max().over(TABLE_KEY)
    level = is_last & (pl.col("net_a") == pl.col("net_b"))
    fault = pl.coalesce("fault", first_true(hand_after_goal=ended, hands_level=level))
    return (
        rows.with_columns(fault=fault)
        .group_by(TABLE_KEY, maintain_order=True)
        .agg(
            pl.col("fault", "hand", "file", "line").filter(pl.col("fault").is_not_null()).first(),
            hands_a=pl.col("score_a").sum(),
            hands_b=pl.col("score_b").sum(),
        )
    )


def _tables(results: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """The tables that scores decide. A penalty delays the goal only for a fixed pair."""
    penalty = pl.when("fixed_pair").then("penalty").otherwise(0)
    return (
        seated(results, events)
        .filter(pl.col("gravity") == 0)
        .group_by(TABLE_KEY)
        .agg(
            pl.col("goal").first(),
            penalty_a=penalty.filter(side="a").max(),
            penalty_b=penalty.filter(side="b").max(),
        )
        .collect()
    )


def with_scores_from_hands(
    results: pl.DataFrame, hands: pl.DataFrame, events: pl.DataFrame
) -> pl.DataFrame:
    """`results` with the scores that the hands give to tables that have none.

    A faulty sheet gives nothing, so its table stays pending and the audit says why.
    """
    if hands.is_empty():
        return results
    sound = sheets(results, hands, events).filter(pl.col("fault").is_null())
    totals = sound.select(*TABLE_KEY, "hands_a", "hands_b")
    from_hands = pl.when(side="a").then("hands_a").otherwise("hands_b")
    unscored = pl.col("points").is_null().all().over(MATCH_KEY)
    return (
        results.join(totals, on=TABLE_KEY, how="left", maintain_order="left")
        .with_columns(points=pl.when(unscored).then(from_hands).otherwise("points"))
        .drop("hands_a", "hands_b")
    )
