"""Numbering, status, corrections and `verify`. One fixed page stands in for the notebooks."""

import csv
import json
import shutil
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import polars as pl
import pytest

from analytics import DominorankError, publish_release, verify, withhold_athlete
from analytics.facts.document import Document
from analytics.publish import staging
from analytics.store.store import Store
from tests.publish.publishing import (
    OWN_POINTS,
    contents,
    final,
    manifest,
    stored,
    without_notebooks,
    write_notebook,
)

FIRST, SECOND, THIRD = (Path("reports", "releases", number) for number in "123")


@pytest.fixture(autouse=True)
def passed(tmp_path, monkeypatch):
    """The parameters that the notebooks were last given."""
    seen = without_notebooks(monkeypatch)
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
    notice = text(Path("reports", "en", "releases", "1.html"))
    assert 'href="../../releases/2/index.html">It has been replaced.' in notice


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


def test_a_page_in_the_place_of_a_language_is_not_overwritten(run):
    Path("reports", "en").mkdir(parents=True)
    Path("reports", "en", "index.html").write_text("mine", encoding="utf-8")
    assert "did not write this" in run("publish", "cup").err
    assert text(Path("reports", "en", "index.html")) == "mine"
    assert not FIRST.exists()


@pytest.mark.parametrize("words", [(), ("cup", "--ranking", "2025-12-31")])
def test_a_release_is_of_a_championship_or_of_a_date(run, words):
    assert "one of the two" in run("publish", *words).err


def test_a_ranking_is_released_for_any_date_and_measured_from_the_last_list(publish, passed, run):
    publish()
    made = publish_release(ranking="2025-12-31", day="2026-01-02")
    assert (made.number, made.status, made.is_new) == (2, "final", True)
    assert (passed["championship"], passed["as_of"]) == (None, "2025-12-31")
    assert set(passed["previous"]["as_of"]) == {"2025-06-01"}
    # The winners have 100 and the bonus of 10, and the others 60 and the bonus.
    assert json.loads(text(SECOND / "figures.json"))["ranking/open"]["points"] == [110, 110, 70, 70]
    assert (SECOND / "ranking-2025-12-31-en-2.pdf").exists()
    assert not publish_release(ranking="2025-12-31", day="2026-01-03").is_new
    assert run("verify", "reports").status == 0


@pytest.mark.parametrize(
    ("as_of", "day", "hold"),
    [("2025-06-10", "2025-06-16", "appeal_period"), ("2025-12-31", "2025-12-30", "future_date")],
)
def test_a_ranking_is_provisional_while_it_can_still_change(as_of, day, hold):
    assert publish_release(ranking=as_of, day=day).status == "provisional"
    assert manifest(FIRST)["holds"] == [hold]


@pytest.mark.parametrize(
    ("as_of", "message"), [("2025-05-31", "Nobody is ranked"), ("31/12", "is not a date")]
)
def test_a_date_with_no_ranking_is_refused(run, as_of, message):
    assert message in run("publish", "--ranking", as_of).err
    assert not Path("reports").exists()


def test_a_ranking_notebook_that_knows_no_date_is_set_aside():
    write_notebook(Path("notebooks", "ranking.ipynb"), ("parameters", "championship = None"))
    [warning] = publish_release(ranking="2025-12-31").warnings
    assert "has no parameter `as_of`" in warning


@pytest.mark.parametrize(
    ("years", "missing"),
    [
        ((2021, 2022, 2025), "cup-2023, cup-2024 is not"),
        ((2019, 2021, 2025), "cup-2023 is not"),
        ((2021, 2023, 2025), None),
        ((2024, 2025), None),
    ],
)
def test_a_gap_in_a_series_is_mentioned(tmp_path, years, missing):
    stored(tmp_path, *(final(id=f"cup-{year}", end=f"{year}-03-01") for year in years))
    gaps = [one for one in publish_release("cup").warnings if "gap" in one]
    assert [missing in gap for gap in gaps] == ([True] if missing else [])


def test_progress_reaches_a_callback_and_a_second_publisher_is_refused_before_it_builds():
    steps, second = [], []

    def progress(doing, done, parts):
        steps.append(doing)
        if len(steps) == 1:
            with pytest.raises(DominorankError, match="Another `publish`"):
                publish_release("cup", progress=lambda *told: second.append(told))

    assert publish_release("cup", progress=progress).number == 1
    assert {"Calculating and auditing", "Updating the site (en)"} <= set(steps)
    assert second == []


