"""Playing a plan's events on every core, and their means with Monte Carlo errors.

NumPy releases the interpreter while it works, so threads fill the cores. Unlike processes, they
share the tables and need nothing special on Windows or in a notebook.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import Floats
from analytics.analysis.simulation.measures import MEASURES, measure, strength_ranks
from analytics.analysis.simulation.outcomes import LUCKS, Scores
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.swiss import Events, System

MOST_WORKERS = 24  # which keeps the largest simulation under 1 GB
_ENTRANTS_A_BATCH = 2**15

Progress = Callable[[int], object]  # is told how many more events are done


@dataclass(frozen=True)
class Batch:
    """Its random numbers depend on its number and the seed, never on the thread."""

    plan: Plan
    number: int
    events: int

    def _random(self, stream: int) -> np.random.Generator:
        return np.random.default_rng([self.plan.seed, self.number, stream])

    def strength(self) -> Scores:
        return self._random(0).standard_normal((self.events, self.plan.entrants), np.float32)

    def play(self, system: System, strength: Scores, *, keep_rounds: bool = False) -> Events:
        """Under any system, an entrant has the same luck in the same round."""
        events, random = Events(system, strength, keep_rounds=keep_rounds), self._random(1)
        for _ in range(system.format.rounds):
            bits = random.bit_generator.random_raw(strength.size // 4 + 1).view(np.uint16)
            events.play_round(np.bitwise_and(bits[: strength.size], LUCKS - 1))
        return events

    def sums(self, systems: Sequence[System]) -> Floats:
        """By power (1, 2), kind (value, change from the baseline), system and measure."""
        strength = self.strength()
        ranks = strength_ranks(strength)
        values = np.array([measure(self.play(system, strength), ranks) for system in systems])
        kinds = np.array([values, values - values[0]])
        return np.array([kinds.sum(axis=-1), (kinds**2).sum(axis=-1)])


def batches(plan: Plan) -> list[Batch]:
    size = _ENTRANTS_A_BATCH // max(plan.entrants, 32)
    starts = range(0, plan.events, size)
    return [Batch(plan, n, min(size, plan.events - start)) for n, start in enumerate(starts)]


def run(
    plan: Plan,
    systems: Sequence[System],
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """A row for each `measure` and `rules`: its `value` and its `change`, each with its error."""
    parts, sums = batches(plan), np.zeros((2, 2, len(systems), len(MEASURES)))
    pool = ThreadPoolExecutor(min(workers or os.cpu_count() or 1, MOST_WORKERS))
    try:
        # Added in order, so that even the rounding is the same for any number of workers.
        for batch, more in zip(parts, pool.map(lambda b: b.sums(systems), parts), strict=True):
            sums += more
            if progress:
                progress(batch.events)
    finally:
        pool.shutdown(cancel_futures=True)
    return _estimates(sums, plan)


def _estimates(sums: Floats, plan: Plan) -> pl.DataFrame:
    mean, mean_square = sums / plan.events
    error = np.sqrt((mean_square - mean**2).clip(0) / (plan.events - 1))
    names = list(plan.rulebooks)
    rows = pl.DataFrame(
        {
            "measure": np.repeat(MEASURES, len(names)),
            "rules": names * len(MEASURES),
            "value": mean[0].T.ravel(),
            "error": error[0].T.ravel(),
            "change": mean[1].T.ravel(),
            "change_error": error[1].T.ravel(),
        }
    )
    changes = pl.col("change", "change_error")
    return rows.with_columns(pl.when(pl.col("rules") != names[0]).then(changes))
