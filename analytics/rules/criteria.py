"""The measures that a classification can be ordered by (Art. 63, and further tie-breaks)."""

from collections.abc import Sequence

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY
from analytics.rulebook.classification import Criterion
from analytics.rules.match import FIGURES, MATCH_KEY

FEWER_IS_BETTER = frozenset({"points_against"})


def measure(matches: pl.LazyFrame, criteria: Sequence[Criterion]) -> pl.LazyFrame:
    """A row an entrant: its summed `FIGURES`, whether it `sat` at a table, `had_bye` or
    `was_absent`, and a column for each criterion.
    """
    absent, bye = (pl.col("incident").eq_missing(name) for name in ("absent", "bye"))
    totals = (
        matches.with_columns(
            sat=~(absent | bye | pl.col("pending")), had_bye=bye, was_absent=absent
        )
        .group_by(ENTRANT_KEY)
        .agg(pl.col(FIGURES).sum(), pl.col("sat", "had_bye", "was_absent").any())
    )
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
    """A row for each seat and each `opponent` across the table from it, forfeits included.

    A partner is no opponent, and a bye has none. A pending or voided match adds no row of its own.
    """
    seats = matches.filter(pl.col("played") == 1).select(*ENTRANT_KEY, "match", "side", "won")
    across = matches.select(*MATCH_KEY, other_side="side", opponent="entrant", opponent_won="won")
    return seats.join(across, on=MATCH_KEY).filter(pl.col("side") != pl.col("other_side"))


def _opponents_won(matches: pl.LazyFrame, totals: pl.LazyFrame) -> pl.LazyFrame:
    """Buchholz: the games won in the event by every opponent, once for each meeting.

    A team-mate across the table counts too, or a team would lose by being drawn against itself.
    """
    wins = totals.select(*EVENT_KEY, opponent="entrant", value="won")
    return _meetings(matches).join(wins, on=[*EVENT_KEY, "opponent"])


def _head_to_head(
    matches: pl.LazyFrame, totals: pl.LazyFrame, earlier: Sequence[Criterion]
) -> pl.LazyFrame:
    """Wins less defeats against the other entrants who are level on all the `earlier` criteria.

    In a Swiss event those entrants seldom meet equally often, so wins alone would reward meeting.
    """
    own = totals.select(*ENTRANT_KEY, *earlier)
    return (
        _meetings(matches)
        .filter(pl.col("entrant") != pl.col("opponent"))
        .with_columns(value=pl.col("won") - pl.col("opponent_won"))
        .drop("won")
        .join(own, on=ENTRANT_KEY)
        .join(own.rename({"entrant": "opponent"}), on=[*EVENT_KEY, "opponent", *earlier])
    )
