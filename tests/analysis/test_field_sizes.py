"""A stand-in is in no statistics, so three athletes and a stand-in are a field of three."""

import pytest

from tests.analysis.impact.histories import DIFFERENCE, archive, study
from tests.building import championship, match

CUP = championship(
    match(1, "A B", "C X", 200, 150),
    athletes=[
        {"athlete": one, "name": f"Athlete {one}", "federation": "VEN", "stand_in": one == "X"}
        for one in "ABCX"
    ],
)


@pytest.mark.parametrize("table", ["events", "entries", "placings"])
def test_no_table_counts_a_stand_in_among_the_entrants(table):
    assert set(archive(CUP).table(table)["entrants"]) == {3}


def test_a_replayed_event_counts_no_stand_in():
    assert study(DIFFERENCE, CUP).events.summary["entrants"].item() == 3
