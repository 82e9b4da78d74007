"""Whether a release is provisional, final or corrected."""

from analytics.present.publication import Status
from analytics.publish.edition import Edition

# A stated reason can set these aside. Only time or the board can end the others.
OVERRIDABLE = ("example_points", "blocking_findings", "series_findings")


def holds_of(edition: Edition) -> tuple[str, ...]:
    unexplained = not edition.final and not edition.holds
    return (
        *(["unfinished"] if unexplained else []),
        *edition.holds,
        *(["example_points"] if edition.example_points else []),
    )


def remaining(holds: tuple[str, ...], reason: str | None) -> tuple[str, ...]:
    """Those that the publisher's `reason`, if there is one, does not set aside."""
    return tuple(hold for hold in holds if not (reason and hold in OVERRIDABLE))


def status_of(holds: tuple[str, ...], *, changes_final_figures: bool) -> Status:
    if holds:
        return "provisional"
    return "corrected" if changes_final_figures else "final"
