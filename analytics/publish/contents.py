"""What is about to be released: its figures, where they come from, and its status."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from analytics.language import N_
from analytics.publish.building import Sources
from analytics.reporting.publication import Competition, Status

# Tables by name, in no language. They say whether a release is new, and what `verify` recalculates.
Figures = Mapping[str, pl.DataFrame]


class Hold(NamedTuple):
    """Something that keeps a release provisional."""

    cause: str
    cure: str = ""
    # A stated reason sets aside only a hold that has these words. Time or the board ends the rest.
    despite: str = ""


HOLDS = {
    "example_points": Hold(
        N_("No points table has been supplied or adopted yet."),
        N_(
            "Set place_points, or adopted = true, under [ranking] in your rulebook; or give"
            " --override REASON."
        ),
        N_("the use of the example points table"),
    ),
    "blocking_findings": Hold(
        N_("The technical committee's audit has findings that must be settled first."),
        N_("Run `dominorank audit` to see them; or give --override REASON."),
        N_("unsettled findings in the technical committee's audit"),
    ),
    "series_findings": Hold(
        N_("The series' audit has findings that must be settled first."),
        N_("Run `dominorank challenge audit` to see them; or give --override REASON."),
        N_("unsettled findings in the series' audit"),
    ),
    "unfinished": Hold(N_("Not every event has finished.")),
    "unfinished_week": Hold(
        N_("Not every week has finished."), N_("Import its remaining rounds, then publish again.")
    ),
    "appeal_period": Hold(
        N_("The period for appeals has not ended."),
        N_(
            "Publish again afterwards, or import the board's declaration that the results are"
            " final."
        ),
    ),
    "open_cases": Hold(N_("An appeal or a protest awaits its decision.")),
    "future_date": Hold(
        N_("The date of this ranking has not come yet."),
        N_(
            "The site shows it already. Publish it again on that day. If the date is a"
            " mistake, delete this release's folder and publish again."
        ),
    ),
}


@dataclass(frozen=True, kw_only=True)
class Contents(Sources):
    series: Competition
    subject: str  # a championship, a week, or a ranking's date
    title: str
    figures: Figures
    settings: Sequence[object]  # the rules that its pages show, even those that move nobody
    parameters: Mapping[str, object] = field(default_factory=dict)
    # Movement is measured against the lists last published, or else against those of the eve.
    previous: pl.DataFrame | None = None
    eve: pl.DataFrame | None = None
    holds: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    invented: bool = False
    example_points: bool = False

    @property
    def all_holds(self) -> tuple[str, ...]:
        return (*self.holds, *(["example_points"] if self.example_points else []))


def remaining(holds: tuple[str, ...], reason: str | None) -> tuple[str, ...]:
    """Those that the publisher's `reason`, if there is one, does not set aside."""
    return tuple(hold for hold in holds if not (reason and HOLDS[hold].despite))


def status_of(holds: tuple[str, ...], *, changes_final_figures: bool) -> Status:
    if holds:
        return "provisional"
    return "corrected" if changes_final_figures else "final"
