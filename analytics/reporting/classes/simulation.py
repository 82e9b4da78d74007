"""The simulation study's report."""

from collections.abc import Sequence

from analytics.archive.archive import SIMULATED_ENTRANTS, SIMULATED_EVENTS, Archive
from analytics.reporting.classes.adapter import Headed, NotebookReport, cell, headings
from analytics.shipped import PathLike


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
