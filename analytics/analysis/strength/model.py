"""A Bradley–Terry model of sides, in which the matches choose their own regularisation.

Strengths are taken to be normally distributed with a standard deviation called the *spread*.
The spread that makes the matches most likely is the estimate.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy import optimize, sparse

from analytics.analysis.simulation.match import WIDEST_SPREAD, Floats
from analytics.analysis.strength.evidence import Evidence
from analytics.analysis.strength.posterior import Posterior

Z_95 = 1.96
_PRECISION = 0.005


@dataclass(frozen=True)
class Estimates:
    """Each athlete's strength, with a 95% interval."""

    strength: Floats
    low: Floats
    high: Floats


class StrengthModel:
    def __init__(self, evidence: Evidence) -> None:
        self._athletes = evidence.design.shape[1]
        self._seen = np.unique(evidence.design.indices)
        # With winners positive, each row times the strengths is the log-odds of what happened.
        self._wins = sparse.diags_array(evidence.outcome) @ evidence.design[:, self._seen]
        self._log_likelihood = cache(lambda spread: self._at(spread).log_likelihood())

    def _at(self, spread: float) -> Posterior:
        return Posterior(spread * self._wins)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of true strength. That of the estimates is smaller."""
        best = optimize.minimize_scalar(
            lambda spread: -self._log_likelihood(spread),
            bounds=(0, WIDEST_SPREAD),
            options={"xatol": _PRECISION},
        )
        return float(best.x) if -best.fun > self._log_likelihood(0.0) else 0.0

    @cached_property
    def spread_interval(self) -> tuple[float, float]:
        """The spreads that a likelihood-ratio test at 5% would not reject."""
        floor = self._log_likelihood(self.spread) - Z_95**2 / 2

        def end(limit: float) -> float:
            if self._log_likelihood(limit) >= floor:
                return limit
            ends = sorted([self.spread, limit])
            crossing = optimize.brentq(
                lambda spread: self._log_likelihood(spread) - floor, *ends, xtol=_PRECISION
            )
            return float(crossing)

        return end(0.0), end(WIDEST_SPREAD)

    @cached_property
    def strength(self) -> Floats:
        return self._for_everyone(self.spread * self._at(self.spread).mode, unseen=0)

    def estimates(self) -> Estimates:
        """The intervals allow for the widest plausible spread; a spread of 0 would close them."""
        widest = self.spread_interval[1]
        posterior = self._at(widest)
        variance = widest**2 * self._for_everyone(posterior.variances(), unseen=1)
        shift = self._for_everyone(widest * posterior.mode, unseen=0) - self.strength
        margin = Z_95 * np.sqrt(variance + shift**2)
        return Estimates(self.strength, self.strength - margin, self.strength + margin)

    def _for_everyone(self, values: Floats, *, unseen: float) -> Floats:
        everyone = np.full(self._athletes, float(unseen))
        everyone[self._seen] = values
        return everyone
