"""Confidence intervals for figures whose observations are not independent."""

from math import sqrt

CONFIDENCE = 0.95
_UPPER = (1 + CONFIDENCE) / 2

Interval = tuple[float | None, float | None]
UNKNOWN: Interval = (None, None)


def mean_interval(mean: float, variance: float, clusters: int) -> Interval:
    """Student's interval, for a mean whose `variance` was estimated from so many clusters."""
    if clusters < 2 or variance <= 0:
        return UNKNOWN
    reach = _student(clusters) * sqrt(variance)
    return mean - reach, mean + reach


def share_interval(share: float, variance: float, clusters: int) -> Interval:
    """Wilson's interval, at the number of independent trials that would give that `variance`.

    That number shrinks further where few clusters make the variance itself doubtful.
    """
    if clusters < 2:
        return UNKNOWN
    # All wins or all losses show no variance, so each cluster is then taken as a single trial.
    trials = share * (1 - share) / variance if 0 < share < 1 else clusters
    spread = _student(clusters) ** 2 / trials
    centre = (share + spread / 2) / (1 + spread)
    reach = sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def count_interval(count: int) -> tuple[float, float]:
    """The exact Poisson interval for the expected number of rare events."""
    from scipy.special import gammaincinv

    low = gammaincinv(count, 1 - _UPPER) if count else 0
    return float(low), float(gammaincinv(count + 1, _UPPER))


def _student(clusters: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(clusters - 1, _UPPER))
