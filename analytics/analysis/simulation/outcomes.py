"""The hand-by-hand model as a table, so that a whole match costs one look-up.

Matches between equals are played once. A side with a chance p of winning a hand makes a match of
m hands won and n lost (2p)^m (2 - 2p)^n times as likely, so reweighting serves every advantage.
"""

from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from analytics.analysis.simulation.match import Floats, MatchModel, Played, Wholes

Scores = NDArray[np.float32]  # standard normal

_MATCHES = 2**16
_REACH = 4.5  # standard deviations either way
_ROWS, _COLUMNS = 145, 8192


@dataclass(frozen=True)
class Outcomes:
    """`matches` run from side a's worst to its best, so more luck is never a worse result."""

    matches: Played
    hands: NDArray[np.int16]
    timed_out: NDArray[np.bool_]
    table: NDArray[np.int32]  # by edge and luck, a position in `matches`

    def draw(self, edge: Scores, luck: Scores) -> NDArray[np.int32]:
        """Positions in `matches`. An `edge` of 1 is an advantage of twice the spread."""
        return self.table.take(_cell(edge, _ROWS) * _COLUMNS + _cell(luck, _COLUMNS))


def _cell(scores: Scores, cells: int) -> Wholes:
    return (scores * (cells / _REACH / 2) + cells / 2).clip(0, cells - 1).astype(np.int64)


def _centres(cells: int) -> Floats:
    return (np.arange(cells) + 0.5 - cells / 2) * (2 * _REACH / cells)


@lru_cache(maxsize=4)
def tabulate(model: MatchModel, spread: float, goal: int, most_hands: int) -> Outcomes:
    matches = _mirrored(model.between_equals(_MATCHES, goal, most_hands))
    quantiles = np.array([NormalDist().cdf(luck) for luck in _centres(_COLUMNS)])
    most = np.arange(matches.hands_a.max() + 1)
    tally = matches.hands_a * len(most) + matches.hands_b

    def row(chance: float) -> Wholes:
        likelihood = np.outer(chance**most, (1 - chance) ** most).take(tally).cumsum()
        return np.searchsorted(likelihood, quantiles * likelihood[-1])

    edges = _centres(_ROWS)[_ROWS // 2 :]
    ahead = np.array([row(chance) for chance in model.hand_chance(2 * spread * edges)], np.int32)
    behind = len(tally) - 1 - ahead[:0:-1, ::-1]
    hands = (matches.hands_a + matches.hands_b).astype(np.int16)
    timed_out = np.maximum(matches.points_a, matches.points_b) < goal
    return Outcomes(matches, hands, timed_out, np.concatenate([behind, ahead]))


def _mirrored(played: Played) -> Played:
    """Each match twice, lost by side a and won by it, so that neither side is favoured."""
    points = np.stack([played.points_a, played.points_b])
    hands = np.stack([played.hands_a, played.hands_b])
    a_lost = played.points_a < played.points_b
    worst_first = np.argsort(points.min(axis=0), kind="stable")

    def both_ways(sides: Wholes) -> Wholes:
        lost = np.where(a_lost, sides, sides[::-1])[:, worst_first]
        return np.concatenate([lost, lost[::-1, ::-1]], axis=1)

    return Played(*both_ways(points), *both_ways(hands))
