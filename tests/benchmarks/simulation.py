"""Simulated events a second, beside a bare NumPy sort-and-pair loop in the same run.

    uv run python tests/benchmarks/simulation.py [EVENTS]

One core is compared with one core, by processor time. The exit status is 1 if a target is missed.
"""

import os
import sys
import time

import numpy as np

from analytics.analysis.simulation import outcomes, tally
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import run
from analytics.rulebook.loading import built_in

ENTRANTS, ROUNDS = 512, 15
LEAST_SHARE, MOST_MEGABYTES = 1 / 3, 1000
REPEATS = 3


def bare_loop(events, batch=64):
    """The least that a Swiss event takes: sort packed standings, pair neighbours, draw, add."""
    random = np.random.default_rng(0)
    first = np.arange(batch)[:, None] * ENTRANTS
    for _ in range(events // batch):
        strength = random.standard_normal((batch, ENTRANTS), np.float32)
        packed = np.tile(np.arange(ENTRANTS), (batch, 1))
        for _ in range(ROUNDS):
            packed.sort(axis=1)
            seated = strength.take((packed & (ENTRANTS - 1)) + first)
            luck = random.random((batch, ENTRANTS // 2), np.float32) * 400 - 200
            margin = (luck + 30 * (seated[:, ::2] - seated[:, 1::2])).astype(np.int64)
            gain = (np.sign(margin) << 40) + (margin << 20)
            packed[:, ::2] += gain
            packed[:, 1::2] -= gain
        packed.sort(axis=1)


def simulation(events, modality, workers=1):
    """Everything that `simulate` does for one format, tabulating the match model included."""
    for value in (*vars(outcomes).values(), *vars(tally).values()):
        if hasattr(value, "cache_clear"):
            value.cache_clear()
    books = {"baseline": built_in()}
    plan = Plan(rulebooks=books, modality=modality, entrants=ENTRANTS, events=events, seed=1)
    run(plan, plan.systems(MatchModel(), 0.25), workers=workers)


def rate(work, events, clock=time.process_time):
    start = clock()
    work(events)
    return events / (clock() - start)


def peak_megabytes():
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main(events):
    loops = {
        "bare loop": bare_loop,
        "fixed pairs": lambda count: simulation(count, "pairs"),
        "changing partners": lambda count: simulation(count, "individual"),
    }
    # Taken in turn, so that a slow spell of the machine falls on all alike.
    trials = [[rate(work, events) for work in loops.values()] for _ in range(REPEATS)]
    rates = np.median(trials, axis=0)
    print(f"{events:,} events of {ENTRANTS} entrants and {ROUNDS} rounds; median of {REPEATS}")
    for name, speed in zip(loops, rates, strict=True):
        print(f"{name:18} {speed:7,.0f} a second on one core  {speed / rates[0]:.2f} of the loop")
    together = rate(lambda count: simulation(count, "pairs", None), events, time.perf_counter)
    print(f"{'fixed pairs':18} {together:7,.0f} a second on {os.cpu_count()} cores, by the clock")
    peak = peak_megabytes()
    print(f"peak memory: {f'{peak:.0f} MB' if peak else 'not measured on Windows'}")
    return int(min(rates) / rates[0] < LEAST_SHARE or (peak or 0) > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(128 * (int(sys.argv[1]) // 128) if sys.argv[1:] else 128 * 160))
