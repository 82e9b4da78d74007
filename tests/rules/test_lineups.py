import pytest

from analytics.rules.lineups import athletes_matches, entrant_marks, listed_rounds
from tests.building import calculate, championship, match

PAIRS = "entrant,athlete,team\nP,1,A\nP,2,A\nQ,3,B\nQ,4,B"


def substituted(substitutions, modality="pairs", entries=PAIRS, **more):
    """P beats Q in each of three rounds."""
    return calculate(
        championship(
            *(match(round, "P", "Q", 200, 100) for round in (1, 2, 3)),
            event={"modality": modality},
            entries=entries,
            substitutions=f"athlete,substitute,from_round,void_rounds\n{substitutions}",
            **more,
        )
    )


def rounds_of(calculation, athlete):
    played = athletes_matches(calculation.matches, calculation.lineups)
    return played.filter(athlete=athlete)["round"].sort().to_list()


def test_the_results_stand_and_the_substitute_earns_the_pairs_place_too():
    calculation = substituted("1,9,3,")
    assert calculation.classification.select("entrant", "won").rows() == [("P", 3), ("Q", 0)]
    assert calculation.placings.filter(place=1)["athlete"].to_list() == ["1", "2", "9"]


@pytest.mark.parametrize(
    ("substitutions", "expected"),
    [
        ("1,9,3,", {"1": [1, 2], "9": [3], "2": [1, 2, 3]}),
        ("8,9,3,\n1,8,2,", {"1": [1], "8": [2], "9": [3]}),
        ("1,9,2,\n9,1,3,", {"1": [1, 3], "9": [2]}),
        ("1,9,1,", {"1": [], "9": [1, 2, 3]}),
    ],
)
def test_each_record_holds_just_the_matches_played(substitutions, expected):
    calculation = substituted(substitutions)
    assert {athlete: rounds_of(calculation, athlete) for athlete in expected} == expected


@pytest.mark.parametrize("reserve", ["", "\nP,9,A", "\n9,9,A"])
def test_a_teams_reserve_takes_the_seat_however_they_were_entered(reserve):
    calculation = substituted("1,9,3,", "teams", PAIRS + reserve)
    assert rounds_of(calculation, "9") == [3]
    assert calculation.placings.filter(athlete="9").select("entrant", "won").rows() == [("A", 3)]


def test_voided_rounds_count_for_nothing_and_the_opponents_keep_theirs():
    table = substituted("1,9,3,1-2").classification
    figures = table.select("entrant", "played", "won", "effectiveness", "points_for").rows()
    assert figures == [("P", 1, 1, 100, 200), ("Q", 3, 0, -300, 300)]


@pytest.mark.parametrize(
    "text", ["1 2 3", "3,2;1", "1-3", "1 – 3", "1 a 3", "1 to 3", "1, 2 y 3", "1.2 and 3"]
)
def test_rounds_to_void_may_be_written_in_the_usual_ways(text):
    assert listed_rounds(text) == [1, 2, 3]


@pytest.mark.parametrize("text", ["all", "3-1", "0", "1-", "not 2", "2025-01-02", "9" * 30])
def test_anything_else_is_not_guessed_at(text):
    assert listed_rounds(text) is None


def marks(calculation, through_round=None):
    found = entrant_marks(calculation.facts, calculation.lineups, through_round)
    return found.select("entrant", "substitute_from", "withdrawn_from").rows()


def test_a_mark_appears_from_its_own_round():
    calculation = substituted("1,9,2,", withdrawals="entrant,from_round\nQ,3")
    assert marks(calculation, 1) == []
    assert marks(calculation, 2) == [("P", 2, None)]
    assert marks(calculation) == [("P", 2, None), ("Q", None, 3)]


def test_a_team_is_marked_withdrawn_only_once_all_of_it_has_gone():
    def withdrawn(rows):
        entries = f"{PAIRS}\nR,5,A\nR,6,A"
        found = marks(substituted("", "teams", entries, withdrawals=f"entrant,from_round\n{rows}"))
        return [mark for mark in found if mark[0] == "A"]

    assert withdrawn("P,2") == []
    assert withdrawn("P,2\nR,3") == [("A", None, 3)]
    assert withdrawn("A,2") == [("A", None, 2)]
