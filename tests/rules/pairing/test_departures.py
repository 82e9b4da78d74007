import pytest

from analytics.rules.pairing.departures import departures
from tests.building import bye, calculate, championship, match

PAIRS = {"modality": "pairs"}
ROUND_1 = (match(1, "A", "B", 200, 10), match(1, "C", "D", 200, 20), bye(1, "E"))


def found(*matches, **about):
    rows = departures(calculate(championship(*matches, **about)), "cup")
    return rows.select("round", "reason").rows()


def test_rounds_paired_by_the_rule_have_no_departures_whatever_their_tables_and_sides():
    # After round 1 the order is A, C, E, D, B.
    assert found(*ROUND_1, match(2, "D", "E"), match(2, "C", "A"), bye(2, "B"), event=PAIRS) == []


def test_a_round_that_ignores_the_groups_departs():
    round_2 = (match(2, "A", "D"), match(2, "C", "E"), bye(2, "B"))
    assert found(*ROUND_1, *round_2, event=PAIRS) == [(2, "halves")]


def test_a_bye_for_someone_above_the_lowest_departs():
    round_2 = (match(2, "A", "C"), match(2, "E", "B"), bye(2, "D"))
    assert (2, "byes") in found(*ROUND_1, *round_2, event=PAIRS)


@pytest.mark.parametrize(("rival", "other", "reasons"), [("C", "B", []), ("B", "C", ["halves"])])
def test_round_one_must_follow_the_seeds(rival, other, reasons):
    entries = [{"entrant": one, "athlete": one, "seed": n} for n, one in enumerate("ABCD", 1)]
    rows = found(match(1, "A", rival), match(1, other, "D"), event=PAIRS, entries=entries)
    assert rows == [(1, reason) for reason in reasons]


@pytest.mark.parametrize(
    ("a", "b", "reasons"), [("A C", "B D", []), ("A B", "C D", [(1, "countries")])]
)
def test_compatriots_who_could_have_been_parted_depart(a, b, reasons):
    athletes = "athlete,name,federation\nA,A,VEN\nB,B,VEN\nC,C,DOM\nD,D,PAN"
    assert found(match(1, a, b), athletes=athletes) == reasons


@pytest.mark.parametrize("is_last", [True, False])
def test_a_leader_out_of_reach_belongs_at_the_last_table(is_last):
    played = [
        match(round, *sides, 200, 150)
        for round, both in enumerate((("AB", "CD"), ("AC", "DB"), ("AD", "BC")), 1)
        for sides in both
    ]
    final = [match(4, "C", "D"), match(4, "A", "B")][:: 1 if is_last else -1]
    rows = found(*played, *final, event={**PAIRS, "rounds": 4})
    assert ((4, "last_table") in rows) != is_last


@pytest.mark.parametrize(("from_round", "departs"), [(3, False), (2, True)])
def test_a_round_is_judged_without_the_voids_of_a_later_substitution(from_round, departs):
    rows = found(
        *(*ROUND_1, match(2, "A", "C"), match(2, "E", "D"), bye(2, "B")),
        event=PAIRS,
        entries=[{"entrant": one, "athlete": one + n} for one in "ABCDE" for n in "12"],
        substitutions=f"athlete,substitute,from_round,void_rounds\nA1,S,{from_round},1",
    )
    assert ((2, "halves") in rows) == departs
