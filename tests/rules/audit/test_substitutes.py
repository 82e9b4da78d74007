import pytest

from analytics.rules.audit import substitutes
from tests.building import championship, match
from tests.rules.audit.auditing import codes, entries, found, table_of_four

HEADER = "athlete,substitute,from_round,void_rounds\n"


def of_pairs(substitutions, modality="pairs"):
    members = entries(P="1 2", Q="3 4")
    return championship(
        *(match(round, "P", "Q", 200, 0) for round in (1, 2, 3)),
        event={"modality": modality},
        entries=[row | {"team": f"Team {row['entrant']}"} for row in members],
        substitutions=HEADER + substitutions,
    )


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1,9,3,", []),
        ("1,9,3,1-2", []),
        ("1,9,3,1-3", ["void_round_too_late"]),
        ("1,3,3,", ["substitute_already_entered"]),
    ],
)
def test_a_substitution_must_make_sense(row, expected):
    assert codes(substitutes.check, of_pairs(row)) == expected


def test_a_team_mate_who_plays_in_another_pair_is_no_substitute():
    cup = championship(
        match(1, "P", "Q", 200, 0),
        event={"modality": "teams"},
        entries=[row | {"team": "T"} for row in entries(P="1 2", Q="3 4")],
        substitutions=HEADER + "1,3,2,",
    )
    assert codes(substitutes.check, cup) == ["substitute_already_entered"]


def test_a_team_may_replace_one_athlete_and_not_two():
    assert codes(substitutes.check, of_pairs("1,8,2,\n3,9,3,", "teams")) == []
    two = of_pairs("1,8,2,\n2,9,3,", "teams")
    [finding] = found(substitutes.check, two)
    assert (finding["code"], finding["lines"]) == ("too_many_substitutions", [2, 3])
    assert codes(substitutes.check, two, eligibility={"max_team_substitutions": 2}) == []


def test_a_replaced_athlete_cannot_come_back_to_a_team_as_a_substitute():
    back = of_pairs("1,9,2,\n9,1,3,", "teams")
    [finding] = found(substitutes.check, back, eligibility={"max_team_substitutions": 2})
    assert (finding["code"], finding["athlete"]) == ("replaced_athlete_returns", "1")
    assert codes(substitutes.check, of_pairs("1,9,2,\n9,1,3,")) == []


@pytest.mark.parametrize(
    ("from_round", "expected"),
    [(2, ["replaced_athlete_returns"]), (3, []), (4, ["substitute_played_early"])],
)
def test_a_seat_changes_hands_in_exactly_the_round_of_the_substitution(from_round, expected):
    teams = zip("12345", "AABBA", strict=True)
    cup = championship(
        *(table_of_four(1), table_of_four(2), match(3, "1 5", "3 4", 200, 0)),
        event={"modality": "teams"},
        entries=[{"entrant": one, "athlete": one, "team": team} for one, team in teams],
        substitutions=f"{HEADER}2,5,{from_round},",
    )
    assert codes(substitutes.check, cup) == expected
