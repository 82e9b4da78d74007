"""Which sanctions stand, and who they put out of an event (Art. 48, 66, 86, 91, 100)."""

import polars as pl

from analytics.facts.committee import APPEALS, CARDS, DISQUALIFICATIONS
from analytics.facts.document import Facts
from analytics.rules.lineups import MEMBER_KEY

EXPELS = (pl.col("card") == "black") & (~pl.col("by_accumulation") | pl.col("expels"))


def appeals_with_sanctions(facts: Facts) -> pl.DataFrame:
    """The appeals, each saying whether it `matches` a recorded sanction, and in which `round`.

    The appeal or the sanction may omit the round, if only one round is possible.
    """
    imposed = pl.concat(
        [
            facts[CARDS].select(*MEMBER_KEY, "round", sanction="card"),
            facts[DISQUALIFICATIONS].select(
                *MEMBER_KEY, "round", sanction=pl.lit("disqualification")
            ),
        ]
    ).unique()
    key = [*MEMBER_KEY, "sanction"]
    only = imposed.filter(pl.len().over(key) == 1).select(*key, "round", only=pl.lit(True))
    own, meant = pl.col("round"), pl.col("round_imposed")
    left_out = pl.col("only") & (own.is_null() | meant.is_null())
    return (
        facts[APPEALS]
        .join(only, on=key, how="left", suffix="_imposed", maintain_order="left")
        .with_columns(round=pl.when(left_out).then(meant).otherwise(own))
        .drop("only", "round_imposed")
        .join(
            imposed.with_columns(matches=True),
            on=[*key, "round"],
            how="left",
            nulls_equal=True,
            maintain_order="left",
        )
        .with_columns(pl.col("matches").fill_null(False))
    )


def _with_revocations(sanctions: pl.DataFrame, kind: pl.Expr, facts: Facts) -> pl.DataFrame:
    """One appeal revokes one sanction. An undated decision takes the appeal's date."""
    if sanctions.is_empty() or "revoked" not in facts[APPEALS]["decision"]:
        return sanctions.with_columns(revoked_on=pl.lit(None, pl.Date), revoked=False)
    same = [*MEMBER_KEY, "round", "sanction"]
    nth = pl.int_range(pl.len()).over(same)
    revocations = (
        appeals_with_sanctions(facts)
        .filter("matches", decision="revoked")
        .select(*same, revoked_on=pl.coalesce("decided", "lodged"))
        .sort("revoked_on")
        .with_columns(nth=nth)
    )
    return (
        sanctions.with_columns(sanction=kind)
        .with_columns(nth=nth)
        .join(revocations, on=[*same, "nth"], how="left", nulls_equal=True, maintain_order="left")
        .with_columns(revoked=pl.col("revoked_on").is_not_null())
        .drop("sanction", "nth")
    )


def cards_with_revocations(facts: Facts) -> pl.DataFrame:
    """The cards, each saying whether an appeal `revoked` it, and when (`revoked_on`)."""
    cards = facts[CARDS].sort(*MEMBER_KEY, "round", "card", "by_accumulation", "date", "line")
    return _with_revocations(cards, pl.col("card"), facts)


def disqualifications_with_revocations(facts: Facts) -> pl.DataFrame:
    """The disqualifications, with `revoked` and `revoked_on` as for cards."""
    return _with_revocations(facts[DISQUALIFICATIONS], pl.lit("disqualification"), facts)


def exclusions(facts: Facts) -> pl.DataFrame:
    """A row for each athlete expelled or disqualified from an event, with the `round` if known."""
    if "black" not in facts[CARDS]["card"] and facts[DISQUALIFICATIONS].is_empty():
        return facts[DISQUALIFICATIONS].select(*MEMBER_KEY, "round")
    sanctions = (
        cards_with_revocations(facts).filter(EXPELS),
        disqualifications_with_revocations(facts),
    )
    standing = pl.concat(
        rows.filter(~pl.col("revoked")).select(*MEMBER_KEY, "round") for rows in sanctions
    )
    return standing.group_by(MEMBER_KEY).agg(pl.col("round").min()).sort(MEMBER_KEY)
