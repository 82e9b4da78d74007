"""How often each criterion separates two neighbours in a table, or leaves them level."""

from collections import Counter
from collections.abc import Iterable, Sequence

import polars as pl

_COUNTS = {"criterion": pl.String, "decided": pl.Int64, "left_level": pl.Int64}


def tally(tables: Iterable[tuple[pl.Series, Sequence[str]]]) -> pl.DataFrame:
    """A row a criterion, from the `decided_by` column and the ordered criteria of each table."""
    decided: Counter[str] = Counter()
    left_level: Counter[str] = Counter()
    for decided_by, criteria in tables:
        outcomes = Counter(decided_by.drop_nulls())
        level = outcomes.total()
        for criterion in criteria:
            level -= outcomes[criterion]
            decided[criterion] += outcomes[criterion]
            left_level[criterion] += level
    rows = [(criterion, decided[criterion], left_level[criterion]) for criterion in decided]
    return pl.DataFrame(rows, schema=_COUNTS, orient="row")


def compare_tallies(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """Both tallies, in the second's order. A criterion's cells are empty where it is not used."""
    counts = pl.exclude("criterion")
    old = before.select("criterion", counts.name.suffix("_before"))
    new = after.select("criterion", counts.name.suffix("_after"))
    return old.join(new, on="criterion", how="full", coalesce=True, maintain_order="right_left")
