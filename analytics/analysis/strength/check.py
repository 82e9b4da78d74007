"""How well the model predicts matches that it has not seen, beside a coin toss."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy import special

from analytics.analysis.simulation.match import Floats
from analytics.analysis.strength.evidence import Evidence
from analytics.analysis.strength.model import Z_95, StrengthModel

# The later half of the matches is predicted, in this many instalments.
INSTALMENTS = 4
# A low share does not prove that skill is slight: Swiss pairing makes even matches.
MUCH_SKILL = 0.6

Skill = Literal["none", "little", "much"]


@dataclass(frozen=True)
class HeldOut:
    """`accuracy` is 0.5 for a coin toss. `gain` is the share of its log-loss that is saved."""

    matches: int
    accuracy: float
    accuracy_error: float
    gain: float
    gain_error: float

    @property
    def skill(self) -> Skill:
        if self.gain <= Z_95 * self.gain_error:
            return "none"
        return "little" if self.accuracy < MUCH_SKILL else "much"


def held_out(evidence: Evidence) -> HeldOut:
    """Predicts each instalment from earlier matches alone, choosing the spread again each time.

    Random folds would not be fair: in a Swiss event, later opponents reveal earlier results.
    """
    cuts = np.linspace(len(evidence) // 2, len(evidence), INSTALMENTS + 1).astype(int)
    log_odds = np.concatenate(
        [
            evidence[start:stop].design @ StrengthModel(evidence[:start]).strength
            for start, stop in pairwise(cuts)
        ]
    )
    of_winner = log_odds * evidence.outcome[cuts[0] :]
    # An even forecast is half right.
    right = (1 + np.sign(of_winner.round(9))) / 2
    gain = 1 + special.log_expit(of_winner) / np.log(2)
    return HeldOut(len(right), *_mean_and_error(right), *_mean_and_error(gain.round(12)))


def _mean_and_error(values: Floats) -> tuple[float, float]:
    return float(values.mean()), float(values.std(ddof=1) / np.sqrt(len(values)))
