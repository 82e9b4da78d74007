"""The tie-breaks of `rules.criteria` that depend on who met whom, for many events at once.

Entrants are numbered through the whole batch, and every measure is flat in that order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from analytics.analysis.simulation.match import Wholes


@dataclass(frozen=True)
class PlayedRound:
    seated: NDArray[np.int32]  # by event, seat and table
    a_won: NDArray[np.bool_]  # by event and table
    outcomes: NDArray[np.int32]
    byes: Wholes


def _meetings(rounds: Sequence[PlayedRound]) -> Iterator[tuple[Wholes, Wholes, NDArray[np.bool_]]]:
    """Each seat of side a with each of side b. Nobody is twice in one of these."""
    for played in rounds:
        side_a, side_b = np.split(played.seated.swapaxes(0, 1).astype(np.int64), 2)
        for a, b in product(side_a, side_b):
            yield a, b, played.a_won


def opponents_won(rounds: Sequence[PlayedRound], won: Wholes) -> Wholes:
    total = np.zeros_like(won)
    for a, b, _ in _meetings(rounds):
        total[a] += won[b]
        total[b] += won[a]
    return total


def head_to_head(rounds: Sequence[PlayedRound], earlier: Wholes) -> Wholes:
    """`earlier` has a row for each earlier criterion, and a column an entrant."""
    total = np.zeros(earlier.shape[1], np.int64)
    for a, b, a_won in _meetings(rounds):
        level = np.ones(a.shape, np.bool_)
        for measure in earlier:
            level &= measure[a] == measure[b]
        lead = np.where(a_won[level], 1, -1)
        total[a[level]] += lead
        total[b[level]] -= lead
    return total
