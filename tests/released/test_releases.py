import zipfile
from pathlib import Path

import pytest

from analytics import Archive
from tests.publish.publishing import contents, manifest


@pytest.fixture(autouse=True)
def federation(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("federation.zip")) as made:
        made.extractall(tmp_path)


def test_the_store_opens_whole():
    archive = Archive()
    assert archive.championships()["championship"].to_list() == ["first", "second", "third"]
    # Ana: 100 + 5, then half of 100 and of 60, each with 5, then half of 100 + 5.
    assert archive.ranking().select("name", "points").row(0) == ("Ana Ruiz", 250)


def test_a_release_that_no_correction_touches_verifies_without_remark(run):
    ran = run("verify", "reports/releases/1")
    assert ran.status == 0, ran.err
    assert "correct" not in ran.out + ran.err


def test_a_release_that_corrected_rules_would_change_is_intact_and_names_them(run):
    ran = run("verify", "reports/releases/2")
    assert ran.status == 0, ran.err
    for words in ("files are intact", "but its byes", "below the published top", "gender"):
        assert words in ran.out + ran.err


@pytest.mark.slow
def test_the_same_figures_under_newer_software_are_no_correction(run):
    before = contents(Path("reports/releases"))
    assert run("publish", "first", "--date", "2026-07-02").status == 0
    again = manifest(Path("reports/releases/3"))
    assert (again["status"], again["replaces"]) == ("final", None)
    assert before.items() <= contents(Path("reports/releases")).items()


@pytest.mark.slow
def test_a_rulebook_that_rewrites_a_published_ranking_brings_the_advice_of_an_edition(run):
    Path("dominorank.toml").write_text("[ranking]\nplace_points = [9, 8]\n", encoding="utf-8")
    ran = run("publish", "first", "--date", "2026-07-02")
    assert "[[ranking.editions]] with from = 2024-06-03" in ran.err
    assert manifest(Path("reports/releases/3"))["status"] == "corrected"
