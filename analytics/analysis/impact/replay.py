"""The way in: proposals and sweeps, tried on one history."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from analytics.analysis.impact.history import History
from analytics.analysis.impact.proposal import Proposed, read_proposals
from analytics.analysis.impact.study import Study
from analytics.analysis.impact.sweep import Sweep, read_sweep
from analytics.errors import DominorankError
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