def test_the_draft_of_a_killed_publisher_is_removed_by_the_next(publish, run):
    publish()
    left = Path("reports", ".dominorank-draft-0a1b2c3d", "release")
    left.mkdir(parents=True)
    assert "unfinished draft" in run("verify", "reports").err
    publish()
    assert not left.parent.exists()


@pytest.mark.parametrize("turn", range(1, 7))
def test_an_interruption_at_any_move_leaves_the_earlier_site_whole(publish, monkeypatch, turn):
    publish()
    before, moves, move = contents(Path("reports")), count(1), staging.move
    correct(final("P2"))

    def interrupted(source, target):
        if next(moves) == turn:
            raise KeyboardInterrupt
        move(source, target)

    monkeypatch.setattr(staging, "move", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish_release("cup")
    assert contents(Path("reports")) == before


@pytest.mark.parametrize(
    ("file", "content", "fault"),
    [
        ("index.html", "forged", "index.html has been changed"),
        ("en/index.html", None, "index.html is missing"),
        ("en/extra.html", "", "extra.html has been added"),
        ("site.json", "{}", "site.json is missing or has been changed"),
        ("site.json", None, "site.json is missing or has been changed"),
    ],
)
def test_verify_covers_the_site_and_publishing_mends_it(publish, run, file, content, fault):
    publish()
    damaged = Path("reports", file)
    damaged.unlink() if content is None else damaged.write_text(content, encoding="utf-8")
    release, site = verify("reports")
    assert not release.faults
    assert [fault in one for one in site.faults] == [True]
    assert "no new release" in publish()
    assert run("verify", "reports").status == 0


def test_verify_misses_a_removed_release_but_not_a_file_managers_litter(publish, run):
    publish()
    publish("--lang", "es")
    for litter in (FIRST / "._index.html", "reports/en/._index.html", "reports/CNAME"):
        Path(litter).touch()
    assert run("verify", "reports").status == 0
    shutil.rmtree(FIRST)
    assert f"{FIRST} is missing" in run("verify", "reports").err


def test_verify_names_whatever_lies_among_the_releases_but_is_none(publish):
    publish()
    shutil.copytree(FIRST, FIRST.with_name("2"))
    for added in ("index.html", ".DS_Store"):
        FIRST.with_name(added).touch()
    expected = [f"{FIRST.with_name(name)} has been added." for name in ("2", "index.html")]
    assert list(verify("reports")[-1].faults) == expected


def test_a_sitemap_is_written_only_while_an_address_is_set(publish):
    address = '[branding]\naddress = "https://example.org/a&b"'
    Path("online.toml").write_text(OWN_POINTS + address, encoding="utf-8")
    publish("--rules", "online.toml")
    listed = [one.text for one in ElementTree.parse("reports/sitemap.xml").iterfind(".//{*}loc")]
    assert "https://example.org/a&b/en/index.html" in listed
    publish()
    assert not Path("reports", "sitemap.xml").exists()


def test_withholding_makes_a_new_release_but_no_correction_and_can_be_undone(publish, run):
    publish()
    withhold_athlete("A")
    publish("--revision", "1")
    assert (manifest(SECOND)["status"], manifest(SECOND)["replaces"]) == ("final", None)
    figures = json.loads(text(SECOND / "figures.json"))["ranking/open"]
    assert sorted(zip(figures["place"], figures["name"], strict=True))[:2] == [
        (1, "Beto Paz"),
        (1, "Name withheld"),
    ]
    assert "A" not in figures["athlete"]
    withhold_athlete("A", undo=True)
    publish()
    assert "Ana Ruiz" in text(THIRD / "figures.json")
    assert run("verify", "reports").status == 0


def test_a_correction_never_names_an_athlete_who_was_withheld_meanwhile(publish):
    publish()
    withhold_athlete("A")
    correct(final("P2"), "Ruiz had not won.")
    assert "is not published" in publish()
    assert [name for name, held in contents(SECOND).items() if b"Ruiz" in held] == []
    moved = pl.read_csv(SECOND / "data" / "moved-ranking-open.csv").filter(name="Name withheld")
    assert moved.select("place_before", "place_after").rows() == [(1, 3)]
