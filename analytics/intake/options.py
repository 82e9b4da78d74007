"""What a user may say about their files, to settle what the files leave open."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

DateOrder = Literal["day-first", "month-first"]
DecimalMark = Literal["point", "comma"]
Modality = Literal["individual", "pairs", "teams"]
PairPenalties = Literal["once", "sum"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None is needed for a file that can be read in only one way."""

    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    time_zone: str | None = None
    # The saved file of headers. By default, the working folder's own, if it has one.
    headers: Path | None = None
    # What it means when both athletes of a fixed pair carry the same penalty.
    pair_penalties: PairPenalties | None = None

    # These three apply to a loose file. A championship says them itself.
    sheets: tuple[str, ...] = ()
    event: str | None = None
    modality: Modality | None = None
