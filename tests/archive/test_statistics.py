import polars as pl
import pytest

from analytics import Archive, import_files
from analytics.shipped import shipped
from tests.building import championship, rulebook, store_with

POINTS = {"place_points": [100, 60, 40], "participation_bonus": 10, "window_months": 24}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    def held(id, end, places, federation_of_a):
        athletes = f"athlete,name,federation\nA,Ana,{federation_of_a}\nB,Beto,VEN\nC,Cira,CUW"
        places = [{"entrant": one, "place": place} for place, one in enumerate(places, 1)]
        return championship(id=id, end=end, places=places, athletes=athletes)

    return store_with(
        tmp_path_factory.mktemp("store") / "store.duckdb",
        held("old", "2024-06-01", "AB", "ABH"),
        held("new", "2025-06-01", "BCA", "CUW"),
    )


@pytest.fixture(scope="module")
def archive(store):
    return Archive(store, rules=rulebook(ranking=POINTS))


def moves(table):
    return table.select("athlete", "place", "previous_place", "moved").rows()


def test_movement_is_measured_from_the_eve_of_the_championship(archive):
    assert moves(archive.movement("new")) == [("B", 1, 2, 1), ("A", 2, 1, -1), ("C", 3, None, None)]


def test_movement_is_measured_from_a_published_list_if_there_is_one(archive):
    published = pl.DataFrame({"athlete": ["C"], "place": [1]})
    assert moves(archive.movement("new", previous=published))[2] == ("C", 3, 1, -2)


def test_a_championships_ranking_ignores_later_ones(archive):
    assert moves(archive.movement("old")) == [("A", 1, None, None), ("B", 2, None, None)]


def test_points_stay_with_the_federation_that_they_were_earned_for_until_they_expire(archive):
    def points(as_of):
        return archive.federation_ranking(as_of=as_of).select("federation", "points").rows()

    assert points("2026-05-31") == [("VEN", 180), ("CUW", 120), ("ABH", 110)]
    assert points("2026-06-01") == [("CUW", 120), ("VEN", 110)]


def test_participants_show_what_each_event_earned(archive):
    earned = archive.participants("old").select("athlete", "place", "points", "bonus")
    assert earned.rows() == [("A", 1, 110, 10), ("B", 2, 70, 10)]


def test_participants_of_every_championship_keep_what_they_earned_at_each(archive):
    earned = archive.participants().filter(athlete="A").select("championship", "place", "points")
    assert sorted(earned.rows()) == [("new", 3, 50), ("old", 1, 110)]


def test_the_federations_command_prints_the_medal_table_and_says_the_points_are_an_example(
    run, store
):
    ran = run("federations", "new", "--store", store, "--format", "csv")
    assert ran.out.startswith("federation,athletes,gold,silver,bronze,points,")
    assert [list(row.values())[:5] for row in ran.rows] == [
        ["VEN", "1", "1", "0", "0"],
        ["CUW", "2", "0", "1", "1"],
    ]
    assert "example" in ran.err


def test_an_unknown_championship_is_named_even_with_no_store(run):
    ran = run("federations", "nowhere")
    assert ran.status != 0
    assert "nowhere" in ran.err


def test_an_events_table_is_the_same_alone_as_within_the_whole_archive(tmp_path):
    import_files(shipped("data") / "sample", store=tmp_path / "store.duckdb", rules="idf")
    alone, within = (Archive(tmp_path / "store.duckdb") for _each in range(2))
    events = within.events().select("championship", "event").rows()
    assert len(events) > 10
    for event in events:
        assert alone.standings(*event).equals(within.standings(*event))
        assert alone.events(event[0]).equals(within.events(event[0]))
