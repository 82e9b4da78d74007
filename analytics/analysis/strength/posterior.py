"""What the matches say of strengths at a given spread, by Laplace's approximation.

Strengths are in units of the spread here, which keeps a spread of 0 an ordinary case.
"""

from functools import cached_property

import numpy as np
from scipy import linalg, sparse, special
from scipy.sparse.linalg import LinearOperator, cg

from analytics.analysis.simulation.match import Floats

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(11)


class Posterior:
    """`wins @ strengths` is each match's log-odds of ending as it did."""

    def __init__(self, wins: sparse.csr_array) -> None:
        self._wins, self._by_athlete = wins, wins.T.tocsr()

    @cached_property
    def mode(self) -> Floats:
        """The likeliest strengths, by Newton's method with halved steps where it overshoots."""
        strengths = np.zeros(self._wins.shape[1])
        while True:
            slope = self._by_athlete @ special.expit(-(self._wins @ strengths)) - strengths
            step, _ = cg(self._curvature(strengths), slope, rtol=1e-2)
            if slope @ step < 1e-4:
                return np.asarray(strengths + step)
            before = self._log_density(strengths)
            while self._log_density(strengths + step) < before:
                step /= 2
            strengths += step

    def variances(self) -> Floats:
        return np.diagonal(_inverted(self._factor())).copy()

    def log_likelihood(self) -> float:
        """Of the matches, over all the strengths that the spread allows."""
        factor = self._factor()
        volume = np.log(np.diagonal(factor)).sum()
        return float(self._log_density(self.mode) - volume + self._shortfall(_inverted(factor)))

    def _shortfall(self, covariance: Floats) -> float:
        """What the approximation misses, match by match, by Gauss–Hermite quadrature.

        It grows with the spread. A Swiss event says so little of the spread that, left out, this
        would drag the estimate to 0.
        """
        log_odds = (self._wins @ self.mode)[:, None]
        chance = special.expit(log_odds)
        gaps = np.sqrt(self._match_variances(covariance))[:, None] * _NODES
        assumed = (1 - chance) * gaps * (1 - chance * gaps / 2)
        actual = special.log_expit(log_odds + gaps) - special.log_expit(log_odds)
        return float(np.log(np.exp(actual - assumed) @ _WEIGHTS / _WEIGHTS.sum()).sum())

    def _match_variances(self, covariance: Floats) -> Floats:
        starts, ends = self._wins.indptr[:-1], self._wins.indptr[1:]
        seats = starts + np.arange((ends - starts).max())[:, None]
        who = self._wins.indices.take(seats, mode="clip")
        weights = self._wins.data.take(seats, mode="clip") * (seats < ends)
        shared = covariance[np.maximum(who, who[:, None]), np.minimum(who, who[:, None])]
        return np.asarray(np.einsum("im,jm,ijm->m", weights, weights, shared)).clip(0)

    def _log_density(self, strengths: Floats) -> float:
        return float(special.log_expit(self._wins @ strengths).sum() - strengths @ strengths / 2)

    def _information(self, strengths: Floats) -> Floats:
        chance = special.expit(self._wins @ strengths)
        return np.asarray(chance * (1 - chance))

    def _curvature(self, strengths: Floats) -> LinearOperator:
        information = self._information(strengths)
        return LinearOperator(
            (len(strengths), len(strengths)),
            lambda step: self._by_athlete @ (information * (self._wins @ step)) + step,
            dtype=np.float64,
        )

    def _factor(self) -> Floats:
        """The lower Cholesky factor of the curvature at the mode."""
        weighted = self._by_athlete.copy()
        weighted.data *= self._information(self.mode)[weighted.indices]
        # It is symmetric, and its transpose is in the order that LAPACK can overwrite.
        curvature = (weighted @ self._wins).toarray().T
        curvature[np.diag_indices(len(curvature))] += 1
        factor = linalg.cholesky(curvature, lower=True, overwrite_a=True, check_finite=False)
        return np.asarray(factor)


def _inverted(factor: Floats) -> Floats:
    """The covariance's lower triangle, written over `factor`."""
    return np.asarray(linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)[0])
