"""Why each athlete has their ranking points, and where they have stood."""

from collections.abc import Iterable

import polars as pl

from analytics.facts.championship import CATEGORIES, EVENT_KEY
from analytics.rules.lineups import MEMBER_KEY
from analytics.rules.lists import RankingList, athletes_as_of
from analytics.rules.ranking import in_window

_WORTH = ("sharing", "table_points", "weight", "place_points", "win_points", "bonus", "points")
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
    """The list's own ledger, and then the athletes' other `events` of its kind with 0 `points`.

    `status` is `counted`, `dropped` (not among the best, so only its bonus counts), `expired`,
    `unfinished`, `unweighted` or `no_points`. The last never says why.
    """
    rules = listed.calculation.rulebook.ranking
    of_its_kind = events.filter(category=listed.category)
    if listed.modality:
        of_its_kind = of_its_kind.filter(modality=listed.modality)
    if listed.gender:
        people = athletes_as_of(listed.calculation.facts, listed.as_of)
        of_its_kind = of_its_kind.join(
            people.filter(gender=listed.gender), on="athlete", how="semi"
        )
    reasons = {
        "counted": pl.col("counted"),
        "dropped": ~pl.col("counted"),
        "expired": ~in_window(listed.as_of, rules),
        "unweighted": ~pl.col("level").is_in(list(rules.level_weight)),
        "unfinished": ~pl.col("finished"),
        "no_points": pl.lit(True),
    }
    status = pl.coalesce(pl.when(holds).then(pl.lit(name)) for name, holds in reasons.items())
    ledger = listed.ledger.select(*MEMBER_KEY, *_WORTH, "counted", "expires")
    return (
        of_its_kind.join(ledger, on=MEMBER_KEY, how="left", maintain_order="left")
        .with_columns(pl.col("points").fill_null(0), status=status)
        .sort(
            *("athlete", pl.col("status").cast(pl.Enum(list(reasons))), "points", "end"),
            descending=[False, False, True, True],
            maintain_order=True,
        )
        .select("athlete", *EVENT_KEY, "end", "place", *_WORTH, "status", "expires")
    )


def history(lists: Iterable[RankingList]) -> pl.DataFrame:
    """A row an athlete a list: its `date`, their `place` and `points`, and how many it `ranked`."""
    rows = (
        listed.table.with_columns(
            date=pl.lit(listed.as_of), category=pl.lit(listed.category), ranked=pl.len()
        )
        .select(_HISTORY.names())
        .cast(_HISTORY)
        for listed in lists
    )
    oldest_last = pl.col("category").cast(pl.Enum(list(CATEGORIES)))
    return pl.concat([_HISTORY.to_frame(), *rows]).sort("athlete", "date", oldest_last)
