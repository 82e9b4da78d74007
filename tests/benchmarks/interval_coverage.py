"""How often the federations' 95% intervals hold the truth, in simulated individual events.

Every federation draws its athletes from the same field, so its true win rate is one half and its
true effectiveness 0. Run it with `uv run python -m tests.benchmarks.interval_coverage`.
"""

import numpy as np
import polars as pl

from analytics.analysis.federations.performance import performance
from analytics.analysis.simulation.match import MatchModel
from tests.building import calculate, championship, match

EVENTS, ROUNDS = 200, 15
DELEGATIONS = (2, 2, 2, 2, 4, 4, 4, 4, 12, 12, 12, 12, 40, 40)
SPREAD_OF_STRENGTH = 0.6  # in log-odds of winning a match


def event(random, swiss):
    federations = [f"{size}-{at}" for at, size in enumerate(DELEGATIONS) for _ in range(size)]
    strength = random.normal(0, SPREAD_OF_STRENGTH, len(federations))
    won, matches = np.zeros(len(strength)), []
    for round in range(1, ROUNDS + 1):
        tables = np.lexsort([random.random(len(won)), -won * swiss]).reshape(-1, 4)
        played = MatchModel().play(random, strength[tables] @ [1, 1, -1, -1], goal=200)
        for (a1, a2, b1, b2), a, b in zip(tables, played.points_a, played.points_b, strict=True):
            matches.append(match(round, f"{a1} {a2}", f"{b1} {b2}", int(a), int(b)))
            won[[a1, a2] if a > b else [b1, b2]] += 1
    athletes = [
        {"athlete": str(number), "name": str(number), "federation": federation}
        for number, federation in enumerate(federations)
    ]
    return calculate(championship(*matches, athletes=athletes))


def holds(name, truth):
    return ((pl.col(f"{name}_low") <= truth) & (truth <= pl.col(f"{name}_high"))).mean().alias(name)


def main():
    random, rate = np.random.default_rng(1), pl.col("win_rate")
    independent = (rate - 0.5).abs() <= 1.96 * (0.25 / pl.col("played")).sqrt()
    for swiss in (True, False):
        rows = pl.concat(performance(event(random, swiss)) for _ in range(EVENTS))
        size = pl.col("federation").str.extract(r"\d+", 0).cast(pl.Int64)
        coverage = rows.group_by(athletes=size).agg(
            holds("win_rate", 0.5),
            holds("effectiveness_per_match", 0),
            if_independent=independent.mean(),
        )
        print("Swiss pairing" if swiss else "Seats drawn at random", coverage.sort("athletes"))


if __name__ == "__main__":
    main()
