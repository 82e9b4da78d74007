"""The records, the cookbook and the tour, on three cups whose every figure is worked out below."""

from datetime import date

import pytest

from analytics import Archive
from analytics.reporting.classes.adapter import Cells, shipped_cells
from tests.building import bye, championship, match, rulebook, store_with

PEOPLE = "athlete,name,federation\nA,Ana,VEN\nB,Beto,VEN\nC,Carla,DOM\nD,Dani,DOM"

# A wins all three. B, C and D win one each, by 100, 60 and 20: the places are A, B, C, D.
FIRST = championship(
    match(1, "A B", "C D", 200, 100),
    match(2, "A C", "B D", 200, 140),
    match(3, "A D", "B C", 200, 180),
    id="first",
    end="2023-01-01",
    athletes=PEOPLE,
)
# A regional. A and B win, rest, win again and lose, and take the title.
SECOND = championship(
    match(1, "AB", "CD", 200, 0),
    bye(2, "AB"),
    match(3, "AB", "CD", 200, 0),
    match(4, "AB", "CD", 0, 200),
    id="second",
    level="regional",
    end="2023-01-11",
    event={"modality": "pairs"},
    athletes=PEOPLE,
    entries="entrant,athlete\nAB,A\nAB,B\nCD,C\nCD,D",
)
# A stays away. C and D win twice, against B and a stand-in.
THIRD = championship(
    match(1, "CD", "BX", 200, 0),
    match(2, "CD", "BX", 200, 0),
    id="third",
    end="2024-01-01",
    event={"modality": "pairs"},
    athletes="""athlete,name,federation,stand_in
        B,Beto,VEN,false
        C,Carla,DOM,false
        D,Dani,DOM,false
        X,Fantasma,VEN,true""",
    entries="entrant,athlete\nBX,B\nBX,X\nCD,C\nCD,D",
)
# The lists:     A    B    C    D
#   2023-01-01  100   50   20   10
#   2023-01-11  110   60   25   15
#   2024-01-01  110  110  125  115
POINTS = {
    "place_points": [100, 50, 20, 10],
    "level_weight": {"world": 1, "regional": 0.1},
    "participation_bonus": 0,
    "per_win": 0,
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_with(tmp_path_factory.mktemp("records") / "store.duckdb", FIRST, SECOND, THIRD)


@pytest.fixture(scope="module")
def archive(store):
    return Archive(store, rules=rulebook(ranking=POINTS))


def cells(notebook, archive, **parameters):
    return Cells(shipped_cells(notebook), {"archive": archive, "lang": "en", **parameters})


def record(archive, cell, *columns, **parameters):
    values = cells("records", archive, **parameters).shown(cell).values
    return list(zip(*(values[column] for column in columns), strict=True))


def test_titles_are_ordered_by_their_number_and_then_by_world_titles(archive):
    assert record(archive, "titles", "place", "name", "titles", "world_titles") == [
        (1, "Ana", 2, 1),
        (2, "Carla", 1, 1),
        (2, "Dani", 1, 1),
        (4, "Beto", 1, 0),
    ]


def test_a_shared_last_place_is_not_cut_off(archive):
    assert record(archive, "titles", "name", places=2) == [("Ana",), ("Carla",), ("Dani",)]


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ({}, [("Ana", 365), ("Carla", 0)]),
        ({"as_of": "2024-02-01"}, [("Ana", 365), ("Carla", 31)]),
        ({"as_of": "2023-01-21"}, [("Ana", 20)]),
        ({"championship": "second"}, [("Ana", 10)]),
    ],
)
def test_days_at_number_one_run_to_the_next_list_or_to_the_date(archive, when, days):
    assert record(archive, "number-one", "name", "days", **when) == days


def test_a_peak_is_dated_by_the_first_list_that_had_it(archive):
    assert record(archive, "peaks", "peak", "name", "reached", "most_points") == [
        (1, "Ana", "2023-01-01", 110),
        (1, "Carla", "2024-01-01", 125),
        (2, "Beto", "2023-01-01", 110),
        (2, "Dani", "2024-01-01", 115),
    ]


def test_a_streak_runs_across_championships_and_past_a_bye(archive):
    assert record(archive, "streaks", "place", "name", "streak", "began", "ended") == [
        (1, "Ana", 5, "first", "second"),
        (2, "Carla", 3, "second", "third"),
        (2, "Dani", 3, "second", "third"),
        (4, "Beto", 2, "second", "second"),
    ]


def test_partnerships_count_every_modality_but_no_bye_or_stand_in(archive):
    assert record(archive, "partnerships", "place", "name", "won", "played") == [
        (1, ["Ana", "Beto"], 3, 4),
        (2, ["Carla", "Dani"], 3, 6),
    ]


def test_retention_compares_championships_of_one_level(archive):
    assert record(archive, "retention", "federation", "brought", "returned") == [
        ("DOM", 2, 2),
        ("VEN", 2, 1),
    ]


def test_the_cookbook_answers_its_five_questions(archive):
    shown = cells("cookbook", archive, athlete="Ana", rival="Carla", year=2023).shown
    assert shown("meetings").select("date", "round", "won").rows() == [
        (date(2023, 1, 1), 1, 1),
        (date(2023, 1, 1), 3, 1),
        (date(2023, 1, 11), 1, 1),
        (date(2023, 1, 11), 3, 1),
        (date(2023, 1, 11), 4, 0),
    ]
    assert shown("score").rows() == [(5, 4)]
    assert shown("streak").rows() == [(5, "second")]
    assert shown("partner").row(0) == ("B", "Beto", 4, 3, 0.75)
    assert shown("federations").rows() == [("VEN", 14, 10), ("DOM", 12, 4)]
    assert shown("absent").rows() == [("VEN", "Ana", "A", "first")]


def test_the_tour_gives_notices_in_words(store):
    notes = cells("tour", Archive(store, rules="idf")).shown("notices")
    assert "example" in notes.exhibits[0].text


@pytest.mark.parametrize("notebook", ["records", "cookbook", "tour"])
def test_a_store_with_no_matches_runs_to_the_end(tmp_path, notebook):
    only_a_table = championship(places="entrant,place\nA,1\nB,2", event={"category": "u18"})
    archive = Archive(store_with(tmp_path / "store.duckdb", only_a_table))
    last = [cell.id for cell in shipped_cells(notebook) if cell.is_code][-1]
    shown = cells(notebook, archive).shown(last)
    assert shown is None or shown.is_empty()
