"""An entrant's running totals packed into one integer, so that one sort classifies a field.

Each figure is kept as its shortfall from the best possible, in bits of its own: games won highest,
then the other criteria in order, and last the entrant's number. The smallest integer leads.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import Played, Wholes
from analytics.errors import DominorankError
from analytics.facts.championship import EVENTS, RESULTS
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.criteria import FEWER_IS_BETTER
from analytics.rules.match import FIGURES, score_matches, seated

_BITS = 63


@dataclass(frozen=True)
class Tally:
    """`for_a` and `for_b` are what each of the possible matches adds to a side's totals."""

    fields: dict[str, tuple[int, int]]  # each figure's lowest bit, and how many it has
    for_a: Wholes
    for_b: Wholes
    for_bye: int

    def read(self, packed: Wholes, name: str) -> Wholes:
        """The `number`, or a figure's shortfall."""
        lowest, bits = self.fields[name]
        return (packed >> lowest if lowest else packed) & (1 << bits) - 1


def tally_of(
    matches: Played, rules: ClassificationRules, *, goal: int, rounds: int, entrants: int
) -> Tally:
    figures, which = _figures(matches, rules, goal)
    summed = [name for name in dict.fromkeys(["won", *rules.criteria]) if name in FIGURES]
    lowest = entrants.bit_length()
    fields, added = {"number": (0, lowest)}, np.zeros(figures.height, np.int64)
    for name in reversed(summed):
        merit = figures[name].to_numpy() * (-1 if name in FEWER_IS_BETTER else 1)
        shortfall = merit.max() - merit
        fields[name] = lowest, (int(shortfall.max()) * rounds).bit_length()
        added += shortfall << lowest
        lowest += fields[name][1]
    if lowest > _BITS:
        raise DominorankError(
            _(
                "These totals are too large to simulate. Use fewer rounds, entrants or criteria, or"
                " smaller bye_points and bye_effectiveness."
            )
        )
    for_a, for_b = added[:-1].reshape(2, -1)
    return Tally(fields, for_a[which], for_b[which], int(added[-1]))


@lru_cache(maxsize=12)
def _figures(matches: Played, rules: ClassificationRules, goal: int) -> tuple[pl.DataFrame, Wholes]:
    """The figures of each distinct score, and which score each match has. Spreads share them."""
    scores, which = np.unique(matches.points_a << 16 | matches.points_b, return_inverse=True)
    return _scored(scores >> 16, scores & 0xFFFF, rules, goal).select(FIGURES), which


def _scored(a: Wholes, b: Wholes, rules: ClassificationRules, goal: int) -> pl.DataFrame:
    """The official engine's figures for every side a, then every side b, then a bye.

    With no penalty or forfeit, an athlete's figures are the same as a fixed pair's.
    """
    sides = [
        pl.DataFrame({"points": points, "side": side}).with_row_index("match")
        for side, points in (("a", a), ("b", b))
    ]
    bye = pl.DataFrame({"match": [len(a)], "incident": ["bye"]})
    key = {"championship": pl.lit(""), "event": pl.lit("")}
    rows = pl.concat([*sides, bye], how="diagonal_relaxed").with_columns(**key)
    events = EVENTS.conform(pl.DataFrame({"goal": [goal]}).with_columns(**key))
    return score_matches(seated(RESULTS.conform(rows), events), rules).collect()
