"""What becomes of a site when the store or the folder changes under it."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from analytics import publish_release, verify, withdraw, withhold_athlete
from tests.building import championship
from tests.publish.publishing import PAIRS, final, stored, without_notebooks

pytestmark = pytest.mark.slow

DAY = "2026-01-05"
PAGES = Path("reports", "en")


def published(subject=None, **options):
    return publish_release(subject, day=DAY, **options)


def warned(outcome, words):
    return [one for one in outcome.warnings if words in one]


def placed(id, end, *ids):
    athletes = [{"athlete": one, "name": f"Player {one}", "federation": "VEN"} for one in ids]
    places = [{"entrant": one, "place": place} for place, one in enumerate(ids, 1)]
    return championship(id=id, end=end, athletes=athletes, places=places)


def text(page):
    return (PAGES / page).read_text(encoding="utf-8")


def test_a_deleted_release_is_named_and_its_number_is_not_given_again(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    stored(tmp_path, final())
    published("cup")
    shutil.rmtree(published(ranking="2026-02-01").folder)

    assert warned(published("cup"), f"{Path('reports/releases/2')} is missing")
    assert published(ranking="2025-12-31").number == 3
    assert [fault for verdict in verify("reports") for fault in verdict.faults] == []


def test_a_site_that_is_behind_the_store_names_what_it_lacks(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    stored(tmp_path, final())
    published("cup")
    stored(tmp_path, final(id="later", end="2025-09-01"))

    assert warned(published("cup"), "lacks later changes to later,")
    assert not warned(published("later"), "lacks")
    assert warned(published(ranking="2025-07-01", revision=1), "shows revision 1")


def test_a_release_is_named_as_out_of_date_in_each_of_its_languages(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    stored(tmp_path, final())
    published("cup")
    published("cup", lang="es")
    stored(tmp_path, final("P2"))

    outcome = published(ranking="2025-12-31")
    assert warned(outcome, "since release 1 ") and warned(outcome, "since release 2 ")


def test_a_withdrawn_championship_and_a_shared_id_keep_their_addresses(tmp_path):
    stored(tmp_path, placed("first", "2024-06-01", "K1", "A"))
    stored(tmp_path, placed("second", "2025-06-01", "K1", "A"))
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        published("first")
    withdraw("first", reason="Annulled")
    stored(tmp_path, placed("third", "2025-09-01", "K1", "k1"))

    outcome = published(ranking="2025-12-31")
    assert warned(outcome, "first has been withdrawn") and not warned(outcome, "Publish it again")
    assert "has been withdrawn" in text("championships/first/index.html")
    assert "Release 1 is withdrawn" in text("releases/1.html")
    assert all(f"Player {id}" in text("athletes/k1.html") for id in ("K1", "k1"))


def test_a_list_whose_date_has_not_come_leads_the_site_but_makes_no_record(tmp_path):
    rules = "[ranking]\nplace_points = [100, 10]\nparticipation_bonus = 0\nwindow_months = 12"
    Path("rules.toml").write_text(rules, encoding="utf-8")
    stored(
        tmp_path, placed("first", "2025-06-01", "A", "B"), placed("second", "2025-12-01", "C", "D")
    )
    stored(tmp_path, placed("third", "2025-12-02", "C", "B"))

    published(ranking="2026-11-01", rules="rules.toml")
    assert "The date of this ranking has not come yet." in text("index.html")
    # A led from 1 June to 2 December. C shared that for a day, and has led for 34 more.
    days = pl.read_csv(PAGES / "records" / "number-one.csv").select("athlete", "days")
    assert days.rows() == [("A", 184), ("C", 35)]
    # D was third at best, and would be second only once the first championship has expired.
    assert "<dt>Peak</dt><dd>3</dd>" in text("athletes/d.html")


def test_a_published_list_that_expiry_gave_a_new_leader_counts_in_the_records(tmp_path):
    rules = "[ranking]\nplace_points = [100, 10]\nparticipation_bonus = 0\nwindow_months = 12"
    Path("rules.toml").write_text(rules, encoding="utf-8")
    stored(
        tmp_path, placed("first", "2024-06-01", "A", "B"), placed("second", "2024-12-01", "C", "A")
    )
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        published(ranking="2025-07-01", rules="rules.toml")

    published(ranking="2025-07-11", rules="rules.toml")
    # A leads with 110 to C's 100, until the first list without the first championship.
    days = pl.read_csv(PAGES / "records" / "number-one.csv").select("athlete", "days")
    assert days.rows() == [("A", 395), ("C", 10)]
    peaks = pl.read_csv(PAGES / "records" / "peak-rank.csv").select("athlete", "peak", "reached")
    assert peaks.rows() == [("A", 1, "2024-06-01"), ("C", 1, "2025-07-01"), ("B", 2, "2024-06-01")]


def test_every_page_of_a_withdrawn_championship_says_so_though_it_had_no_release(tmp_path):
    begun = final(id="begun", end="2024-01-01", events=[PAIRS | {"event": "main", "rounds": 2}])
    stored(tmp_path, final(), begun, placed("other", "2025-09-01", "K1", "K2"))
    with pytest.MonkeyPatch.context() as patch:
        without_notebooks(patch)
        published("other")
    withdraw("cup", reason="Annulled")
    withdraw("begun", reason="Abandoned")

    published("other")
    for page in ("index", "main/index", "main/round-1"):
        assert "has been withdrawn" in text(f"championships/cup/{page}.html")
    assert not (PAGES / "championships" / "begun").exists()


def test_a_list_published_out_of_turn_names_the_release_measured_without_it(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    stored(tmp_path, final(), final("P2", id="next", end="2025-09-01"))
    published("next")
    assert not warned(published(ranking="2025-12-31"), "movement")

    [warning] = warned(published("cup"), "movement")
    assert warning.startswith("Release 1 ") and "release 3" in warning
    assert not warned(published("cup", lang="es"), "Release 2 ")
    # Its translation is measured from the cup's list, so the two languages now disagree.
    [warning] = warned(published("next", lang="es"), "movement")
    assert warning.startswith("Release 1 ")
    assert not warned(published("next"), "movement")
    assert not warned(published("cup", lang="es"), "movement")


def test_a_championship_that_the_ranking_counts_but_the_site_hides_is_named(tmp_path, monkeypatch):
    without_notebooks(monkeypatch)
    events = [{"event": one, "modality": "individual"} for one in ("main", "unplayed")]
    listed = [{"athlete": "K1", "name": "Player K1", "federation": "VEN"}]
    places = "event,entrant,place\nmain,K1,1"
    half = championship(id="half", end="2025-09-01", events=events, athletes=listed, places=places)
    stored(tmp_path, final(), half)

    assert not warned(published("cup"), "leaves it out")
    assert warned(published(ranking="2025-12-31"), "`dominorank publish half`")
    assert not warned(published("half"), "leaves it out")


def test_a_withheld_name_goes_from_a_pair_with_no_members_and_is_warned_of_elsewhere(
    tmp_path, monkeypatch
):
    without_notebooks(monkeypatch)
    names = {"1": "Ana Quixtlan", "2": "Ana Olvera", "3": "Beto Paz"}
    cup = championship(
        events=[{"event": "pairs", "modality": "pairs"}, {"event": "teams", "modality": "teams"}],
        athletes=[{"athlete": id, "name": one, "federation": "VEN"} for id, one in names.items()],
        entries="event,entrant,athlete,team\nteams,3,3,Amigos de Quixtlan",
        places="event,entrant,place\npairs,A.Quixtlán & B.Paz,1\npairs,Ana y Luis,2\n"
        "teams,Amigos de Quixtlan,1",
    )
    stored(tmp_path, cup)
    withhold_athlete("1")

    outcome = published("cup")
    figures = json.loads((outcome.folder / "figures.json").read_bytes())
    first, second = figures["standings/pairs"]["name"]
    assert first.startswith("Name withheld (") and second == "Ana y Luis"
    [warning] = warned(outcome, "withheld athlete")
    assert warning.startswith("“Amigos de Quixtlan” is published")
    assert [fault for verdict in verify("reports") for fault in verdict.faults] == []
