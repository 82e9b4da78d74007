"""The stored matches that say something about strength, in the order they were played."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from analytics.analysis.simulation.match import REFERENCE_GOAL, Floats, MatchModel, leverage
from analytics.facts.championship import ATHLETE_KEY, ATHLETES, EVENT_KEY
from analytics.rules.calculation import Calculation
from analytics.rules.lineups import athletes_matches
from analytics.rules.match import MATCH_KEY, SIDE_SCORES

# The fit holds a square matrix of athletes, so a larger archive gives its latest matches only.
MOST_ATHLETES = 4_000
_LONGEST_GOAL = 1_000
_SWISS_CORRELATION = 0.5

# Whether the side of a row of `seats_at` won.
WON = (pl.col("points_a") > pl.col("points_b")) == (pl.col("side") == "a")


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
    return (
        calculation.matches.group_by(MATCH_KEY)
        .agg(pl.col("goal").first(), *SIDE_SCORES, incidents=pl.col("incident").count())
        .filter(pl.col("incidents") == 0, pl.col("points_a") != pl.col("points_b"))
        .join(calculation.events.select(*EVENT_KEY, "end", "order"), on=EVENT_KEY)
        .sort("end", "championship", "order", "event", "match")
        .select(*MATCH_KEY, "goal", "points_a", "points_b")
    )


def seats_at(tables: pl.DataFrame, calculation: Calculation) -> pl.DataFrame:
    """A row for each `athlete` at the `tables` whose sides are both known, numbered by `turn`.

    A `stand_in` is kept, since the match is real for the others, but is a newcomer each time.
    """
    stand_ins = calculation.facts[ATHLETES].select(*ATHLETE_KEY, "stand_in")
    who = pl.struct("athlete", only_at=pl.when("stand_in").then("championship"))
    seats = (
        athletes_matches(calculation.matches, calculation.lineups)
        .select(*MATCH_KEY, "side", "athlete")
        .join(tables.with_row_index("turn"), on=MATCH_KEY)
        .join(stand_ins, on=ATHLETE_KEY, how="left")
        .with_columns(pl.col("stand_in").fill_null(False))
        .filter(pl.col("side").n_unique().over("turn") == 2)
    )
    last_turns = seats.group_by("athlete").agg(pl.col("turn").max())["turn"].sort(descending=True)
    if len(last_turns) > MOST_ATHLETES:
        seats = seats.filter(pl.col("turn") > last_turns[MOST_ATHLETES])
    return seats.with_columns(
        turn=pl.col("turn").rank("dense").cast(pl.Int64) - 1,
        number=who.rank("dense").cast(pl.Int64) - 1,
    ).sort("turn", "number")


def only_in_one_swiss(seats: pl.DataFrame) -> float:
    """The share of `seats` whose athlete is known from just one event, paired by results.

    In such an event, the two sides of a table have much the same record.
    """
    record = (2 * WON.cast(pl.Int64) - 1).cum_sum().shift(fill_value=0).over(*EVENT_KEY, "number")
    sides = (
        seats.with_columns(record=record)
        .group_by(*EVENT_KEY, "turn")
        .agg(**{side: pl.col("record").filter(side=side).mean() for side in "ab"})
    )
    events = sides.group_by(EVENT_KEY).agg(swiss=pl.corr("a", "b").fill_nan(0) > _SWISS_CORRELATION)
    only_event = pl.struct(EVENT_KEY).n_unique().over("number") == 1
    return float(
        seats.join(events, on=EVENT_KEY).select((only_event & pl.col("swiss")).mean()).item()
    )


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
