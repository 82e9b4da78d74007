from itertools import combinations
from statistics import correlation

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.analysis.impact.comparison import agreement, compare_lists, gains_by, with_bands


def listed(**places):
    rows = [(athlete, place, 100.0 - place) for athlete, place in places.items()]
    schema = {"athlete": pl.String, "place": pl.Int64, "points": pl.Float64}
    return pl.DataFrame(rows, schema=schema, orient="row")


def test_an_athlete_missing_from_one_list_has_empty_cells_there():
    assert compare_lists(listed(A=1, B=2), listed(B=1, C=2)).rows() == [
        ("B", 2, 1, 98, 99, 1, 1),
        ("C", None, 2, None, 98, None, None),
        ("A", 1, None, 99, None, None, None),
    ]


@pytest.mark.parametrize(
    ("after", "spearman", "reversed_share"),
    [((1, 2, 3), 1, 0), ((3, 2, 1), -1, 1), ((2, 1, 3), 0.5, 1 / 3), ((1, 1, 1), None, 0)],
)
def test_agreement_runs_from_the_same_order_to_its_reverse(after, spearman, reversed_share):
    found = agreement(
        compare_lists(listed(A=1, B=2, C=3), listed(**dict(zip("ABC", after, strict=True))))
    )
    assert (found.spearman, found.reversed_share) == (spearman, reversed_share)


def test_one_athlete_in_common_gives_no_agreement():
    assert agreement(compare_lists(listed(A=1, B=2), listed(A=1, C=2))).spearman is None


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), min_size=2, max_size=12))
def test_agreement_follows_its_definitions_when_places_are_shared(places):
    before, after = zip(*places, strict=True)
    lists = (listed(**{f"n{n}": p for n, p in enumerate(side)}) for side in (before, after))
    found = agreement(compare_lists(*lists))
    swaps = [(a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(places, 2)]
    assert found.reversed_share == sum(swaps) / len(swaps)

    def mid_ranks(side):
        return [sum(o < p for o in side) + side.count(p) / 2 for p in side]

    if len(set(before)) > 1 and len(set(after)) > 1:
        assert found.spearman == pytest.approx(correlation(mid_ranks(before), mid_ranks(after)))


def test_bands_follow_the_baseline_and_newcomers_come_last():
    compared = compare_lists(
        listed(A=10, B=11, C=25, D=26, E=1001), listed(A=12, B=1, C=25, E=90, N=3)
    )
    bands = gains_by(with_bands(compared), "band")
    columns = ("band", "athletes", "up", "down", "same", "joined", "dropped", "mean_places_gained")
    assert bands.select(columns).rows() == [
        ("1–10", 1, 0, 1, 0, 0, 0, -2),
        ("11–25", 2, 1, 0, 1, 0, 0, 5),
        ("26–50", 1, 0, 0, 0, 0, 1, None),
        ("1001+", 1, 1, 0, 0, 0, 0, 911),
        (None, 1, 0, 0, 0, 1, 0, None),
    ]
