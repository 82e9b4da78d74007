"""A simulation's figures in words, for the report and the command line alike."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from analytics.analysis.simulation.plan import BASELINE
from analytics.analysis.simulation.study import Simulation
from analytics.language.catalogue import Catalogue
from analytics.reporting.reports.impact.wording import Terms

# The decimals of each measure that is not a share of the events or matches.
DECIMALS = {"rank_correlation": 3, "champion_won": 2, "playing_hours": 2, "event_hours": 2}
_HEADLINES = ("strongest_wins", "rank_correlation", "event_hours")

Row = dict[str, Any]


def rules_names(simulation: Simulation, say: Catalogue) -> dict[str, str]:
    """What a reader calls each rulebook of the plan."""
    names = [say("simulation.baseline"), *map(Terms(say).proposal, simulation.proposals)]
    return dict(zip(simulation.plan.rulebooks, names, strict=True))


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
    """A share's error or change is in percentage points. No error is rounded away to nothing."""
    decimals = DECIMALS.get(row["measure"], 1)
    size = abs(row[column]) * (1 if row["measure"] in DECIMALS else 100)
    if size and column.endswith("error"):
        size = max(size, 10**-decimals)
    return say.number(size, decimals)


def direction(row: Row) -> str:
    """A change within twice its Monte Carlo error may be chance."""
    if row["change"] == row["change_error"] == 0:
        return "same"
    if abs(row["change"]) <= 2 * row["change_error"]:
        return "unclear"
    return "up" if row["change"] > 0 else "down"


def _told(row: Row) -> str:
    return direction(row).replace("same", "unclear")


def summary(played: pl.DataFrame, simulation: Simulation, say: Catalogue) -> Iterator[str]:
    """A paragraph for the baseline, and one for each proposal."""
    rows = {(row["rules"], row["measure"]): row for row in played.iter_rows(named=True)}
    before = {m: value_text(row, say) for (name, m), row in rows.items() if name == BASELINE}
    lottery = say.percent(1 / simulation.plan.entrants, 2)
    yield say("simulation.summary.baseline", **before, lottery=lottery)
    for name, called in list(rules_names(simulation, say).items())[1:]:
        if all(direction(rows[name, measure]) == "same" for measure in before):
            yield say("simulation.summary.no_change", name=called)
            continue
        clauses = [
            say(
                f"simulation.summary.{measure}.{_told(rows[name, measure])}",
                before=before[measure],
                after=value_text(rows[name, measure], say),
            )
            for measure in _HEADLINES
        ]
        yield say("simulation.summary.proposal", name=called, effects="; ".join(clauses))
