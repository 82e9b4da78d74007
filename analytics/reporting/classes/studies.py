"""The studies of a proposal: replayed on the past, and simulated."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from analytics.analysis.impact.proposal import Proposed
from analytics.archive.archive import SIMULATED_ENTRANTS, SIMULATED_EVENTS, Archive
from analytics.archive.revision import Day
from analytics.language.catalogue import Catalogue
from analytics.reporting.classes.adapter import (
    Cells,
    Headed,
    NotebookPage,
    NotebookReport,
    cell,
    headings,
    shipped_cells,
)
from analytics.reporting.exhibits import Exhibit, Group
from analytics.reporting.outline import is_blank, ungrouped
from analytics.reporting.proposals import ProposalStudy, ValuesTried
from analytics.shipped import PathLike

if TYPE_CHECKING:
    from analytics.archive.series import Series


def _explained(prose: str, *ids: str) -> Callable[[NotebookPage], Group]:
    """What some cells show, under the prose that explains it; or nothing."""

    def method(self: NotebookPage) -> Group:
        shown = cell(prose, *ids)(self)
        return Group() if all(map(is_blank, shown.exhibits[1:])) else shown

    return method


class ImpactReport(NotebookReport, Headed):
    """The first of `proposals` in full, with any others beside it: `impact.ipynb`."""

    _HEADINGS = headings(
        "summary",
        "ranking",
        "events",
        "gains",
        "order",
        "each",
        "side",
        "sweep",
        "limits",
        "detail",
    )

    def __init__(
        self,
        archive: "Archive | Series",
        proposals: Proposed | Sequence[Proposed],
        *,
        lang: str = "en",
        sweep: str | None = None,
        as_of: Day = None,
        category: str = "open",
        modality: str | None = None,
        gender: str | None = None,
        season: str | None = None,
    ) -> None:
        which = {"as_of": as_of, "category": category, "modality": modality, "gender": gender}
        given = {"proposals": proposals, "sweep": sweep, "season": season, **which}
        super().__init__("impact", archive=archive, lang=lang, **given)

    def section(self, name: str, *exhibits: Exhibit | None) -> Group:
        """`exhibits` under the heading `name`, or nothing if there are none."""
        shown = [one for one in ungrouped(filter(None, exhibits)) if not is_blank(one)]
        return Group([self.heading(name), *shown] if shown else [])

    def event_by_event(self) -> Group:
        return Group([self._cells.shown("event-by-event")])

    title = cell("title")
    summary = cell("summary")
    key_figures = cell("key-figures")
    changes = cell("changes")
    top_ten = cell("top-ten")
    biggest_moves = cell("biggest-moves")
    medals = cell("medals")
    gains = _explained("about-gains", "gains")
    order = cell("order")
    tie_breaks = _explained("about-tie-breaks", "tie-breaks")
    each_change = _explained("about-each", "each-change")
    side_by_side = _explained("about-side", "other-proposals", "top-tens")
    sweep = cell("sweep-findings", "sweep-chart", "sweep-steps")
    limits = cell("limits")
    whole_list = cell("whole-list")
    rules = cell("baseline")


def study_findings(archive: object, study: ProposalStudy, say: Catalogue) -> list[str]:
    """The notebook's summary, for the terminal. None of its tables or charts is made."""
    cells = _between("lists", "findings", archive=archive, study=study, say=say)
    return list(cells.variable("findings"))


def sweep_findings(archive: object, tried: ValuesTried, say: Catalogue) -> list[str]:
    cells = _between("about-sweep", "sweep-findings", archive=archive, say=say)
    return list(cells.variable("sweep_findings")(tried))


def _between(first: str, last: str, **variables: object) -> Cells:
    """The cells from `first` to `last`, after those that every part of the notebook needs."""
    cells = shipped_cells("impact")
    ids = [one.id for one in cells]
    wanted = {"imports", "words", *ids[ids.index(first) : ids.index(last) + 1]}
    return Cells([one for one in cells if one.id in wanted], variables)


class SimulationReport(NotebookReport, Headed):
    """Plays as `Archive.simulation` does, and at two further spreads: `simulation.ipynb`."""

    _HEADINGS = headings(
        "summary", "formats", "results", "sensitivity", "skill", "scores", "limits"
    )

    def __init__(
        self,
        archive: Archive,
        proposals: Sequence[PathLike] = (),
        *,
        lang: str = "en",
        modality: str = "individual",
        entrants: int = SIMULATED_ENTRANTS,
        events: int = SIMULATED_EVENTS,
        spread: float | None = None,
        seed: int = 1,
        played: str | None = None,
    ) -> None:
        field = {"modality": modality, "entrants": entrants, "events": events, "spread": spread}
        super().__init__(
            "simulation",
            archive=archive,
            proposals=proposals,
            lang=lang,
            seed=seed,
            played=played,
            **field,
        )

    title = cell("title")
    summary = cell("summary", "basis", "rule-notices")
    formats = cell("formats")
    results = cell("results", "errors")
    sensitivity = cell("spreads", "by-spread", "all-figures")
    skill = cell("skill", "athletes")
    scores = cell("model", "model-notices", "losers", "fit")
    limits = cell("limits")
