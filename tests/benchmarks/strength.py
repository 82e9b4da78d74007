"""How well the strength model does on Swiss events whose true strengths are known.

uv run python tests/benchmarks/strength.py [TRIALS]
"""

import sys

import numpy as np
import polars as pl

from analytics.analysis.simulation.invented import invented_championship
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import batches
from analytics.analysis.strength.study import StrengthStudy
from analytics.cli.output import print_table
from analytics.rulebook.loading import built_in
from analytics.rules.calculation import Calculation

ATHLETES = 400


def trials(spread, count):
    book = built_in()
    plan = Plan(rulebooks={"b": book}, modality="individual", entrants=ATHLETES, events=2, seed=0)
    (system,) = plan.systems(MatchModel(), spread)
    for seed in range(count):
        (batch,) = batches(Plan(**vars(plan) | {"seed": seed}))
        events = batch.play(system, batch.strength(), keep_rounds=True)
        facts = invented_championship(events, 1, "trial", book.classification)
        yield spread * events.strength[0], StrengthStudy(Calculation(facts, book))


def figures(spread, truth, study):
    found, (low, high) = study.athletes.sort("athlete"), study.model.spread_interval
    covered = (found["low"].to_numpy() <= truth) & (truth <= found["high"].to_numpy())
    return {
        "true_spread": spread,
        "estimated_spread": study.model.spread,
        "spread_covered": float(low <= spread <= high),
        "strengths_covered": np.mean(covered),
        "accuracy": study.held_out.accuracy,
        "skill_found": float(study.held_out.skill != "none"),
    }


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 40
    rows = [figures(spread, *one) for spread in (0.0, 0.25, 0.5) for one in trials(spread, count)]
    print(f"Means over {count} events of {ATHLETES} athletes and 15 rounds")
    print_table(pl.DataFrame(rows).group_by("true_spread", maintain_order=True).mean(), "table")
