"""Which sanctions stand, and who they put out of an event (Art. 48, 66, 86, 91, 100)."""

import polars as pl

from analytics.facts.committee import APPEALS, CARDS, DISQUALIFICATIONS
from analytics.facts.document import Facts
from analytics.rules.lineups import MEMBER_KEY

EXPELS = (pl.col("card") == "black") & (~pl.col("by_accumulation") | pl.col("expels"))


def appeals_with_sanctions(facts: Facts) -> pl.DataFrame:
    """The appeals, each saying whether it `matches` a recorded sanction, and in which `round`.

    Either row may leave the round out, so long as only one round can be meant.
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


def _revocations(facts: Facts) -> pl.DataFrame:
    """A decision with no date takes effect from the day that the appeal was lodged."""
    return (
        appeals_with_sanctions(facts)
        .filter("matches", decision="revoked")
        .select(*MEMBER_KEY, "round", "sanction", revoked_on=pl.coalesce("decided", "lodged"))
    )


def cards_with_revocations(facts: Facts) -> pl.DataFrame:
    """The cards, each saying whether an appeal `revoked` it, and when (`revoked_on`).

    One appeal revokes one card.
    """
    same_card = [*MEMBER_KEY, "round", "card"]
    nth = pl.int_range(pl.len()).over(same_card)
    revocations = _revocations(facts).rename({"sanction": "card"}).sort("revoked_on")
    return (
        facts[CARDS]
        .sort(*same_card, "by_accumulation", "date", "line")
        .with_columns(nth=nth)
        .join(
            revocations.with_columns(nth=nth),
            on=[*same_card, "nth"],
            how="left",
            nulls_equal=True,
            maintain_order="left",
        )
        .with_columns(revoked=pl.col("revoked_on").is_not_null())
        .drop("nth")
    )


def disqualifications_with_revocations(facts: Facts) -> pl.DataFrame:
    """The disqualifications, with `revoked` and `revoked_on` as for cards."""
    revoked = (
        _revocations(facts)
        .filter(sanction="disqualification")
        .group_by(MEMBER_KEY)
        .agg(pl.col("revoked_on").min())
    )
    return (
        facts[DISQUALIFICATIONS]
        .join(revoked, on=MEMBER_KEY, how="left", maintain_order="left")
        .with_columns(revoked=pl.col("revoked_on").is_not_null())
    )


def exclusions(facts: Facts) -> pl.DataFrame:
    """A row for each athlete expelled or disqualified from an event, with the `round` if known."""
    sanctions = (
        cards_with_revocations(facts).filter(EXPELS),
        disqualifications_with_revocations(facts),
    )
    standing = pl.concat(
        rows.filter(~pl.col("revoked")).select(*MEMBER_KEY, "round") for rows in sanctions
    )
    return standing.group_by(MEMBER_KEY).agg(pl.col("round").min()).sort(MEMBER_KEY)
