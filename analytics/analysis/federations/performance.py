"""How each federation's athletes did at the table, against whom, and with how many cards."""

import polars as pl

from analytics.analysis.intervals import Estimate, count_interval, mean_interval, share_interval
from analytics.facts.championship import ATHLETE_KEY, ATHLETES, EVENT_KEY
from analytics.rules.calculation import Calculation
from analytics.rules.discipline import dated_cards
from analytics.rules.lineups import UNIT_KEY, athletes_matches
from analytics.rules.match import MATCH_KEY

_UNIT = ("federation", *UNIT_KEY)
_INTERVALS = {
    "win_rate": ("won", share_interval),
    "effectiveness_per_match": ("effectiveness", mean_interval),
}


def _seats(calculation: Calculation) -> pl.DataFrame:
    """A row an athlete a match that was decided by play, so no byes and no forfeits."""
    by_play = pl.col("incident").is_null().all().over(MATCH_KEY) & ~pl.col("pending")
    federations = calculation.facts[ATHLETES].select(*ATHLETE_KEY, "federation")
    seats = athletes_matches(calculation.matches.filter(by_play), calculation.members)
    return seats.join(federations, on=ATHLETE_KEY)


def performance(calculation: Calculation) -> pl.DataFrame:
    """Each federation's `win_rate` and `effectiveness_per_match`, with `…_low` and `…_high`.

    A fixed pair's match counts once for each federation in the pair.
    """
    seats = _seats(calculation).filter(~pl.col("void"))
    results = seats.unique([*_UNIT, "match"]).sort(*_UNIT, "match")
    table = results.group_by("federation").agg(
        played=pl.len().cast(pl.Int64),
        won=pl.col("won").sum(),
        win_rate=pl.col("won").mean(),
        effectiveness_per_match=pl.col("effectiveness").mean(),
    )
    for name, (figure, interval) in _INTERVALS.items():
        estimates = _estimates(results, seats, figure).iter_rows()
        bounds = [(federation, *interval(Estimate(*parts))) for federation, *parts in estimates]
        schema = {"federation": pl.String, f"{name}_low": pl.Float64, f"{name}_high": pl.Float64}
        table = table.join(pl.DataFrame(bounds, schema=schema, orient="row"), on="federation")
    figures = (f"{name}{part}" for name in _INTERVALS for part in ("", "_low", "_high"))
    # Threads add floats in any order; rounding keeps that noise out of a release's files.
    return table.select("federation", "played", "won", pl.col(*figures).round(6)).sort(
        "win_rate", "federation", descending=[True, False]
    )


def _estimates(results: pl.DataFrame, seats: pl.DataFrame, figure: str) -> pl.DataFrame:
    """A row a federation, with the parts of the `Estimate` of its mean `figure`.

    Two results may be correlated if they come from one table or have an athlete in common, so the
    clustered variance adds up the products of all such residuals.
    """
    residual = pl.col("residual")
    rows = results.with_columns(residual=pl.col(figure) - pl.col(figure).mean().over("federation"))
    units = rows.group_by(_UNIT).agg(residual.sum()).with_row_index("id")
    members = seats.select(*_UNIT, "athlete").unique().join(units, on=_UNIT)
    linked = members.join(members, on=["federation", "athlete"]).unique(["id", "id_right"])
    tables = rows.group_by("federation", *MATCH_KEY).agg(residual.sum())
    by_athlete = linked.group_by("federation").agg(
        by_athlete=(residual * pl.col("residual_right")).sum()
    )
    by_table = tables.group_by("federation").agg(by_table=residual.pow(2).sum())
    # The units of one event share no athlete, so the largest entry counts the independent ones.
    clusters = units.group_by("federation", *EVENT_KEY).len()
    alone, squared_size = pl.col("alone"), pl.col("size").cast(pl.Float64) ** 2
    return (
        rows.group_by("federation")
        .agg(mean=pl.col(figure).mean(), alone=residual.pow(2).sum(), size=pl.len())
        .join(by_athlete, on="federation")
        .join(by_table, on="federation")
        .join(clusters.group_by("federation").agg(pl.col("len").max()), on="federation")
        .select(
            "federation",
            "mean",
            independent=alone / squared_size,
            clustered=(pl.col("by_athlete") + pl.col("by_table") - alone) / squared_size,
            clusters="len",
        )
    )


def meetings(calculation: Calculation) -> pl.DataFrame:
    """A row for each `federation` and `opponent`: the tables at which they sat on opposite sides,
    and how many of those the federation's side `won`. One that sat on both sides met nobody there.
    """
    score = pl.when("fixed_pair").then("net").otherwise("points")
    sides = (
        _seats(calculation)
        .filter(~pl.col("void").any().over(MATCH_KEY))
        .select(*MATCH_KEY, "side", "federation", won=score > pl.col("opposing"))
        .unique()
        .filter(pl.len().over(*MATCH_KEY, "federation") == 1)
    )
    return (
        sides.join(sides.select(*MATCH_KEY, across="side", opponent="federation"), on=MATCH_KEY)
        .filter(pl.col("side") != pl.col("across"))
        .group_by("federation", "opponent")
        .agg(played=pl.len(), won=pl.col("won").sum(), lost=(~pl.col("won")).sum())
        .cast({pl.get_index_type(): pl.Int64})
        .with_columns(win_rate=pl.col("won") / pl.col("played"))
        .sort("federation", "opponent")
    )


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
