"""A Bradley–Terry model of sides, in which the matches choose their own regularisation.

Strengths are taken to be normally distributed with a standard deviation called the *spread*.
The spread that makes the matches most likely, by Laplace's approximation, is the estimate.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy import linalg, optimize, sparse, special
from scipy.sparse.linalg import LinearOperator, cg

from analytics.analysis.simulation.match import WIDEST_SPREAD, Floats
from analytics.analysis.strength.evidence import Evidence

Z_95 = 1.96
_PRECISION = 0.004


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
        self._by_athlete = self._wins.T.tocsr()
        self._log_likelihood = cache(self._marginal_log_likelihood)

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
        return self._for_everyone(self.spread * self._mode(self.spread), unseen=0)

    def estimates(self) -> Estimates:
        """The intervals allow for the widest plausible spread; a spread of 0 would close them."""
        widest = self.spread_interval[1]
        mode = self._mode(widest)
        # The variances are the squared column lengths of the inverse Cholesky factor.
        inverse, _ = linalg.lapack.dtrtri(self._factor(widest, mode), lower=True, overwrite_c=True)
        variance = widest**2 * self._for_everyone(np.einsum("ij,ij->j", inverse, inverse), unseen=1)
        shift = self._for_everyone(widest * mode, unseen=0) - self.strength
        margin = Z_95 * np.sqrt(variance + shift**2)
        return Estimates(self.strength, self.strength - margin, self.strength + margin)

    def _for_everyone(self, values: Floats, *, unseen: float) -> Floats:
        everyone = np.full(self._athletes, float(unseen))
        everyone[self._seen] = values
        return everyone

    # Below, strengths are in units of the spread, which keeps a spread of 0 an ordinary case.

    def _marginal_log_likelihood(self, spread: float) -> float:
        mode = self._mode(spread)
        volume = np.log(np.diagonal(self._factor(spread, mode))).sum()
        return float(self._log_posterior(spread, mode) - volume)

    def _log_posterior(self, spread: float, scaled: Floats) -> float:
        return float(special.log_expit(spread * (self._wins @ scaled)).sum() - scaled @ scaled / 2)

    def _mode(self, spread: float) -> Floats:
        """The likeliest strengths, by Newton's method with halved steps where it overshoots."""
        scaled = np.zeros(len(self._seen))
        while True:
            slope = spread * (self._by_athlete @ special.expit(-spread * (self._wins @ scaled)))
            slope -= scaled
            step, _ = cg(self._curvature(spread, scaled), slope, rtol=1e-2)
            if slope @ step < 1e-4:
                return np.asarray(scaled + step)
            before = self._log_posterior(spread, scaled)
            while self._log_posterior(spread, scaled + step) < before:
                step /= 2
            scaled += step

    def _information(self, spread: float, scaled: Floats) -> Floats:
        chance = special.expit(spread * (self._wins @ scaled))
        return np.asarray(spread**2 * chance * (1 - chance))

    def _curvature(self, spread: float, scaled: Floats) -> LinearOperator:
        information = self._information(spread, scaled)
        return LinearOperator(
            (len(scaled), len(scaled)),
            lambda step: self._by_athlete @ (information * (self._wins @ step)) + step,
            dtype=np.float64,
        )

    def _factor(self, spread: float, mode: Floats) -> Floats:
        """The Cholesky factor of the curvature."""
        weighted = self._by_athlete.copy()
        weighted.data *= self._information(spread, mode)[weighted.indices]
        # It is symmetric, and its transpose is in the order that LAPACK can overwrite.
        curvature = (weighted @ self._wins).toarray().T
        curvature[np.diag_indices(len(mode))] += 1
        factor = linalg.cholesky(curvature, lower=True, overwrite_a=True, check_finite=False)
        return np.asarray(factor)
