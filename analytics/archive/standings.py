"""One event's table, whether it comes from the store or from a loose file."""

import polars as pl

from analytics.errors import DominorankError
from analytics.facts.championship import EVENT_KEY
from analytics.rules.calculation import Calculation
from analytics.rules.match import FIGURES

STANDINGS = ("place", "entrant", *FIGURES)


def standings_of(event: Calculation, through_round: int | None) -> pl.DataFrame:
    if through_round is None:
        table = event.classification
    elif through_round < 1:
        raise DominorankError(f"There is no round {through_round}. Rounds count from 1.")
    elif event.matches["round"].null_count() == event.matches.height:
        raise DominorankError(
            "These results have no rounds, so there is no table after a round."
            " Leave the round out, or give the results a `round` column."
        )
    else:
        table = event.from_results(through_round)
    return table.drop(EVENT_KEY)
