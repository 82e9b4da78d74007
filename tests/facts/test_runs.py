import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from analytics.facts.consecutive_rows import first_rows, looked_up, run_heads, varying

KEY = ["event", "round"]
keys = st.lists(st.tuples(st.sampled_from(["a", "b", None]), st.sampled_from([1, 2, None])))


def frame(rows):
    return pl.DataFrame(rows, {"event": pl.String, "round": pl.Int64}, orient="row")


@given(keys)
def test_a_row_is_looked_up_whatever_the_order(rows):
    goals = {("a", 1): 100, ("b", 1): 150, ("b", 2): 200}
    table = frame([*goals]).with_columns(goal=pl.Series([*goals.values()]))
    assert looked_up(frame(rows), table, KEY).rows() == [(*row, goals.get(row)) for row in rows]


@given(keys)
def test_equal_rows_share_their_first_row_even_when_apart(rows):
    assert first_rows(frame(rows)).to_list() == [rows.index(row) for row in rows]


def test_only_a_row_that_repeats_the_one_above_is_left_out():
    rows = [(None, None), (None, None), ("a", 1), ("a", 1), ("a", None), ("a", 1)]
    assert run_heads(frame(rows), KEY).rows() == [(None, None), ("a", 1), ("a", None), ("a", 1)]


def test_an_empty_cell_tells_rows_apart():
    assert varying(frame([("a", 1), (None, 1)]), KEY) == ["event"]
    assert varying(frame([(None, 1), ("a", 2)]), KEY) == KEY
    assert varying(frame([("a", 1), ("a", 1)]), KEY) == ["round"]
