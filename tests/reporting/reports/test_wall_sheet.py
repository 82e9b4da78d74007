import pytest

from analytics import DominorankError
from analytics.reporting import WallSheetReport
from tests.analysis.impact.histories import archive
from tests.building import bye, championship, match
from tests.reporting.showing import cells, published


@pytest.fixture
def under_way():
    athletes = [{"athlete": one, "name": one} for one in "ABCDS"]
    first, second = match(1, "A B", "C D", 200, 50), match(2, "S C", "B D")
    rounds = (first, bye(1, "S"), second, bye(2, "A"))
    return archive(championship(*rounds, event={"rounds": 5}, athletes=athletes))


def test_the_wall_sheet_shows_the_last_round_played_and_the_next_tables(under_way):
    sheet = published(under_way, "wall-sheet")
    assert sheet[0].subtitle == "Standings after round 1 of 5"
    assert cells(sheet, "tables", "table", "side_a", "side_b") == [
        ("1", "C / S", "B / D"),
        ("–", "A", "Bye"),
    ]
    # The bye of round 2 is stored already, but that round is not yet played.
    assert cells(sheet, "standings", "entrant", "won", "next_table")[0] == ("A", "1", "Bye")


def test_round_0_shows_only_the_first_tables(under_way):
    sheet = WallSheetReport(under_way, round=0)
    assert sheet.standings() is None
    assert sheet.tables().values["side_a"] == ["A / B", "S"]


def test_the_wall_sheet_refuses_a_round_that_has_no_results(under_way):
    with pytest.raises(
        DominorankError, match=r"no results for round 2\. Choose a round from 1 to 1"
    ):
        WallSheetReport(under_way, round=2)
