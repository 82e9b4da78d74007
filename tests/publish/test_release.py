"""Numbering, status, corrections and `verify`. One fixed page stands in for the notebooks."""

import csv
import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from analytics.facts.document import Document
from analytics.publish import release
from analytics.publish.building import Executed
from analytics.reporting.exhibits import Paragraph, Title
from analytics.reporting.publication import Report
from analytics.store.store import Store
from tests.publish.publishing import OWN_POINTS, contents, final, manifest, stored, write_notebook

FIRST, SECOND, THIRD = (Path("reports", "releases", number) for number in "123")


@pytest.fixture(autouse=True)
def passed(tmp_path, monkeypatch):
    """The parameters that the notebooks were last given."""
    seen = {}

    def execute(notebooks, sources, parameters, **_):
        seen.clear()
        seen.update(parameters)
        if "previous" in parameters:
            seen["previous"] = pl.read_json(parameters["previous"])
        return Executed([Report("front", [Title("Cup"), Paragraph("Results")])], {})

    monkeypatch.setattr(release, "execute", execute)
    stored(tmp_path, final())
    Path("dominorank.toml").write_text(OWN_POINTS, encoding="utf-8")
    return seen


@pytest.fixture
def publish(run):
    def publish(*words, day="2025-07-01", championship="cup"):
        ran = run("publish", championship, "--date", day, *words)
        assert ran.status == 0, ran.err
        return ran.err

    return publish


def correct(facts, reason="The sheet of table 1 was typed the wrong way round."):
    store = Store(Path("data", "dominorank.duckdb"))
    changes = [Document("championship", "cup", facts)]
    store.commit(changes, after=store.revision(), action="import", reason=reason)


def text(file):
    return file.read_text(encoding="utf-8")


def test_a_release_is_provisional_on_the_last_day_for_appeals_and_final_on_the_next(publish):
    assert "appeals has not ended" in publish(day="2025-06-16")
    publish(day="2025-06-17")
    assert [manifest(one)["status"] for one in (FIRST, SECOND)] == ["provisional", "final"]
    assert 'href="releases/2/index.html">Open' in text(Path("reports", "index.html"))


def test_a_reason_sets_aside_the_example_table_but_not_the_period_for_appeals(publish):
    publish("--rules", "idf")
    publish("--rules", "idf", "--override", "The board agreed.")
    publish("--rules", "idf", "--override", "The board agreed.", day="2025-06-02")
    statuses = [manifest(one)["status"] for one in (FIRST, SECOND, THIRD)]
    assert statuses == ["provisional", "final", "provisional"]
    said = "in spite of the use of the example points table, for this reason: The board agreed."
    assert all(said in text(SECOND / page) for page in ("index.html", "about-release.html"))
    assert "has been supplied" not in text(SECOND / "about-release.html")
    assert "appeals has not ended" in text(THIRD / "about-release.html")
    assert "example table" in text(SECOND / "index.html")


def test_a_blocking_finding_keeps_a_release_provisional(publish):
    correct(final(events=[{"modality": "pairs", "order": 1, "category": "u12"}]))
    assert "dominorank audit" in publish()
    assert manifest(FIRST)["holds"] == ["blocking_findings"]


def test_another_day_or_a_later_championship_makes_no_new_release(publish, tmp_path):
    publish()
    stored(tmp_path, final("P2", id="next", end="2026-06-01"))
    assert "no new release" in publish(day="2026-07-01")
    assert not SECOND.exists()


def test_a_language_a_notebook_or_the_branding_makes_a_new_release_and_no_correction(publish):
    publish()
    publish("--lang", "es")
    write_notebook(Path("notebooks", "extra.ipynb"), "1 + 1")
    publish()
    Path("dominorank.toml").write_text(f'{OWN_POINTS}[branding]\nname = "FID"', encoding="utf-8")
    publish()
    made = [manifest(one) for one in sorted(FIRST.parent.iterdir())]
    assert [(one["status"], one["replaces"]) for one in made] == [("final", None)] * 4


