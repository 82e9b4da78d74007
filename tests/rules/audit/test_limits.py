import pytest

from analytics.rules.audit.completeness import check_length
from tests.building import championship
from tests.rules.audit.auditing import codes, podium, table_of_four


@pytest.mark.parametrize(
    ("rounds", "goal", "expected"),
    [
        (15, 200, []),
        (16, 200, ["too_many_rounds"]),
        (3, 100, []),
        (15, 201, ["goal_too_high"]),
        (7, 300, []),
        (6, 300, ["too_few_rounds"]),
        (None, 300, []),
    ],
)
def test_a_world_event_keeps_to_its_limits(rounds, goal, expected):
    assert codes(check_length, podium("1", event={"rounds": rounds, "goal": goal})) == expected


def test_other_levels_have_no_limits():
    assert (
        codes(check_length, podium("1", level="regional", event={"rounds": 20, "goal": 250})) == []
    )


def test_rounds_played_count_where_none_were_planned():
    cup = championship(*(table_of_four(round) for round in range(1, 17)))
    assert codes(check_length, cup) == ["too_many_rounds"]


@pytest.mark.parametrize(
    ("rounds", "goal", "setting"),
    [
        (16, 200, {"max_rounds": 16}),
        (5, 250, {"max_goal": 250}),
        (7, 350, {"long_goal": 350}),
        (6, 300, {"long_goal_min_rounds": 6}),
    ],
)
def test_each_limit_is_a_setting(rounds, goal, setting):
    cup = podium("1", event={"rounds": rounds, "goal": goal})
    assert codes(check_length, cup) != []
    assert codes(check_length, cup, limits=setting) == []
