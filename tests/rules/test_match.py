import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.facts.championship import EVENTS, RESULTS
from analytics.rules.match import score_faults, seated
from tests.building import bye, calculate, championship, match


def figures(table, goal=200, **rules):
    """Each entrant's (won, effectiveness, points for, points against) at one table."""
    matches = calculate(championship(table, event={"goal": goal}), classification=rules).matches
    columns = ("entrant", "won", "effectiveness", "points_for", "points_against")
    return {entrant: tuple(rest) for entrant, *rest in matches.select(columns).iter_rows()}


def faults(table):
    facts = championship(table)
    found = score_faults(seated(facts[RESULTS], facts[EVENTS])).collect()
    return set(found["fault"])


@pytest.mark.parametrize(
    ("formula", "scores", "effectiveness"),
    [
        ("goal", (255, 100), 100),
        ("goal", (150, 120), 80),
        ("difference", (255, 100), 155),
        ("goal_or_difference", (199, 120), 79),
        ("goal_or_difference", (200, 120), 80),
        ("goal_or_difference", (230, 120), 80),
    ],
)
def test_effectiveness_follows_the_formula(formula, scores, effectiveness):
    assert figures(match(1, "P", "Q", *scores), effectiveness=formula) == {
        "P": (1, effectiveness, *scores),
        "Q": (0, -effectiveness, *reversed(scores)),
    }


def test_a_fixed_pairs_penalty_can_turn_the_match():
    assert figures(match(1, "P", "Q", 230, 205, penalty={"P": 40})) == {
        "P": (0, -10, 190, 205),
        "Q": (1, 10, 205, 190),
    }


@pytest.mark.parametrize(("penalty", "expected"), [(39, (1, 35, 166)), (40, (0, -35, 165))])
def test_a_penalised_athlete_wins_only_while_strictly_ahead(penalty, expected):
    table = figures(match(1, "A B", "C D", 205, 165, penalty={"A": penalty}))
    assert table["A"] == (*expected, 165)
    assert table["B"] == (1, 35, 205, 165)
    assert table["C"] == table["D"] == (0, -35, 165, 205)


def test_a_losers_penalty_lowers_their_own_figure_and_stops_at_nought():
    table = figures(match(1, "A B", "C D", 200, 30, penalty={"C": 80}))
    assert table["C"] == (0, -200, 0, 200)
    assert table["D"] == (0, -170, 30, 200)
    assert table["A"] == (1, 170, 200, 30)


def test_the_cap_limits_a_played_match_both_ways_and_spares_incidents():
    assert figures(match(1, "P", "Q", 200, 10), effectiveness_cap=90) == {
        "P": (1, 90, 200, 10),
        "Q": (0, -90, 10, 200),
    }
    assert figures(match(1, "P", "Q", incident={"Q": "red"}), effectiveness_cap=90)["P"][1] == 200


def test_capping_points_at_the_goal_leaves_effectiveness_alone():
    table = figures(
        match(1, "P", "Q", 255, 100), cap_points_at_goal=True, effectiveness="difference"
    )
    assert table == {"P": (1, 155, 200, 100), "Q": (0, -155, 100, 200)}


FORFEIT, WALKOVER, NO_SHOW_WIN = (0, -300, 0, 300), (1, 300, 300, 0), (1, 100, 100, 0)


@pytest.mark.parametrize(
    ("incident", "expected"),
    [
        ({"A": "absent"}, [FORFEIT, NO_SHOW_WIN, NO_SHOW_WIN, NO_SHOW_WIN]),
        ({"A": "absent", "C": "absent"}, [FORFEIT, NO_SHOW_WIN, FORFEIT, NO_SHOW_WIN]),
        ({"A": "red"}, [FORFEIT, WALKOVER, WALKOVER, WALKOVER]),
        ({"A": "absent", "C": "red"}, [FORFEIT, WALKOVER, FORFEIT, WALKOVER]),
        ({"A": "red", "D": "sheet_error"}, [FORFEIT] * 4),
    ],
)
def test_the_gravest_incident_decides_the_table_whatever_the_scores(incident, expected):
    table = match(1, "A B", "C D", 310, 20, incident=incident, penalty={"B": 60})
    assert list(figures(table, goal=300).values()) == expected


def test_a_fixed_pair_whose_opponents_are_absent_wins_by_the_goal():
    table = match(1, "P", "Q", incident={"P": "absent"})
    assert figures(table, goal=300) == {"P": FORFEIT, "Q": WALKOVER}


def test_byes_and_no_shows_are_worth_their_settings():
    assert figures(bye(1, "A"))["A"] == (1, 100, 100, 0)
    assert figures(bye(1, "A"), bye_points=7, bye_effectiveness=3)["A"] == (1, 3, 7, 0)
    table = match(1, "A B", "C D", incident={"A": "absent"})
    assert figures(table, no_show_points=9, no_show_effectiveness=5)["B"] == (1, 5, 9, 0)


def test_a_pending_table_counts_for_nothing():
    matches = calculate(championship(match(1, "P", "Q"))).matches
    assert matches.select(pl.col("played", "won", "lost", "effectiveness").sum()).row(0) == (0,) * 4


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (match(1, "P", "Q", 150, 150), {"level"}),
        (match(1, "P", "Q", 190, 150, penalty={"P": 40}), {"level"}),
        (match(1, "P", "Q", 150, 150, penalty={"P": 40}), set()),
        (match(1, "A B", "C D", 150, 150, penalty={"A": 40}), {"level"}),
        (match(1, "P", "Q", 210, 200), {"both_at_goal"}),
        (match(1, "P", "Q", 210, 199), set()),
        (match(1, "A B", "C D", 230, 205, penalty={"A": 40, "B": 40}), {"both_at_goal"}),
        (match(1, "P", "Q", 367, 0), set()),
        (match(1, "P", "Q", 368, 0), {"beyond_one_hand"}),
        (match(1, "P", "Q", 150, 150, incident={"P": "red"}), set()),
    ],
)
def test_impossible_scores_are_told_from_possible_ones(table, expected):
    assert faults(table) == expected


@given(
    loser=st.integers(0, 199),
    margin=st.integers(1, 168),
    sides=st.sampled_from([("P", "Q"), ("A B", "C D")]),
    formula=st.sampled_from(["goal", "goal_or_difference", "difference"]),
    cap=st.sampled_from([0, 50]),
)
def test_effectiveness_sums_to_zero_at_a_clean_table(loser, margin, sides, formula, cap):
    table = figures(
        match(1, *sides, loser + margin, loser), effectiveness=formula, effectiveness_cap=cap
    )
    effectiveness = [own[1] for own in table.values()]
    assert sum(effectiveness) == 0
    assert effectiveness[0] > 0
