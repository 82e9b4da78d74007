"""How well the strength model does on Swiss events whose true strengths are known.

uv run python -m tests.benchmarks.strength [TRIALS]
"""

import sys

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import Batch
from analytics.analysis.strength.evidence import evidence_from, only_in_one_swiss
from analytics.analysis.strength.model import StrengthModel
from analytics.analysis.strength.study import MOST_FROM_ONE_SWISS
from analytics.cli.output import print_table
from analytics.rulebook.loading import built_in

FIELD = 120
# How many events, and the share of each field that plays them all.
ARCHIVES = ((1, 1), (2, 0.5), (2, 0.75), (2, 1), (4, 1))
SPREADS = (0.0, 0.25, 0.5, 1.0, 1.5)


def swiss_events(spread, events, returning, trial):
    """True strengths by athlete's number, and the seats of their matches."""
    books = {"baseline": built_in()}
    plan = Plan(rulebooks=books, modality="individual", entrants=FIELD, events=2, seed=0)
    (system,) = plan.systems(MatchModel(), spread)
    random = np.random.default_rng(trial)
    fields = np.arange(events * FIELD).reshape(events, FIELD)
    fields[:, : int(FIELD * returning)] = fields[0, : int(FIELD * returning)]
    fields = random.permuted(np.unique(fields, return_inverse=True)[1], axis=1)
    truth = random.standard_normal(fields.max() + 1, np.float32)
    rounds = Batch(plan, trial, events).play(system, truth[fields], keep_rounds=True).rounds
    seated = np.concatenate([one.seated for one in rounds], axis=2).swapaxes(1, 2)
    a_won = np.concatenate([one.a_won for one in rounds], axis=1).repeat(4)
    row = pl.int_range(pl.len())
    seats = pl.DataFrame({"number": fields.take(seated).ravel(), "points_a": 2 * a_won})
    return spread * truth, seats.with_columns(
        championship=row // (len(a_won) // events),
        event=0,
        turn=row // 4,
        side=pl.when(row % 4 < 2).then(pl.lit("a")).otherwise(pl.lit("b")),
        points_b=1,
        goal=200,
    )


def figures(spread, truth, seats):
    model = StrengthModel(evidence_from(seats))
    found, (low, high) = model.estimates(), model.spread_interval
    return {
        "estimate": model.spread,
        "interval_given": only_in_one_swiss(seats) <= MOST_FROM_ONE_SWISS,
        "spread_covered": low <= spread <= high,
        "lower_limit_holds": low <= spread,
        "strengths_covered": np.mean((found.low <= truth) & (truth <= found.high)),
    }


if __name__ == "__main__":
    trials = int(sys.argv[1]) if sys.argv[1:] else 40
    case = ("events", "returning", "true_spread")
    rows = [
        dict(zip(case, (*map(float, archive), spread), strict=True))
        | figures(spread, *swiss_events(spread, *archive, trial))
        for archive in ARCHIVES
        for spread in SPREADS
        for trial in range(trials)
    ]
    print(f"Means over {trials} trials; events of {FIELD} athletes and 15 rounds")
    print_table(pl.DataFrame(rows).group_by(case, maintain_order=True).mean(), "table")
