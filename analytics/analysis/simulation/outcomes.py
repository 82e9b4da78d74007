"""The hand-by-hand model as a table, so that a whole match costs one look-up.

Matches between equals are played once. A side with a chance p of winning a hand makes a match of
m hands won and n lost (2p)^m (2 - 2p)^n times as likely, so reweighting serves every advantage.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analytics.analysis.simulation.match import MatchModel, Played, Wholes

Scores = NDArray[np.float32]  # standard normal
Luck = NDArray[np.uint16]  # uniform, below LUCKS

LUCKS = 4096
_MATCHES = 2**16
_ROWS, _ROW_STEP = 91, 0.1  # edges of up to 4.5 either way


@dataclass(frozen=True)
class Outcomes:
    """`matches` run from side a's worst to its best, so more luck is never a worse result."""

    matches: Played
    clocks: NDArray[np.int16]  # hands played, negative if time ran out
    table: NDArray[np.int32]  # by edge and luck, a position in `matches`

    def draw(self, edge: Scores, luck: Luck) -> Wholes:
        """Positions in `matches`. An `edge` of 1 is an advantage of twice the spread."""
        rows = (edge / _ROW_STEP + _ROWS / 2).clip(0, _ROWS - 1).astype(np.int32)
        return self.table.take((rows * LUCKS + luck).astype(np.int64)).astype(np.int64)


@lru_cache(maxsize=12)
def tabulate(model: MatchModel, spread: float, goal: int, most_hands: int) -> Outcomes:
    matches = _mirrored(model, goal, most_hands)
    quantiles = (np.arange(LUCKS) + 0.5) / LUCKS
    most = np.arange(matches.hands_a.max() + 1)
    tally = matches.hands_a * len(most) + matches.hands_b

    def row(chance: float) -> Wholes:
        likelihood = np.outer((2 * chance) ** most, (2 - 2 * chance) ** most)
        running = likelihood.take(tally).cumsum()
        return np.asarray(running.searchsorted(quantiles * running[-1]))

    edges = np.arange(_ROWS // 2 + 1, dtype=np.float64) * _ROW_STEP
    ahead = np.array([row(chance) for chance in model.hand_chance(2 * spread * edges)], np.int32)
    behind = len(tally) - 1 - ahead[:0:-1, ::-1]
    hands = (matches.hands_a + matches.hands_b).astype(np.int16)
    timed_out = np.maximum(matches.points_a, matches.points_b) < goal
    return Outcomes(matches, np.where(timed_out, -hands, hands), np.concatenate([behind, ahead]))


@lru_cache(maxsize=12)
def _mirrored(model: MatchModel, goal: int, most_hands: int) -> Played:
    """Each match twice, lost by side a and won by it, so that neither side is favoured."""
    played = model.between_equals(_MATCHES, goal, most_hands)
    points = np.stack([played.points_a, played.points_b])
    hands = np.stack([played.hands_a, played.hands_b])
    a_lost = played.points_a < played.points_b
    worst_first = np.argsort(points.min(axis=0), kind="stable")

    def both_ways(sides: Wholes) -> Wholes:
        lost = np.where(a_lost, sides, sides[::-1])[:, worst_first]
        return np.concatenate([lost, lost[::-1, ::-1]], axis=1)

    return Played(*both_ways(points), *both_ways(hands))
