"""A simulation's figures in words, for the report and the command line alike."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from analytics.analysis.simulation.plan import BASELINE
from analytics.present.catalogue import Catalogue

# The decimals of each measure that is not a share of the events or matches.
DECIMALS = {"rank_correlation": 3, "champion_won": 2, "playing_hours": 2, "event_hours": 2}
_HEADLINES = ("strongest_wins", "rank_correlation", "event_hours")

Row = dict[str, Any]


def rules_name(name: str, say: Catalogue) -> str:
    return say("simulation.baseline") if name == BASELINE else name


def value_text(row: Row, say: Catalogue) -> str:
    if row["measure"] in DECIMALS:
        return say.number(row["value"], DECIMALS[row["measure"]])
    return say.percent(row["value"], 1)


def with_error(row: Row, say: Catalogue) -> str:
    return f"{value_text(row, say)} ± {_size(row, 'error', say)}"


def change_with_error(row: Row, say: Catalogue) -> str:
    size = _size(row, "change", say)
    sign = "+−"[row["change"] < 0] if size.strip("0.,") else ""
    return f"{sign}{size} ± {_size(row, 'change_error', say)}"


def _size(row: Row, column: str, say: Catalogue) -> str:
    """A share's error or change is in percentage points."""
    if row["measure"] in DECIMALS:
        return say.number(abs(row[column]), DECIMALS[row["measure"]])
    return say.number(100 * abs(row[column]), 1)


def direction(row: Row) -> str:
    """A change within twice its Monte Carlo error may be chance."""
    if row["change"] == row["change_error"] == 0:
        return "same"
    if abs(row["change"]) <= 2 * row["change_error"]:
        return "unclear"
    return "up" if row["change"] > 0 else "down"


def _told(row: Row) -> str:
    return direction(row).replace("same", "unclear")


def summary(played: pl.DataFrame, entrants: int, say: Catalogue) -> Iterator[str]:
    """A paragraph for the baseline, and one for each proposal."""
    rows = {(row["rules"], row["measure"]): row for row in played.iter_rows(named=True)}
    before = {m: value_text(row, say) for (name, m), row in rows.items() if name == BASELINE}
    yield say("simulation.summary.baseline", **before, lottery=say.percent(1 / entrants, 2))
    for name in played["rules"].unique(maintain_order=True)[1:]:
        if all(direction(rows[name, measure]) == "same" for measure in before):
            yield say("simulation.summary.no_change", name=name)
            continue
        clauses = [
            say(
                f"simulation.summary.{measure}.{_told(rows[name, measure])}",
                before=before[measure],
                after=value_text(rows[name, measure], say),
            )
            for measure in _HEADLINES
        ]
        yield say("simulation.summary.proposal", name=name, effects="; ".join(clauses))
