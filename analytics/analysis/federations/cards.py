"""Cards per hundred matches. No athlete is named."""

import polars as pl

from analytics.analysis.intervals import count_interval
from analytics.facts.championship import ATHLETE_KEY, ATHLETES, EVENT_KEY
from analytics.rules.calculation import Calculation
from analytics.rules.discipline import dated_cards
from analytics.rules.lineups import athletes_matches

_BOUNDS = {"cards_per_hundred_low": pl.Float64, "cards_per_hundred_high": pl.Float64}


def card_rates(calculation: Calculation) -> pl.DataFrame:
    """Each federation's `cards` against the `matches` for which its athletes were seated.

    Warnings, revoked cards and cards given for accumulation are not counted, and nor are those
    of an event whose matches are unknown.
    """
    federations = (
        calculation.facts[ATHLETES].filter(~pl.col("stand_in")).select(*ATHLETE_KEY, "federation")
    )
    seated = calculation.matches.filter(~pl.col("pending"), pl.col("incident").ne_missing("bye"))
    seats = athletes_matches(seated, calculation.members).join(federations, on=ATHLETE_KEY)
    cards = (
        dated_cards(calculation.facts)
        .filter(~pl.col("revoked"), ~pl.col("by_accumulation"))
        .join(seated, on=EVENT_KEY, how="semi")
        .join(federations, on=ATHLETE_KEY)
    )
    table = (
        seats.group_by("federation")
        .len("matches")
        .join(cards.group_by("federation").len("cards"), on="federation", how="left")
        .with_columns(pl.col("matches", "cards").fill_null(0).cast(pl.Int64))
        .with_columns(cards_per_hundred=pl.col("cards").cast(pl.Float64))
        .sort("federation")
    )
    bounds = pl.DataFrame(list(map(count_interval, table["cards"])), schema=_BOUNDS, orient="row")
    return table.hstack(bounds).with_columns(
        (pl.col("cards_per_hundred", *_BOUNDS) * 100 / pl.col("matches")).round(6)
    )
