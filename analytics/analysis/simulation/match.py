"""A match played hand by hand, by chance (Art. 57, 58, 62).

Strength has one unit everywhere: a side's *advantage* is its athletes' summed strength less the
other side's, and is the log-odds that it wins a match to `REFERENCE_GOAL`.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analytics.rules.match import PIPS_IN_A_SET

Floats = NDArray[np.float64]
Wholes = NDArray[np.int64]

REFERENCE_GOAL = 200
# The *spread* is the standard deviation of athletes' strength. At this one, luck hardly counts.
WIDEST_SPREAD = 2.0


@dataclass(frozen=True, eq=False)
class Played:
    """Matches as parallel arrays. Hands that score nothing are not modelled."""

    points_a: Wholes
    points_b: Wholes
    hands_a: Wholes
    hands_b: Wholes


@dataclass(frozen=True)
class MatchModel:
    """What a hand is worth: a gamma distribution, in whole points from 1 to 168.

    The defaults fit the losers' scores in a club's public log of matches to 200 (Los Jurones
    Domino Club): mean 98, standard deviation 62, and one shut-out in ten.
    """

    hand_mean: float = 48.0
    hand_shape: float = 2.2

    def play(
        self,
        random: np.random.Generator,
        advantage: Floats,
        *,
        goal: int = REFERENCE_GOAL,
        most_hands: int | None = None,
    ) -> Played:
        """One match for each of side a's advantages. None ends level.

        Time runs out after `most_hands`, but level sides play one hand more.
        """
        return self._hands(random, self.hand_chance(advantage), goal, most_hands)

    def hand_chance(self, advantage: Floats) -> Floats:
        """The chance that side a wins a hand."""
        return np.asarray((1 + np.tanh(advantage / leverage(self, REFERENCE_GOAL) / 2)) / 2)

    def between_equals(self, count: int, goal: int, most_hands: int | None = None) -> Played:
        """The same `count` matches between equal sides, whenever it is asked."""
        return self._hands(np.random.default_rng(0), np.full(count, 0.5), goal, most_hands)

    def _hands(
        self, random: np.random.Generator, chance: Floats, goal: int, most_hands: int | None
    ) -> Played:
        points, hands = np.zeros((2, 2, chance.size), np.int64)
        playing, hand = np.arange(chance.size), 0
        while playing.size:
            hand += 1
            side = (random.random(playing.size) >= chance[playing]).astype(np.intp)
            worth = random.gamma(self.hand_shape, self.hand_mean / self.hand_shape, playing.size)
            points[side, playing] += np.rint(worth).clip(1, PIPS_IN_A_SET).astype(np.int64)
            hands[side, playing] += 1
            a, b = points[:, playing]
            in_time = most_hands is None or hand < most_hands
            playing = playing[(np.maximum(a, b) < goal) & (in_time | (a == b))]
        return Played(*points, *hands)


@lru_cache(maxsize=64)
def leverage(model: MatchModel, goal: int) -> float:
    """How many times a small edge in a hand's log-odds counts in a match's.

    Differentiating the chance of a sequence of hands at even odds gives the winner's mean lead
    in hands.
    """
    played = model.between_equals(20_000, goal)
    winner = np.sign(played.points_a - played.points_b)
    return float(np.mean(winner * (played.hands_a - played.hands_b)))
