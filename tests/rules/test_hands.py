import pytest

from tests.building import bye, calculate, championship, match


def scores(hands, table=None, goal=200):
    """Side a's and side b's points; `hands` are "ending,went_out,pips_a,pips_b"."""
    lines = [f"1,1,{number},{hand}" for number, hand in enumerate(hands.split(), 1)]
    cup = championship(
        table or match(1, "1 2", "3 4"),
        bye(1, "5"),
        event={"goal": goal},
        hands="\n".join(["round,table,hand,ending,went_out,pips_a,pips_b", *lines]),
    )
    calculation = calculate(cup)
    points = tuple(calculation.matches.filter(side=side)["points"][0] for side in "ab")
    assert calculation.events["finished"].item() == (None not in points)
    return points


def test_the_pair_that_goes_out_scores_all_the_pips_even_if_it_holds_more():
    assert scores("out,a,30,4") == (34, 0)


def test_the_pair_with_fewer_pips_scores_all_of_a_blocked_hand():
    assert scores("blocked,,20,21") == (41, 0)
    assert scores("blocked,,21,20") == (0, 41)


def test_a_level_block_and_a_void_hand_score_nothing():
    assert scores("blocked,,20,20 void,a,5,9 void,,, out,b,7,0") == (0, 7)


def test_a_hand_may_follow_199_and_not_200():
    assert scores("out,a,0,100 out,a,0,99 out,b,5,0") == (199, 5)
    assert scores("out,a,0,100 out,a,0,100 out,b,5,0") == (None, None)
    assert scores("out,a,0,100 out,a,0,100 out,b,5,0", goal=300) == (200, 5)


def test_a_hand_holds_168_pips_at_most():
    assert scores("out,a,68,100") == (168, 0)
    assert scores("out,a,69,100") == (None, None)


@pytest.mark.parametrize(
    "hands", ["out,a,0,9 out,b,9,0", "void,,,", "out,a,,9", "out,,3,9", "blocked,,3,"]
)
def test_a_level_or_incomplete_sheet_leaves_its_table_pending(hands):
    assert scores(hands) == (None, None)


def test_a_fixed_pairs_penalty_holds_it_back_from_the_goal_and_a_personal_one_does_not():
    hands = "out,a,0,100 out,a,0,110 out,a,0,30"
    assert scores(hands, match(1, "P", "Q", penalty={"P": 40})) == (240, 0)
    assert scores(hands, match(1, "1 2", "3 4", penalty={"1": 40})) == (None, None)


def test_fixed_pairs_are_level_by_their_nets():
    penalised = match(1, "P", "Q", penalty={"P": 40})
    assert scores("out,a,0,90 out,b,50,0", penalised) == (None, None)
    assert scores("out,a,0,90 out,b,90,0", penalised) == (90, 90)


def test_hands_never_change_a_score_that_was_given():
    assert scores("out,a,0,90", match(1, "1 2", "3 4", 10, 200)) == (10, 200)
