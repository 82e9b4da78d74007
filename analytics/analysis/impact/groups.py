"""Who gains and who loses: the rows of `compare_lists`, counted by group."""

from itertools import pairwise

import polars as pl

from analytics.analysis.impact.comparison import BEFORE, movement

GROUPINGS = ("band", "championships", "federation", "gender", "category")

# The last place of each band of the baseline list, but for the open-ended one that follows them.
_BAND_ENDS = (10, 25, 50, 100, 250, 500, 1000)


def with_bands(compared: pl.DataFrame) -> pl.DataFrame:
    """Adds `band`, such as "11–25", in the bands' order. It is empty for a newcomer to the list."""
    bands = {f"{above + 1}–{end}": end >= BEFORE for above, end in pairwise((0, *_BAND_ENDS))}
    bands[f"{_BAND_ENDS[-1] + 1}+"] = BEFORE.is_not_null()
    band = pl.coalesce(pl.when(inside).then(pl.lit(name)) for name, inside in bands.items())
    return compared.with_columns(band=band.cast(pl.Enum(list(bands))))


def gains_by(compared: pl.DataFrame, by: str) -> pl.DataFrame:
    """A row a group: how many go each way, and the mean gains of those who are in both lists."""
    gained = pl.col("places_gained")
    groups = compared.group_by(by).agg(
        **movement(),
        mean_places_gained=gained.mean(),
        mean_points_gained=pl.col("points_gained").mean().round(9),
        places_standard_error=gained.std() / gained.count().sqrt(),
    )
    if by == "federation":
        return groups.sort("mean_places_gained", by, descending=[True, False], nulls_last=True)
    return groups.sort(by, nulls_last=True).cast({pl.selectors.enum(): pl.String})
