"""The measures that a classification can be ordered by (Art. 63, and further tie-breaks)."""

from collections.abc import Sequence

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.rulebook.classification import Criterion
from analytics.rules.match import FIGURES

FEWER_IS_BETTER = frozenset({"points_against"})


def measure(matches: pl.LazyFrame, criteria: Sequence[Criterion]) -> pl.LazyFrame:
    """A row an entrant: its summed `FIGURES`, `took_part`, and a column for each criterion."""
    present = pl.col("incident").ne_missing("absent") & ~pl.col("pending")
    totals = matches.group_by(ENTRANT_KEY).agg(pl.col(FIGURES).sum(), took_part=present.any())
    if "opponents_won" in criteria:
        totals = _with(totals, "opponents_won", _opponents_won(matches, totals))
    if "head_to_head" in criteria:
        earlier = criteria[: criteria.index("head_to_head")]
        totals = _with(totals, "head_to_head", _head_to_head(matches, totals, earlier))
    return totals


def _with(totals: pl.LazyFrame, name: str, values: pl.LazyFrame) -> pl.LazyFrame:
    summed = values.group_by(ENTRANT_KEY).agg(pl.col("value").sum().alias(name))
    return totals.join(summed, on=ENTRANT_KEY, how="left").with_columns(pl.col(name).fill_null(0))


def _meetings(matches: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each seat and each `opponent` across the table from it, team-mates aside."""
    seats = matches.filter(pl.col("played") == 1).select(
        *ENTRANT_KEY, "match", "side", "unit", "won"
    )
    across = matches.select(*EVENT_KEY, "match", other_side="side", opponent="entrant")
    return seats.join(across, on=[*EVENT_KEY, "match"]).filter(
        pl.col("side") != pl.col("other_side"), pl.col("entrant") != pl.col("opponent")
    )


def _opponents_won(matches: pl.LazyFrame, totals: pl.LazyFrame) -> pl.LazyFrame:
    """Buchholz: the games won by every opponent met. A bye adds nothing."""
    wins = totals.select(*EVENT_KEY, opponent="entrant", value="won")
    return _meetings(matches).join(wins, on=[*EVENT_KEY, "opponent"])


def _head_to_head(
    matches: pl.LazyFrame, totals: pl.LazyFrame, earlier: Sequence[Criterion]
) -> pl.LazyFrame:
    """Games won against entrants who are level on all the `earlier` criteria."""
    own = totals.select(*ENTRANT_KEY, *earlier)
    return (
        _meetings(matches)
        .rename({"won": "value"})
        .join(own, on=ENTRANT_KEY)
        .join(own.rename({"entrant": "opponent"}), on=[*EVENT_KEY, "opponent", *earlier])
        .unique([*EVENT_KEY, "match", "unit"])
    )
