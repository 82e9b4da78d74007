"""A study's tables by name, for one proposal or several."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import polars as pl

from analytics.analysis.federations.medals import PODIUM
from analytics.analysis.impact.comparison import TOP
from analytics.analysis.impact.events import EventReplay
from analytics.analysis.impact.groups import GROUPINGS
from analytics.analysis.impact.replay import side_by_side
from analytics.analysis.impact.study import Study
from analytics.errors import DominorankError, UnknownNameError
from analytics.language import _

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
