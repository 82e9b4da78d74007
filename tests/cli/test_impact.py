import re
from typing import get_args

import pytest

from analytics import Archive
from analytics.analysis.impact.replay import TableName, named_table
from tests.analysis.impact.histories import DIFFERENCE, close_event, proposal, replay, seasons
from tests.building import store_with
from tests.challenge.building import stored, week_facts

RULES = "[ranking]\nplace_points = [100, 60, 40, 20]\nparticipation_bonus = 10\nwindow_months = 0"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    youth = close_event(end="2020-01-01", event={"category": "u18"})
    return store_with(tmp_path_factory.mktemp("impact") / "store.duckdb", *seasons(), youth)


@pytest.fixture
def impact(run, store):
    proposal(RULES, "rules.toml")
    common = ("--store", store, "--rules", "rules.toml", "--format", "csv")
    return lambda *words: run("impact", *words, *common)


def test_the_table_has_empty_cells_for_an_athlete_missing_from_one_list(impact):
    ran = impact(proposal("[ranking]\nwindow_months = 6"))
    lines = ran.out.splitlines()
    assert lines[0].startswith("athlete,place_before,place_after,points_before,points_after,")
    assert lines[1].startswith("F,4,1,60,60,")
    assert lines[5].startswith("A,1,,110,,")
    assert "would go to Athlete F instead of Athlete A" in ran.err


def test_the_options_of_ranking_choose_the_list(impact):
    assert [row["athlete"] for row in impact("no-bonus", "--as-of", "2023-06-01").rows] == [*"ABDC"]
    narrowed = ("--category", "u18", "--modality", "individual", "--gender", "female")
    ran = impact("no-bonus", *narrowed, "--lang", "es")
    assert ran.rows == []
    assert re.search("Nota: .*8 atletas", ran.err)


def test_several_proposals_stand_side_by_side_even_with_one_file_name(impact):
    files = [proposal(f"[ranking]\nparticipation_bonus = {n}", f"{n}/bonus.toml") for n in (0, 20)]
    first = impact(*files).rows[0]
    assert (first["athlete"], first["place_after_bonus"], first["place_after_bonus-2"]) == (*"A12",)
    overview = named_table(replay(*seasons()).studies(files), "overview")
    leaders = overview.select("proposal", "leader").rows()
    assert leaders == [("bonus", "Athlete A"), ("bonus-2", "Athlete C")]


def test_every_table_can_be_shown():
    studies = replay(close_event()).studies([proposal(DIFFERENCE)])
    empty = [name for name in get_args(TableName) if named_table(studies, name).is_empty()]
    assert empty == ["pairings"]


def test_the_library_gives_the_same_table(store):
    archive = Archive(store, rules=proposal(RULES, "rules.toml"))
    first = archive.impact(proposal(DIFFERENCE), category="u18").row(0)
    assert first[:5] == ("E", 3, 1, 50, 110)


def test_a_sweep_needs_no_proposal(impact):
    ran = impact("--sweep", "ranking.participation_bonus=0:20:10", "--lang", "es")
    assert [row["leader_changes"] for row in ran.rows] == ["false", "false", "true"]
    assert "Pasa a Athlete C entre 10 y 20." in ran.err


def test_a_proposal_that_extends_dcs_is_replayed_on_the_seasons_leaderboard(run, tmp_path):
    store = stored(tmp_path / "series.duckdb", week_facts("A:200 B:150 C:100 D:50"))
    text = 'extends = "dcs"\n[ranking]\nplace_points = [1, 9]\n[challenge]\ngoal = 150'
    ran = run("impact", proposal(text), "--store", store, "--format", "csv")
    first = ran.rows[0]
    assert (first["athlete"], first["place_before"], first["place_after"]) == ("B", "2", "1")
    assert "cannot be replayed" in ran.err
    assert "First place would go to" in ran.err
    assert "No week's result would change" not in ran.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "Name a proposal"),
        (("best-fuor",), "Did you mean 'best-four'"),
        (("missing.toml",), "missing.toml: The rulebook cannot be read"),
        (("motion.toml",), "motion.toml, line 2: 'best_result' is not a setting"),
        (("no-bonus", "--show", "events", "--out", "report"), "--show prints one table"),
        (("no-bonus", "best-four", "--sweep", "ranking.per_win=1,2"), "one proposal at most"),
        (("no-bonus", "--challenge", "--gender", "female"), "one leaderboard a season"),
        (("no-bonus", "--as-of", "June"), "not a date"),
    ],
)
def test_bad_input_is_refused_plainly(impact, words, message):
    proposal("[ranking]\nbest_result = 4")
    ran = impact(*words)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err
