"""Which sanctions stand, and who they put out of an event (Art. 48, 66, 86, 91, 100)."""

import polars as pl

from analytics.facts.committee import APPEALS, CARDS, DISQUALIFICATIONS
from analytics.facts.document import Facts
from analytics.rules.lineups import MEMBER_KEY

EXPELS = (pl.col("card") == "black") & (~pl.col("by_accumulation") | pl.col("expels"))


def cards_with_revocations(facts: Facts) -> pl.DataFrame:
    """The cards, each saying whether an appeal `revoked` it. One appeal revokes one card."""
    same_card = [*MEMBER_KEY, "round", "card"]
    revocations = (
        facts[APPEALS]
        .filter(decision="revoked")
        .group_by(*MEMBER_KEY, "round", card="sanction")
        .len("revocations")
    )
    nth = pl.int_range(pl.len()).over(same_card)
    return (
        facts[CARDS]
        .sort(*same_card, "by_accumulation", "date")
        .join(revocations, on=same_card, how="left", nulls_equal=True, maintain_order="left")
        .with_columns(revoked=nth < pl.col("revocations").fill_null(0))
        .drop("revocations")
    )


def exclusions(facts: Facts) -> pl.DataFrame:
    """A row for each athlete expelled or disqualified from an event, with the `round` if known."""
    expelled = cards_with_revocations(facts).filter(EXPELS, ~pl.col("revoked"))
    revoked = facts[APPEALS].filter(sanction="disqualification", decision="revoked")
    disqualified = facts[DISQUALIFICATIONS].join(revoked, on=MEMBER_KEY, how="anti")
    both = pl.concat(rows.select(*MEMBER_KEY, "round") for rows in (expelled, disqualified))
    return both.group_by(MEMBER_KEY).agg(pl.col("round").min()).sort(MEMBER_KEY)
