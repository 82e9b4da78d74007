"""What becomes of a site when the store or the folder changes under it."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from analytics import publish_release, verify, withdraw
from tests.building import championship
from tests.publish.publishing import final, stored, without_notebooks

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
