"""Each athlete's sanctions. They are for the technical committee, and never stand in a release."""

from datetime import date

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.rules.discipline import suspensions
from analytics.rules.exclusion import cards_with_revocations, disqualifications_with_revocations


def sanctions(facts: Facts, as_of: date) -> pl.DataFrame:
    """A row for each warning, card, disqualification and suspension from the championships that
    had begun by `as_of`. `until` is a suspension's last day, and `revoked_on` an appeal's outcome.
    """
    kinds = [
        cards_with_revocations(facts).rename({"card": "sanction"}),
        disqualifications_with_revocations(facts).with_columns(sanction=pl.lit("disqualification")),
        suspensions(facts).select(
            "championship", "athlete", date="start", until="last_day", sanction=pl.lit("suspension")
        ),
    ]
    begun = facts[CHAMPIONSHIP].filter(pl.col("start") <= as_of).select("championship", "start")
    return (
        pl.concat(kinds, how="diagonal")
        .join(begun, on="championship")
        .with_columns(date=pl.coalesce("date", "start"))
        .sort("athlete", "date", "event", "round", "by_accumulation", "sanction", nulls_last=True)
        .select(
            *("athlete", "date", "championship", "event", "round", "sanction", "article"),
            *(pl.col("by_accumulation").fill_null(False), "until", "revoked_on"),
        )
    )
