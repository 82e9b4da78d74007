"""What is about to be released: its figures, and where they come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl

from analytics.publish.building import Sources
from analytics.reporting.publication import Competition

# Tables by name, in no language. They say whether a release is new, and what `verify` recalculates.
Figures = Mapping[str, pl.DataFrame]


@dataclass(frozen=True, kw_only=True)
class Contents(Sources):
    series: Competition
    subject: str  # a championship or a season
    title: str
    figures: Figures
    parameters: Mapping[str, object] = field(default_factory=dict)
    # The ranking lists that movement is measured against.
    previous: pl.DataFrame | None = None
    final: bool = True
    # Whatever else keeps it provisional, as codes that the catalogues word.
    holds: tuple[str, ...] = ()
    # How many of the audit's findings block nothing, but deserve a look.
    audit_warnings: int = 0
    invented: bool = False
    example_points: bool = False