def test_a_correction_keeps_the_earlier_release_and_lists_who_moved_and_why(publish, run):
    publish()
    before = contents(FIRST)
    correct(final("P2"))
    assert "Later corrections exist" in run("verify", FIRST).err
    publish()
    assert contents(FIRST) == before
    assert manifest(SECOND)["status"] == "corrected"
    assert "typed the wrong way round" in text(SECOND / "about-correction.html")
    assert "Classification: Pairs · Open" in text(SECOND / "about-correction.html")
    with (SECOND / "data" / "moved-ranking-open.csv").open(encoding="utf-8-sig") as file:
        moved = {
            row["id"]: (row["place_before"], row["place_after"]) for row in csv.DictReader(file)
        }
    assert moved == {"A": ("1", "3"), "B": ("1", "3"), "C": ("3", "1"), "D": ("3", "1")}
    checked = run("verify", "reports")
    assert checked.status == 0
    assert "published as release 2" in checked.err


@pytest.mark.parametrize("reason", ["Se anula la tarjeta roja de Ruiz", "Born on 1990-03-04"])
def test_an_indiscreet_reason_is_not_quoted(publish, reason):
    publish()
    correct(final("P2"), reason)
    assert "is not published" in publish()
    assert reason not in text(SECOND / "about-correction.html")


def test_movement_is_against_the_list_as_published_and_not_as_later_corrected(
    publish, passed, tmp_path
):
    publish()
    assert "previous" not in passed
    correct(final("P2"))
    stored(tmp_path, final(id="next", end="2026-06-01"))
    publish(championship="next", day="2026-07-01")
    whole = passed["previous"].filter(pl.col("modality").is_null(), pl.col("gender").is_null())
    assert dict(whole.select("athlete", "place").rows()) == {"A": 1, "B": 1, "C": 3, "D": 3}


def test_verify_names_each_changed_missing_and_added_file(publish, run):
    publish()
    (FIRST / "~$cup-en-1.xlsx").touch()  # as while the workbook is open in Excel
    assert run("verify", FIRST).status == 0
    (FIRST / "index.html").write_text("forged", encoding="utf-8")
    (FIRST / "cup-en-1.pdf").unlink()
    (FIRST / "extra.html").touch()
    forged = json.dumps(manifest(FIRST) | {"status": "corrected"})
    (FIRST / "manifest.json").write_text(forged, encoding="utf-8")
    ran = run("verify", "reports")
    assert ran.status == 1
    for fault in ("index.html has been changed", "pdf is missing", "extra.html has been added"):
        assert fault in ran.err
    assert "manifest.json has been changed" in ran.err


def test_verify_needs_a_store_that_yields_the_figures_but_no_rulebook(publish, run, tmp_path):
    publish()
    Path("dominorank.toml").unlink()
    shutil.copytree(FIRST, "copy")
    assert run("verify", "copy").status == 0
    shutil.rmtree("data")
    assert "no store" in run("verify", "copy").err
    stored(tmp_path, final("P2"))
    ran = run("verify", "copy")
    assert ran.status == 1
    assert "standings/main" in ran.err


def test_publishing_points_to_the_audits_warnings(publish):
    assert "The audit has" not in publish()
    correct(final(score=1800))
    assert "The audit has a warning" in publish()


def test_a_what_if_never_reaches_a_release(publish):
    correct(final(played_under="setting,value\neffectiveness_cap,0"))
    rules = f"{OWN_POINTS}[classification]\neffectiveness_cap = 5"
    Path("what-if.toml").write_text(rules, encoding="utf-8")
    assert "not applied: effectiveness_cap" in publish("--rules", "what-if.toml")
    assert json.loads(text(FIRST / "figures.json"))["standings/main"]["effectiveness"] == [80, -80]


def test_a_page_of_the_users_own_is_not_overwritten(run):
    Path("index.html").write_text("mine", encoding="utf-8")
    assert run("publish", "cup", "--out", ".").status == 1
    assert text(Path("index.html")) == "mine"


def test_an_unknown_championship_is_named_and_nothing_is_written(run):
    assert "'cop'" in run("publish", "cop").err
    assert not Path("reports").exists()
