"""Fitting the match model to stored scores.

Only the losers' scores are used, because many sheets give the winner exactly the goal.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import REFERENCE_GOAL, Floats, MatchModel, Wholes
from analytics.rulebook.pairing import FormatRules

FEWEST_SCORES = 100
GOALS = range(50, 501)  # that the model is fitted to, and that an event may be played to

_TRIAL_MATCHES = 10_000
_BOUNDS = np.log([[15.0, 0.7], [120.0, 20.0]])
# On a log scale, how far the defaults may plausibly be from the truth.
_DOUBT = np.array([0.5, 1.0])
# In shares of the goal and of the matches, a misfit that is too small to matter.
_TOLERANCE = 0.01


@dataclass(frozen=True)
class Calibration:
    """`stored` and `modelled` are losers' scores in matches to `goal`."""

    model: MatchModel
    goal: int
    stored: Wholes
    modelled: Wholes

    @property
    def is_fitted(self) -> bool:
        return len(self.stored) > 0

    @property
    def fits_badly(self) -> bool:
        if not self.is_fitted:
            return False
        return bool(np.abs(_misfit(self.modelled, self.stored, self.goal)).max() > 3)

    @property
    def scores(self) -> dict[str, Wholes]:
        """The modelled losers' scores, and the stored ones if they were used."""
        return {"modelled": self.modelled} | ({"stored": self.stored} if self.is_fitted else {})


def calibrate(tables: pl.DataFrame, spread: float, pace: FormatRules) -> Calibration:
    """The model for `tables` (`goal`, `points_a`, `points_b`), or the default if they are few."""
    usable = tables.filter(pl.col("goal").is_between(GOALS[0], GOALS[-1]))
    usable = usable.filter(pl.col("goal") == pl.col("goal").mode().min())
    if usable.height < FEWEST_SCORES:
        default = MatchModel()
        modelled = _losers(default, spread, REFERENCE_GOAL, None)
        return Calibration(default, REFERENCE_GOAL, modelled[:0], modelled)
    goal = int(usable["goal"][0])
    scores = usable.select("points_a", "points_b").to_numpy()
    stored = scores.min(axis=1)
    timed = np.mean(scores.max(axis=1) < goal) > _TOLERANCE
    most_hands = pace.model_copy(update={"goal": goal, "minutes": 0}).most_hands if timed else None
    model = _fitted(stored, spread, goal, most_hands)
    return Calibration(model, goal, stored, _losers(model, spread, goal, most_hands))


def _fitted(stored: Wholes, spread: float, goal: int, most_hands: int | None) -> MatchModel:
    """Gauss–Newton on the logarithms of the parameters, with slopes taken over wide steps.

    Over narrow steps, the noise of the simulated matches would hide the slope.
    """
    default = np.log([MatchModel.hand_mean, MatchModel.hand_shape])

    def misfit(logs: Floats) -> Floats:
        modelled = _losers(MatchModel(*np.exp(logs)), spread, goal, most_hands)
        return np.append(_misfit(modelled, stored, goal), (logs - default) / _DOUBT)

    logs = default
    for _ in range(3):
        here = misfit(logs)
        slopes = np.array(
            [(misfit(logs + step) - here) / step.sum() for step in np.diag(_DOUBT / 4)]
        )
        step = np.linalg.lstsq(slopes.T, -here)[0]
        logs = (logs + step.clip(-_DOUBT, _DOUBT)).clip(*_BOUNDS)
    return MatchModel(*np.exp(logs).round(1).tolist())


def _losers(model: MatchModel, spread: float, goal: int, most_hands: int | None) -> Wholes:
    random = np.random.default_rng(0)
    advantage = random.normal(0, 2 * spread, _TRIAL_MATCHES)  # of four athletes drawn at random
    played = model.play(random, advantage, goal=goal, most_hands=most_hands)
    return np.minimum(played.points_a, played.points_b)


def _summary(losers: Wholes) -> tuple[float, float, float]:
    return float(losers.mean()), float(losers.std()), float(np.mean(losers == 0))


def _misfit(modelled: Wholes, stored: Wholes, goal: int) -> Floats:
    """The gaps between the summaries, each in units of its rough standard error."""
    gaps = np.subtract(_summary(modelled), _summary(stored)) / [goal, goal, 1]
    errors = np.array([0.3, 0.15, 0.3]) / np.sqrt(len(stored))
    return np.asarray(gaps / np.hypot(errors, _TOLERANCE))
