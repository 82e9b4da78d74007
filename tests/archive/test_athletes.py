import json
from datetime import date

import pytest

from analytics.analysis.careers import changes
from analytics.archive.archive import Archive
from analytics.archive.lookup import athlete_meant
from analytics.errors import DominorankError
from analytics.facts.document import Facts
from analytics.facts.identity import with_merges
from analytics.facts.register import MERGES, TRANSFERS
from analytics.reporting import AthleteReport, Link
from analytics.reporting.exhibits import to_json
from tests.building import championship, match, rows, rulebook, store_with

RULES = rulebook(
    ranking={
        "place_points": [100, 60, 30],
        "level_weight": {"world": 1, "regional": 0.5},
        "participation_bonus": 10,
        "window_months": 24,
        "best_results": 1,
    }
)


def athletes(federation_of_a):
    return f"""athlete,name,federation,birth_date
        A,Inés <b>Peña</b>,{federation_of_a},2005-03-17
        B,Luis Peña,VEN,
        C,Luis Peña Mora,DOM,
        D,Ольга Ясенева,RUS,
        S,Saúl Mora,VEN,"""


YOUTH = championship(
    id="youth",
    end="2022-06-01",
    event={"category": "u18"},
    athletes=athletes("CUB"),
    places="entrant,place,won,lost\nA,1,5,2",
)
OLD = championship(
    id="old", end="2023-06-01", athletes=athletes("CUB"), places="entrant,place\nA,3"
)
SINGLES = championship(
    match(1, "A B", "C D", 200, 50),
    match(2, "A C", "B D", 200, 120),
    match(3, "A B", "C D", incident={"D": "red"}),
    id="singles",
    level="regional",
    end="2024-06-01",
    athletes=athletes("CUB"),
    cards="round,athlete,card\n3,D,black",
)
PAIRS = championship(
    match(1, "P", "Q", 100, 200),
    match(2, "P", "Q", 190, 200),
    id="pairs",
    end="2025-06-01",
    event={"modality": "pairs"},
    athletes=athletes("VEN"),
    entries="entrant,athlete\nP,A\nP,B\nQ,C\nQ,D",
    substitutions="athlete,substitute,from_round\nB,S,2",
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "store.duckdb"
    return store_with(path, YOUTH, OLD, SINGLES, PAIRS)


@pytest.fixture(scope="module")
def archive(store):
    return Archive(store, rules=RULES)


def test_an_explanation_shows_what_counts_what_was_dropped_and_what_has_expired(archive):
    shown = ("championship", "place", "table_points", "weight", "bonus", "points", "status")
    assert archive.explain("A").select(*shown, "expires").rows() == [
        ("pairs", 2, 60, 1, 10, 70, "counted", date(2027, 6, 1)),
        ("singles", 1, 100, 0.5, 10, 10, "dropped", date(2026, 6, 1)),
        ("old", 3, None, None, None, 0, "expired", None),
    ]


def test_every_explanation_adds_up_to_the_list(archive):
    explained = archive.explain().select("athlete", "points").group_by("athlete").sum()
    assert dict(explained.rows()) == dict(archive.ranking().select("athlete", "points").rows())


def test_an_explanation_does_not_say_why_an_expelled_athlete_earned_nothing(archive):
    singles = archive.explain("D").filter(championship="singles")
    assert singles.select("place", "points", "status").rows() == [(None, 0, "no_points")]


def test_a_record_holds_just_the_matches_that_the_athlete_played(archive):
    pairs = archive.athlete_events().filter(championship="pairs", entrant="P")
    assert pairs.select("athlete", "place", "played", "effectiveness").rows() == [
        ("A", 2, 2, -110),
        ("B", 2, 1, -100),
        ("S", 2, 1, -10),
    ]


def test_a_career_adds_published_figures_to_those_of_matches(archive):
    career = archive.athletes("A").select("events", "won", "lost", "gold", "silver", "bronze")
    assert career.row(0) == (4, 5 + 3, 2 + 2, 2, 1, 1)


def test_partners_and_opponents_are_counted_by_match(archive):
    assert archive.athlete_meetings("A").select("role", "other", "played", "won").rows() == [
        ("partner", "B", 3, 2),
        ("partner", "C", 1, 1),
        ("partner", "S", 1, 0),
        ("opponent", "D", 5, 3),
        ("opponent", "C", 4, 2),
        ("opponent", "B", 1, 1),
    ]


def test_changes_are_dated_by_championships_and_never_by_a_birthday(archive):
    assert archive.athlete_changes("A").drop("athlete").rows() == [
        (date(2023, 6, 1), "category", "u18", "open"),
        (date(2025, 6, 1), "federation", "CUB", "VEN"),
    ]


def test_a_recorded_transfer_dates_a_change_of_federation(archive):
    register = Facts({TRANSFERS: rows(TRANSFERS, "athlete,date,federation\nA,2025-01-10,VEN")})
    found = changes(archive.athlete_events("A"), register, date(2025, 6, 1))
    assert found.filter(change="federation")["date"].to_list() == [date(2025, 1, 10)]


def test_the_history_has_a_place_for_each_list_that_held_the_athlete(archive):
    assert archive.athlete_history("A").select("category", "place", "points").rows() == [
        ("u18", 1, 110),
        ("open", 1, 40),
        ("open", 1, 70),
        ("open", 3, 80),
    ]


@pytest.mark.parametrize(
    ("given", "athlete"),
    [("B", "B"), ("old id", "C"), ("luis pena", "B"), ("Ясенева", "D"), ("Mora, Saúl", "S")],
)
def test_an_athlete_is_found_by_id_merged_id_or_name(given, athlete):
    merges = Facts({MERGES: rows(MERGES, "duplicate,athlete\nold id,C")})
    assert athlete_meant(with_merges(Facts.concat([PAIRS, merges])), given) == athlete


@pytest.mark.parametrize(
    ("given", "message"),
    [("Luis", r"(?s)2 athletes.*B  Luis Peña \(VEN\).*C  "), ("Saul Mura", r"(?s)no athlete.*S  ")],
)
def test_a_doubtful_name_is_refused_with_its_candidates(given, message):
    with pytest.raises(DominorankError, match=message):
        athlete_meant(PAIRS, given)


def page_text(report, athlete):
    page = report.page(athlete)
    parts = (page.title, page.standing, page.points, page.career_figures, page.events)
    parts += (page.meetings, page.changes, page.history, page.sanctions)
    return json.dumps([to_json(part()) for part in parts], ensure_ascii=False)


def test_a_page_says_why_in_its_language_and_holds_no_birth_date(archive):
    text = page_text(AthleteReport(archive, lang="es"), "A")
    assert "80 puntos: 60 por sus puestos y 20 por participar" in text
    assert "2005" not in text


def test_a_place_in_a_youth_list_leads_to_that_lists_page(archive):
    youth, _ = AthleteReport(archive, "old").page("A").standing().figures[-2:]
    assert youth.link == Link("listing", "u18")


@pytest.mark.parametrize(
    ("released", "committee", "shown"),
    [(None, True, True), (None, False, False), ("pairs", True, False)],
)
def test_only_the_committees_page_has_sanctions_and_never_in_a_release(
    archive, released, committee, shown
):
    report = AthleteReport(archive, released, committee=committee)
    assert ("black" in page_text(report, "D")) == shown


def test_explain_says_where_the_athlete_stands_in_the_list_asked_for(run, store):
    ran = run("explain", "Inés", "--category", "u18", "--store", store, "--format", "csv")
    assert [(row["championship"], row["points"]) for row in ran.rows] == [("youth", "1025")]
    assert "is in place 1 of 1" in ran.err


def test_show_gives_sanctions_only_to_the_committee(run, store):
    words = ("athletes", "show", "D", "--store", store)
    assert "black" not in run(*words).out
    assert run(*words, "--show", "sanctions").status != 0
    sanctions = run(*words, "--show", "sanctions", "--committee", "--format", "csv").rows
    assert [(row["round"], row["sanction"]) for row in sanctions] == [("3", "black")]
