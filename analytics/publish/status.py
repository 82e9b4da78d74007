"""Whether a release is provisional, final or corrected."""

from analytics.publish.contents import Contents
from analytics.reporting.publication import Status

# A stated reason can set these aside. Only time or the board can end the others.
OVERRIDABLE = ("example_points", "blocking_findings", "series_findings")


def holds_of(contents: Contents) -> tuple[str, ...]:
    unexplained = not contents.final and not contents.holds
    return (
        *(["unfinished"] if unexplained else []),
        *contents.holds,
        *(["example_points"] if contents.example_points else []),
    )


def remaining(holds: tuple[str, ...], reason: str | None) -> tuple[str, ...]:
    """Those that the publisher's `reason`, if there is one, does not set aside."""
    return tuple(hold for hold in holds if not (reason and hold in OVERRIDABLE))


def status_of(holds: tuple[str, ...], *, changes_final_figures: bool) -> Status:
    if holds:
        return "provisional"
    return "corrected" if changes_final_figures else "final"
