"""Confidence intervals for figures whose observations are not independent."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
_UPPER = (1 + CONFIDENCE) / 2

Interval = tuple[float | None, float | None]
_UNKNOWN: Interval = (None, None)


@dataclass(frozen=True)
class Estimate:
    """A mean with two estimates of its variance: one that takes the observations as `independent`,
    and one that takes them as `clustered`, in a number of `clusters`.
    """

    mean: float
    independent: float
    clustered: float
    clusters: int

    @property
    def margin(self) -> float:
        """Half the interval's width. A few clusters can agree by luck, so it is never less than
        it would be for independent observations.
        """
        from scipy.special import stdtrit

        student = float(stdtrit(self.clusters - 1, _UPPER))
        variance = max(self.clustered, 0) * self.clusters / (self.clusters - 1)
        return max(student * sqrt(variance), NormalDist().inv_cdf(_UPPER) * sqrt(self.independent))


def mean_interval(estimate: Estimate) -> Interval:
    if estimate.clusters < 2 or not estimate.independent:
        return _UNKNOWN
    return estimate.mean - estimate.margin, estimate.mean + estimate.margin


def share_interval(estimate: Estimate) -> Interval:
    """Wilson's interval, at the number of independent trials that would be as precise."""
    if estimate.clusters < 2:
        return _UNKNOWN
    share = estimate.mean
    if 0 < share < 1:
        spread = estimate.margin**2 / (share * (1 - share))
    else:
        # All wins or all losses show no variance, so each cluster is taken as a single trial.
        spread = NormalDist().inv_cdf(_UPPER) ** 2 / estimate.clusters
    centre = (share + spread / 2) / (1 + spread)
    margin = sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)


def count_interval(count: int) -> tuple[float, float]:
    """The exact Poisson interval for the expected number of rare events."""
    from scipy.special import gammaincinv

    low = gammaincinv(count, 1 - _UPPER) if count else 0
    return float(low), float(gammaincinv(count + 1, _UPPER))
