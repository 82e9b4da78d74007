import pytest

from analytics import Archive
from tests.building import bye, championship, match, store_with
from tests.rules.ranking_lists import listed, order, placed, points

PAIRS = {"modality": "pairs"}


def athletes(real, stand_ins):
    """Each real athlete has a federation of their own."""
    people = [{"athlete": one, "name": one, "federation": f"F{one}"} for one in real]
    return people + [
        {"athlete": one, "name": "Stand-in", "federation": "NONE", "stand_in": True}
        for one in stand_ins
    ]


@pytest.fixture
def archive(tmp_path):
    return lambda *cups: Archive(store_with(tmp_path / "store.duckdb", *cups))


def test_a_stand_in_is_listed_last_and_is_in_no_ranking_medal_or_statistic(archive):
    cup = championship(match(1, "A X", "B C", 200, 90), athletes=athletes("ABC", "X"))
    stored = archive(cup)
    table = stored.standings("cup", "main").select("entrant", "place", "won").rows()
    assert table == [("A", 1, 1), ("B", 2, 0), ("C", 2, 0), ("X", None, 1)]
    assert points(cup) == {"A": 110, "B": 70, "C": 70}
    assert stored.events()["entrants"].item() == 3
    assert set(stored.athletes()["athlete"]) == set(stored.athlete_meetings()["other"]) == {*"ABC"}
    for query in (
        "federations",
        "federation_entries",
        "federation_performance",
        "federation_cards",
    ):
        assert set(getattr(stored, query)("cup")["federation"]) == {"FA", "FB", "FC"}


def test_explain_says_that_a_stand_in_has_no_points(archive, run):
    archive(championship(match(1, "A X", "B C", 200, 90), athletes=athletes("ABC", "X")))
    assert "'X' is a stand-in" in run("explain", "X", "--store", "store.duckdb").err


def test_a_pair_with_one_stand_in_keeps_its_place_and_only_the_athlete_earns(archive):
    entries = "entrant,athlete\nP,A\nP,X\nQ,B\nQ,C"
    played = match(1, "P", "Q", 200, 0)
    cup = championship(played, event=PAIRS, entries=entries, athletes=athletes("ABC", "X"))
    assert points(cup) == {"A": 110, "B": 70, "C": 70}
    assert archive(cup).medals().filter(medal="gold")["federation"].to_list() == ["FA"]


def test_a_stand_in_does_not_add_to_the_size_of_the_field():
    cup = championship(match(1, "A X", "B C", 200, 90), athletes=athletes("ABC", "X"))
    assert points(cup, field_size_weight=[{"entrants": 4, "weight": 2}])["A"] == 110


@pytest.mark.parametrize(
    ("real", "stand_ins", "seated", "byes"),
    [
        ("ABC", "XY", "X", 0),
        ("ABCDEF", "XY", "XY", 0),
        ("ABCD", "X", "", 0),
        ("ABCDE", "XY", "", 1),
    ],
)
@pytest.mark.parametrize("has_entries", [False, True])
def test_stand_ins_are_seated_just_where_they_save_the_byes(
    archive, real, stand_ins, seated, byes, has_entries
):
    entries = [{"entrant": one, "athlete": one} for one in real] * has_entries
    cup = championship(athletes=athletes(real, stand_ins), entries=entries)
    seats = archive(cup).pairing("cup", "main")
    assert sorted(seats["entrant"]) == [*real, *seated]
    assert seats["table"].null_count() == byes


def test_a_stand_in_who_won_still_sits_at_the_last_table(archive):
    played = (match(1, "A X", "B C", 200, 0), match(1, "D E", "F G", 200, 100))
    cup = championship(*played, athletes=athletes("ABCDEFG", "X"), event={"rounds": 3})
    assert archive(cup).pairing("cup", "main").filter(entrant="X")["table"].item() == 2


def test_an_absentee_does_not_take_part_by_a_bye_but_keeps_its_place():
    rounds = (match(1, "A", "C", incident={"C": "absent"}), bye(1, "B"))
    assert points(championship(*rounds, event=PAIRS)) == {"A": 110, "B": 70}
    later = (match(2, "B", "A", 200, 190), bye(2, "C"))
    assert points(championship(*rounds, *later, event=PAIRS)) == {"B": 110, "A": 70}


@pytest.mark.parametrize(("field_size", "rest"), [(40, {"B": 10}), (1, {}), (None, {})])
def test_the_other_entries_took_part_where_only_the_top_is_published(field_size, rest):
    cup = championship(
        event={"field_size": field_size},
        entries="entrant,athlete\nA,A\nB,B",
        places="entrant,place\nA,1",
    )
    assert points(cup) == {"A": 110, **rest}


def test_a_gender_recorded_later_fills_a_gap_but_overrules_nothing():
    header = "athlete,name,federation,gender\n"
    first = placed("a", A=1, B=2, end="2024-06-01", athletes=header + "A,A,VEN,\nB,B,VEN,male")
    second = placed("b", A=1, B=2, athletes=header + "A,A,VEN,female\nB,B,VEN,female")
    women = order(first, second, as_of="2024-12-31", narrowed={"gender": "female"})
    assert women == [("A", 1)]
    assert listed(first, second, as_of="2024-12-31").table["gender"].to_list() == ["female", "male"]


def test_a_list_narrows_to_a_federation_or_a_club_however_it_is_typed(archive, run):
    people = "athlete,name,federation,club\nA,A,VEN,Doble Seis\nB,B,PAN,Peña\nC,C,PAN,PENA"
    stored = archive(placed(A=1, B=2, C=3, athletes=people))
    for narrowed in ({"federation": "Panamá"}, {"club": "peña"}):
        assert stored.ranking(**narrowed).select("athlete", "place").rows() == [("B", 1), ("C", 2)]
    ran = run("ranking", "--store", "store.duckdb", "--club", "Doble Siete")
    assert ran.status == 1
    assert "Did you mean 'Doble Seis'?" in ran.err
