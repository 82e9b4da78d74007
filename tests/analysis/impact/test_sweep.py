import pytest

from analytics import DominorankError
from tests.analysis.impact.histories import close_event, placed, proposal, replay, seasons


def test_a_sweep_finds_the_value_at_which_the_leader_changes():
    # A has 100 + b and C has 70 + 3b. At 15 they are level, and A's first place decides.
    table = replay(*seasons()).sweep("ranking.participation_bonus=14:17").table
    assert table.select("value", "leader", "leader_changes").rows() == [
        (14, ["Athlete A"], False),
        (15, ["Athlete A"], False),
        (16, ["Athlete C"], True),
        (17, ["Athlete C"], False),
    ]


def test_a_sweep_names_who_enters_and_leaves_the_top_ten():
    history = (
        placed("big", "2025-01-01", "ABCDEFGHIJ"),
        placed("small", "2025-02-01", "Z", level="regional"),
    )
    past = replay(*history, place_points=list(range(100, 0, -10)))
    table = past.sweep("ranking.level_weight.regional=0.05:0.16:0.05").table
    assert table.select("value", "top_ten_in", "top_ten_out", "top_ten_changes").rows() == [
        (0.05, [], [], False),
        (0.1, ["Athlete Z"], ["Athlete J"], True),
        (0.15, [], [], False),
    ]


def test_a_sweep_can_list_words_and_lie_on_top_of_a_proposal():
    past = replay(close_event())
    text = "classification.effectiveness=goal,difference"
    assert past.sweep(text).table["leader"].to_list() == [
        ["Athlete A", "Athlete B"],
        ["Athlete E", "Athlete F"],
    ]
    assert [notice.code for notice in past.sweep(text).notices] == ["impact_reorders"]
    by_points = past.study(proposal('[classification]\ncriteria = ["won", "points_for"]'))
    assert not past.sweep(text, by_points).table["leader_changes"].any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ranking.per_win", "has no values"),
        ("ranking.per_wni=1,2", "Did you mean 'ranking.per_win'"),
        ("ranking.place_points=1,2", "single value"),
        ("format.goal=200,300", "cannot be replayed"),
        ("ranking.per_win=5:1", "must go upwards"),
        ("ranking.per_win=1:5:0", "must go upwards"),
        ("ranking.per_win=0:nan", "not a range"),
        ("ranking.per_win=0:201", "201 values at most"),
        ("ranking.best_results=1,1.5", "best_results cannot be '1.5'"),
        ("ranking.bonus_per=year", "bonus_per cannot be 'year'"),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused(text, message):
    with pytest.raises(DominorankError, match=message):
        replay(close_event()).sweep(text)
