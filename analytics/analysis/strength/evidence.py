"""The stored matches that say something about strength, in the order they were played."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from analytics.analysis.simulation.match import REFERENCE_GOAL, Floats, MatchModel, leverage
from analytics.facts.championship import EVENT_KEY
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import athletes_matches

# The fit holds a square matrix of athletes, so a larger archive gives its latest matches only.
MOST_ATHLETES = 4_000
_LONGEST_GOAL = 1_000

_MATCH = (*EVENT_KEY, "match")


@dataclass(frozen=True)
class Evidence:
    """`design @ strength` is side a's log-odds in each match, and `outcome` is +1 if it won."""

    design: sparse.csr_array
    outcome: Floats

    def __len__(self) -> int:
        return len(self.outcome)

    def __getitem__(self, matches: slice) -> "Evidence":
        return Evidence(self.design[matches], self.outcome[matches])


def played_out(calculation: Calculation) -> pl.DataFrame:
    """A row a table that was decided by play, oldest first, with `points_a` and `points_b`.

    A bye or a forfeit says nothing about skill, and nor does a penalty.
    """
    a, b = (pl.col("points").filter(pl.col("side") == side).max() for side in "ab")
    return (
        calculation.matches.group_by(_MATCH)
        .agg(
            pl.col("goal", "round").first(),
            points_a=a,
            points_b=b,
            incidents=pl.col("incident").count(),
        )
        .filter(pl.col("incidents") == 0, pl.col("points_a") != pl.col("points_b"))
        .join(calculation.events.select(*EVENT_KEY, "end", "order"), on=EVENT_KEY)
        .sort("end", "championship", "order", "event", "match")
        .select(*_MATCH, "goal", "points_a", "points_b")
    )


def seats_at(tables: pl.DataFrame, calculation: Calculation) -> pl.DataFrame:
    """A row for each `athlete` at the `tables` whose sides are both known, numbered by `turn`."""
    seats = (
        athletes_matches(calculation.matches, calculation.lineups)
        .select(*_MATCH, "side", "athlete")
        .join(tables.with_row_index("turn"), on=_MATCH)
        .filter(pl.col("side").n_unique().over("turn") == 2)
    )
    last_turns = seats.group_by("athlete").agg(pl.col("turn").max())["turn"].sort(descending=True)
    if len(last_turns) > MOST_ATHLETES:
        seats = seats.filter(pl.col("turn") > last_turns[MOST_ATHLETES])
    return seats.with_columns(
        turn=pl.col("turn").rank("dense").cast(pl.Int64) - 1,
        number=pl.col("athlete").rank("dense").cast(pl.Int64) - 1,
    ).sort("turn", "number")


def evidence_from(seats: pl.DataFrame) -> Evidence:
    """The matches of `seats_at`, with a column for each athlete's `number`."""
    model = MatchModel()
    length = {
        goal: leverage(model, min(goal, _LONGEST_GOAL)) / leverage(model, REFERENCE_GOAL)
        for goal in seats["goal"].unique()
    }
    # A pair entered under one id varies as much as two athletes do.
    share = (2 / pl.len().over("turn", "side")).sqrt()
    sign = pl.when(side="a").then(1).otherwise(-1)
    weight = sign * share * pl.col("goal").replace_strict(length, return_dtype=pl.Float64)
    tables = seats.unique("turn", maintain_order=True)
    design = sparse.csr_array(
        (seats.select(weight).to_series(), (seats["turn"], seats["number"])),
        shape=(tables.height, seats["number"].n_unique()),
    )
    return Evidence(design, np.where(tables["points_a"] > tables["points_b"], 1.0, -1.0))
