import pytest

from analytics.rules.audit import scores
from tests.building import championship, match
from tests.rules.audit.auditing import codes, found

HEADER = "round,table,hand,ending,went_out,pips_a,pips_b\n"
TO_205_AGAINST_30 = "1,1,1,out,a,5,100 1,1,2,blocked,,20,10 1,1,3,out,a,0,100"


def sheet(hands, *points, **more):
    return championship(
        match(1, "1 2", "3 4", *points, **more), hands=HEADER + hands.replace(" ", "\n")
    )


def test_a_score_may_pass_the_goal_by_what_one_hand_holds_and_no_more():
    assert codes(scores.check, championship(match(1, "1 2", "3 4", 367, 0))) == []
    assert codes(scores.check, championship(match(1, "1 2", "3 4", 368, 0))) == [
        "score_beyond_one_hand"
    ]


def test_hands_alone_or_with_their_own_score_give_no_finding():
    assert codes(scores.check, sheet(TO_205_AGAINST_30)) == []
    assert codes(scores.check, sheet(TO_205_AGAINST_30, 205, 30)) == []


@pytest.mark.parametrize("typed", [(204, 30), (205, 31), (30, 205)])
def test_a_score_that_differs_from_its_hands_blocks(typed):
    [finding] = found(scores.check, sheet(TO_205_AGAINST_30, *typed))
    assert (finding["code"], finding["hands_a"], finding["hands_b"]) == ("hands_disagree", 205, 30)
    assert finding["other_rows"] == ["hands.csv:2", "hands.csv:3", "hands.csv:4"]


@pytest.mark.parametrize(
    ("hands", "code", "line"),
    [
        ("1,1,1,out,a,5,9 1,1,3,out,a,5,9", "hand_missing", 3),
        ("1,1,1,out,,5,9", "hand_incomplete", 2),
        ("1,1,1,blocked,a,5,9", "hand_blocked_and_out", 2),
        ("1,1,1,out,a,69,100", "hand_too_many_pips", 2),
        (f"{TO_205_AGAINST_30} 1,1,4,out,b,5,0", "hand_after_goal", 5),
        ("1,1,1,out,a,0,9 1,1,2,out,b,9,0", "hands_level", 3),
        ("1,2,1,out,a,0,9", "hands_without_table", 2),
    ],
)
def test_a_faulty_sheet_blocks_and_names_the_line(hands, code, line):
    [finding] = found(scores.check, sheet(hands))
    assert (finding["code"], finding["severity"], finding["lines"]) == (code, "blocking", [line])


def test_the_hands_of_a_match_that_an_incident_ended_are_ignored():
    assert codes(scores.check, sheet("1,1,1,blocked,,9,9", 50, 0, incident={"3": "red"})) == []
