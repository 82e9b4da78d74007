"""Start here: proposals and sweeps tried on one history, and a study's tables by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.analysis.impact.comparison import GROUPINGS, TOP
from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.history import History
from analytics.analysis.impact.proposal import Proposed, read_proposals
from analytics.analysis.impact.study import Study
from analytics.analysis.impact.sweep import Sweep, read_sweep
from analytics.errors import DominorankError, UnknownNameError
from analytics.language import _


@dataclass(frozen=True)
class Replay:
    """One ranking list under the baseline, ready to be compared with others."""

    history: History

    def study(self, proposal: Proposed) -> Study:
        """The study of a proposal's file, or of a shipped example such as "best-four"."""
        return self.studies([proposal])[0]

    def studies(self, proposals: Proposed | Sequence[Proposed]) -> list[Study]:
        return [Study(self.history, proposal) for proposal in read_proposals(proposals)]

    def sweep(self, setting: str, on: Study | Proposed | None = None) -> Sweep:
        """Tries values, as in "ranking.per_win=0:5:1", on the baseline or `on` a proposal."""
        study = on if on is None or isinstance(on, Study) else self.study(on)
        if study and study.proposal.what_if is not None:
            raise DominorankError(
                _("A sweep needs settings, so it cannot start from a finished list.")
            )
        return read_sweep(setting, self.history, study.rulebook if study else self.history.baseline)


def side_by_side(studies: Sequence[Study]) -> pl.DataFrame:
    """A row an athlete, in baseline order, with the place and points under each proposal."""
    everyone = pl.concat(study.ranking for study in studies).unique("athlete", keep="first")
    table = everyone.select("athlete", "name", "place_before", "points_before")
    for study in studies:
        after = pl.col("place_after", "points_after").name.suffix(f"_{study.proposal.name}")
        table = table.join(study.ranking.select("athlete", after), on="athlete", how="left")
    return table.sort("place_before", "athlete", nulls_last=True)


TableName = Literal[
    "ranking",
    "top-ten",
    "overview",
    "each-change",
    "events",
    "medals",
    "event-top-ten",
    "federation-medals",
    "pairings",
    "tie-breaks",
    "by-band",
    "by-federation",
    "by-gender",
    "by-category",
    "by-championships",
]


def _events(study: Study) -> EventReplay:
    events = study.events or study.history.events(study.rulebook)
    if events is None:
        raise DominorankError(
            _("The Challenge Series has no classifications to replay. Show its ranking instead.")
        )
    return events


_TABLES: dict[str, Callable[[Study], pl.DataFrame]] = {
    "ranking": lambda study: study.ranking,
    "top-ten": lambda study: study.top_ten,
    "overview": lambda study: study.overview,
    "each-change": lambda study: study.each_change,
    "events": lambda study: _events(study).summary,
    "medals": lambda study: _events(study).moved_within(PODIUM),
    "event-top-ten": lambda study: _events(study).moved_within(TOP),
    "federation-medals": lambda study: _events(study).medals,
    "pairings": lambda study: _events(study).pairings,
    "tie-breaks": lambda study: study.tie_breaks,
    **{f"by-{by}": partial(Study.gains, by=by) for by in GROUPINGS},
}


def named_table(studies: Sequence[Study], name: TableName) -> pl.DataFrame:
    """Several proposals' rankings stand side by side, and their other tables one below another."""
    if name not in _TABLES:
        raise UnknownNameError("table", name, _TABLES)
    if len(studies) == 1:
        return _TABLES[name](studies[0])
    if name == "ranking":
        return side_by_side(studies)
    return pl.concat(
        _TABLES[name](study)
        .with_columns(proposal=pl.lit(study.proposal.name))
        .select("proposal", pl.exclude("proposal"))
        for study in studies
    )
