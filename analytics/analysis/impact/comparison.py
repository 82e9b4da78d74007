"""Two ranking lists side by side: who moves, which groups gain, and what breaks their ties.

Any table with `athlete`, `place` and `points` will do.
"""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from analytics.rules.expressions import first_true

TOP = 10

BEFORE, AFTER = pl.col("place_before"), pl.col("place_after")
MOVED = BEFORE.ne_missing(AFTER)
_RANKS = [
    place.filter(BEFORE.is_not_null(), AFTER.is_not_null()).rank() for place in (BEFORE, AFTER)
]
SPEARMAN = pl.corr(_RANKS[0], _RANKS[1]).round(12).fill_nan(None)

_DETAILS = ("name", "federation", "gender")


def compare_lists(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """A row for each athlete in either list, in the order of the second.

    The place and points of a list that lacks the athlete are empty, and so are the gains. If
    either list is marked as a `what_if`, so is the comparison.

    >>> before = pl.DataFrame({"athlete": ["A", "B"], "place": [1, 2], "points": [90, 80]})
    >>> after = pl.DataFrame({"athlete": ["B", "A"], "place": [1, 2], "points": [95, 90]})
    >>> compare_lists(before, after).select("athlete", "places_gained", "points_gained").rows()
    [('B', 1, 15), ('A', -1, 0)]
    """
    old, new = (
        table.select(
            "athlete",
            pl.col("place", "points").name.suffix(suffix),
            pl.selectors.by_name(_DETAILS, require_all=False).name.suffix(suffix),
        )
        for table, suffix in ((before, "_before"), (after, "_after"))
    )
    given = {*before.columns, *after.columns}
    return (
        old.join(new, on="athlete", how="full", coalesce=True)
        .select(
            *("athlete", "place_before", "place_after", "points_before", "points_after"),
            (BEFORE - AFTER).alias("places_gained"),
            (pl.col("points_after") - pl.col("points_before")).round(9).alias("points_gained"),
            *(
                pl.coalesce(f"^{name}_(before|after)$").alias(name)
                for name in _DETAILS
                if name in given
            ),
            *([pl.lit(True).alias("what_if")] if "what_if" in given else []),
        )
        .sort("place_after", "place_before", "athlete", nulls_last=True)
    )


def within(place: pl.Expr, top: int) -> pl.Expr:
    """Whether a place is among the first `top`. That includes all who share the last."""
    return (place <= top).fill_null(False)


def movement() -> dict[str, pl.Expr]:
    """How many of the rows of `compare_lists` go each way. The five counts add up to `athletes`."""
    counts = {
        "athletes": pl.len(),
        "up": (AFTER < BEFORE).sum(),
        "down": (AFTER > BEFORE).sum(),
        "same": (AFTER == BEFORE).sum(),
        "joined": BEFORE.is_null().sum(),
        "dropped": AFTER.is_null().sum(),
    }
    return {name: count.cast(pl.Int64) for name, count in counts.items()}


@dataclass(frozen=True)
class Agreement:
    """How alike two lists order the athletes who are in both. None where it is undefined."""

    spearman: float | None
    reversed_share: float | None  # of all pairs of athletes, those who swap order


def agreement(compared: pl.DataFrame) -> Agreement:
    both = compared.drop_nulls(["place_before", "place_after"]).sort(BEFORE, AFTER)
    if both.height < 2:
        return Agreement(None, None)
    spearman = both.select(SPEARMAN).item()
    pairs = both.height * (both.height - 1) // 2
    return Agreement(spearman, _inversions(both["place_after"].to_list()) / pairs)


def _inversions(places: list[int]) -> int:
    seen: list[int] = []
    count = 0
    for place in places:
        count += len(seen) - bisect_right(seen, place)
        insort(seen, place)
    return count


GROUPINGS = ("band", "championships", "federation", "gender", "category")

# The last place of each band of the baseline list. One more band holds all the rest.
_BAND_ENDS = (10, 25, 50, 100, 250, 500, 1000)


def with_bands(compared: pl.DataFrame) -> pl.DataFrame:
    """Adds `band`, such as "11–25", in the bands' order. It is empty for a newcomer to the list."""
    bands = {f"{above + 1}–{end}": end >= BEFORE for above, end in pairwise((0, *_BAND_ENDS))}
    bands[f"{_BAND_ENDS[-1] + 1}+"] = BEFORE.is_not_null()
    return compared.with_columns(band=first_true(**bands).cast(pl.Enum(list(bands))))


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
