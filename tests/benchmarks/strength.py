"""How well the strength model does on Swiss events whose true strengths are known.

uv run python tests/benchmarks/strength.py [TRIALS]
"""

import sys

import numpy as np
import polars as pl
from scipy import sparse

from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import Batch
from analytics.analysis.strength.check import held_out
from analytics.analysis.strength.evidence import Evidence
from analytics.analysis.strength.model import StrengthModel
from analytics.cli.output import print_table
from analytics.rulebook.loading import built_in

ATHLETES = 200


def swiss_events(spread, events, trials):
    """For each trial, true strengths and the matches of `events` events between those athletes."""
    books = {"baseline": built_in()}
    plan = Plan(rulebooks=books, modality="individual", entrants=ATHLETES, events=2, seed=0)
    (system,) = plan.systems(MatchModel(), spread)
    for trial in range(trials):
        random = np.random.default_rng(trial)
        truth = random.standard_normal(ATHLETES, np.float32)
        draws = random.permuted(np.tile(np.arange(ATHLETES), (events, 1)), axis=1)
        rounds = Batch(plan, trial, events).play(system, truth[draws], keep_rounds=True).rounds
        seated = np.concatenate([one.seated for one in rounds], axis=2).swapaxes(1, 2)
        a_won = np.concatenate([one.a_won for one in rounds], axis=1).ravel()
        athletes = draws.take(seated).ravel()
        signs = np.tile([1.0, 1, -1, -1], len(a_won))
        design = sparse.csr_array((signs, (np.arange(len(signs)) // 4, athletes)))
        yield spread * truth, Evidence(design, np.where(a_won, 1.0, -1.0))


def figures(spread, truth, matches):
    model, check = StrengthModel(matches), held_out(matches)
    found, (low, high) = model.estimates(), model.spread_interval
    return {
        "true_spread": spread,
        "estimate": model.spread,
        "low": low,
        "high": high,
        "spread_covered": float(low <= spread <= high),
        "strengths_covered": np.mean((found.low <= truth) & (truth <= found.high)),
        "accuracy": check.accuracy,
        "skill_found": float(check.skill != "none"),
    }


if __name__ == "__main__":
    trials = int(sys.argv[1]) if sys.argv[1:] else 20
    rows = [
        {"events": events} | figures(spread, *trial)
        for events in (1, 4)
        for spread in (0.0, 0.25, 0.5)
        for trial in swiss_events(spread, events, trials)
    ]
    print(f"Means over {trials} trials; events of {ATHLETES} athletes and 15 rounds")
    means = pl.DataFrame(rows).group_by("events", "true_spread", maintain_order=True).mean()
    print_table(means, "table")
