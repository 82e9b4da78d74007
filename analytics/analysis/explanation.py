"""Why each athlete has their ranking points, and where they have stood."""

from collections.abc import Iterable

import polars as pl

from analytics.facts.championship import CATEGORIES, EVENT_KEY
from analytics.rules.expressions import first_true
from analytics.rules.lineups import MEMBER_KEY
from analytics.rules.lists import RankingList
from analytics.rules.ranking.counting import in_window
from analytics.rules.ranking.valuing import FACTORS, has_weighted_level

_WORTH = ("sharing", "table_points", "weight", "place_points", "win_points", "bonus", "points")
_WORKING = ("edition", *FACTORS, "won", "result", "age_weight")
_HISTORY = pl.Schema(
    {
        "athlete": pl.String(),
        "date": pl.Date(),
        "category": pl.String(),
        "place": pl.Int64(),
        "ranked": pl.Int64(),
        "points": pl.Float64(),
    }
)


def explanation(listed: RankingList, events: pl.DataFrame) -> pl.DataFrame:
    """The list's own ledger, and then the athletes' other `events` and points, which add nothing.

    `status` is `counted`, `dropped` (not among the best, so only its bonus counts), `unlisted`
    (the athlete has too few events), `expired`, `in_balance` (a later balance stands for it),
    `unweighted`, `unfinished` or `no_points`. The last never says why.
    """
    weights = listed.calculation.events.select(*EVENT_KEY, is_weighed=pl.col("weight") > 0)
    played = listed.of_its_athletes(events.filter(listed.of_its_kind)).join(weights, on=EVENT_KEY)
    others = listed.other_points.select("athlete", "kind", "end", "reason")
    rows = pl.concat([played.with_columns(kind=pl.lit("result")), others], how="diagonal")
    reasons = {
        "counted": pl.col("counted") & pl.col("listed"),
        "dropped": pl.col("listed"),
        "unlisted": ~pl.col("listed"),
        "expired": ~in_window(listed.as_of, listed.formula),
        "in_balance": ~listed.is_current,
        "unweighted": ~(has_weighted_level(listed.rules) & pl.col("is_weighed")),
        "unfinished": ~pl.col("finished"),
        "no_points": pl.lit(True),
    }
    key = (*MEMBER_KEY, "kind", "end", "reason")
    ledger = listed.ledger.select(*key, *_WORTH, *_WORKING, "counted", "listed", "expires")
    return (
        rows.drop("won")
        .unique(key, keep="first", maintain_order=True)
        .join(ledger, on=key, how="left", nulls_equal=True, maintain_order="left")
        .with_columns(pl.col("points").fill_null(0), status=first_true(**reasons))
        .sort(
            *("athlete", pl.col("status").cast(pl.Enum(list(reasons))), "points", "end"),
            *(*EVENT_KEY, "reason"),
            descending=[False, False, True, True, False, False, False],
        )
        .select(
            *("athlete", *EVENT_KEY, "end", "place", *_WORTH, "status", "expires"),
            *("kind", "reason", *_WORKING),
        )
    )


def ranking_history(lists: Iterable[RankingList]) -> pl.DataFrame:
    """A row an athlete a list: its `date`, their `place` and `points`, and how many it `ranked`."""
    rows = (
        listed.places.with_columns(date=pl.lit(listed.as_of), category=pl.lit(listed.category))
        .select(_HISTORY.names())
        .cast(_HISTORY)
        for listed in lists
    )
    oldest_last = pl.col("category").cast(pl.Enum(list(CATEGORIES)))
    return pl.concat([_HISTORY.to_frame(), *rows]).sort("athlete", "date", oldest_last)
