import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.facts.championship import RESULTS
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recording
from tests.building import bye, calculate, championship, match


def places(calculation):
    return dict(calculation.classification.select("entrant", "place").iter_rows())


def test_each_criterion_counts_only_where_the_one_before_is_level():
    table = calculate(
        championship(
            match(1, "A", "Z", 200, 0),
            match(1, "B", "Y", 255, 100),
            match(1, "C", "X", 204, 100),
        )
    ).classification
    assert table.select("entrant", "place", "decided_by").rows() == [
        ("A", 1, "effectiveness"),
        ("B", 2, "points_for"),
        ("C", 3, "won"),
        ("X", 4, "level"),
        ("Y", 4, "effectiveness"),
        ("Z", 6, None),
    ]


def test_the_order_of_the_criteria_is_a_setting():
    cup = championship(match(1, "A", "Z", 150, 0), match(1, "B", "Y", 255, 190))
    by_points = calculate(cup, classification={"criteria": ["points_for"]})
    assert places(by_points) == {"B": 1, "Y": 2, "A": 3, "Z": 4}


def test_a_team_sums_its_athletes_even_when_they_meet_or_partner_a_rival():
    cup = championship(
        match(1, "A1 B1", "A2 B2", 200, 50),
        match(2, "A1 A2", "B1 B2", 210, 180),
        event={"modality": "teams"},
        entries="entrant,athlete,team\nA1,A1,A\nA2,A2,A\nB1,B1,B\nB2,B2,B",
    )
    table = calculate(cup).classification
    assert table.select("entrant", "played", "won", "effectiveness", "points_for").rows() == [
        ("A", 4, 3, 40, 670),
        ("B", 4, 1, -40, 610),
    ]


def test_the_table_after_a_round_leaves_out_later_rounds():
    cup = championship(match(1, "A", "B", 200, 190), match(2, "A", "B", 0, 200), bye(2, "C"))
    assert calculate(cup).from_results(1)["entrant"].to_list() == ["A", "B"]
    assert places(calculate(cup)) == {"B": 1, "C": 2, "A": 3}


def test_each_championship_keeps_its_own_rules_until_a_what_if_names_them():
    matches = (match(1, "A", "Z", 320, 150), match(1, "B", "Y", 200, 90))
    then = ClassificationRules(effectiveness="difference")
    old = recording(championship(*matches, id="old"), then)
    new = recording(championship(*matches, id="new"), ClassificationRules())

    def champions(**rules):
        table = calculate(old, new, classification=rules).classification.filter(place=1)
        return dict(table.select("championship", "entrant").iter_rows())

    assert champions() == {"old": "A", "new": "B"}
    assert champions(bye_points=1) == {"old": "A", "new": "B"}
    assert champions(effectiveness="goal") == {"old": "B", "new": "B"}


@pytest.mark.parametrize(
    ("official", "expected"),
    [
        ("results", {"A": 1, "C": 2, "D": 3, "B": 4}),
        ("places", {"B": 1, "A": 2, "C": None, "D": None}),
    ],
)
def test_official_says_whether_results_or_places_decide(official, expected):
    cup = championship(
        match(1, "A", "B", 200, 0),
        match(1, "C", "D", 200, 100),
        event={"official": official},
        places="entrant,place\nB,1\nA,2",
    )
    assert places(calculate(cup)) == expected


@pytest.mark.parametrize(
    ("rounds", "last_match", "finished"),
    [
        (2, match(2, "A", "B", 200, 0), True),
        (3, match(2, "A", "B", 200, 0), False),
        (3, match(3, "A", "B", 200, 0), False),
        (None, match(2, "A", "B", 200, 0), True),
        (None, match(2, "A", "B"), False),
    ],
)
def test_an_event_is_finished_once_every_planned_round_is_scored(rounds, last_match, finished):
    cup = championship(match(1, "A", "B", 200, 0), last_match, event={"rounds": rounds})
    assert calculate(cup).events["finished"].item() is finished


def test_a_published_table_finishes_an_event_that_has_no_results():
    cup = championship(event={"rounds": 9}, places="entrant,place\nA,1")
    assert calculate(cup).events["finished"].item()


@st.composite
def events(draw):
    """Up to three rounds of eight athletes, with few distinct scores so that ties are common."""
    tables = []
    for round in range(1, draw(st.integers(1, 3)) + 1):
        seats = draw(st.permutations("ABCDEFGH"))
        for a, b, c, d in (seats[:4], seats[4:]):
            scores = draw(st.permutations([200, draw(st.sampled_from([0, 100]))]))
            penalty = {a: draw(st.sampled_from([0, 0, 100]))}
            incident = {c: draw(st.sampled_from([None, None, None, "absent", "red"]))}
            tables.append(
                match(round, f"{a} {b}", f"{c} {d}", *scores, penalty=penalty, incident=incident)
            )
    return championship(*tables)


@given(cup=events(), names=st.permutations("ABCDEFGH"), seed=st.integers(0, 999))
def test_row_order_and_names_never_change_a_place(cup, names, seed):
    renamed = dict(zip("ABCDEFGH", names, strict=True))
    shuffled = cup[RESULTS].sample(fraction=1, shuffle=True, seed=seed)
    other = cup.replacing(RESULTS, shuffled.with_columns(pl.col("entrant").replace(renamed)))
    expected = {renamed[entrant]: place for entrant, place in places(calculate(cup)).items()}
    assert places(calculate(other)) == expected
