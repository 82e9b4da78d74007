import csv
from datetime import datetime
from pathlib import Path

import pytest

from analytics.intake.challenge.documents import read_challenge
from analytics.rulebook.loading import built_in
from tests.building import contents
from tests.challenge.building import GOING_OUT, LOCK, SEAT_1_LOWEST, plays, stored, week_facts

FIRST = "A:200 B:150 C:100 D:50 | E:20 F:205 G:90 H:95"
CSV = ("--format", "csv")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
    return name


def log(*hands, game="1"):
    plays(*hands, game=game).drop("week", "file", "line").write_csv("plays.csv")
    return "plays.csv"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("challenge") / "store.duckdb"
    won = week_facts(FIRST, "A:100 B:200 F:50 H:150", about={"elite_six": True})
    wrong = week_facts(FIRST, "A:100 C:200 F:50 H:150", id="w2", date="2025-01-18")
    return "--store", stored(path, won, wrong)


def test_replay_prints_a_row_a_play_in_order_of_move_whatever_the_passes(run):
    text = "game,hand,move,seat,tile,arm / 007,1,12,2,6-4,W / 007,1,9,1,6-6,lead / 007,1,15,1,6|1,E"
    ran = run("challenge", "replay", write("plays.csv", text), *CSV)
    assert [line.split(",")[:5] for line in ran.out.splitlines()] == [
        ["game", "hand", "move", "ends_total", "scored"],
        ["007", "1", "9", "12", "0"],
        ["007", "1", "12", "16", "0"],
        ["007", "1", "15", "5", "0"],
    ]


def test_replay_names_the_line_of_every_problem_in_one_run_and_prints_no_table(run):
    rows = [
        *("a,1,1,1,5-5,lead", "b,1,1,1,6-6,lead", "b,1,2,2,5-4,W", "b,1,3,3,6-1,E"),
        *(
            "b,1,4,4,1-6,E",
            "c,1,1,9,6-6,lead",
            "c,1,2,2,04-Jun,W",
            "c,1,x,3,6-2,E",
            "c,1,4,4,2-1,E",
        ),
    ]
    write("plays.csv", " / ".join(["game,hand,move,seat,tile,arm", *rows]))
    ran = run("challenge", "replay", "plays.csv")
    assert (ran.status, ran.out) == (1, "")
    assert [line.split(":")[0].removeprefix("plays.csv, ") for line in ran.err.splitlines()] == [
        *("line 2", "line 4", "line 5, line 6", "line 7", "line 8", "line 9"),
    ]


def test_replay_scores_a_lock_only_with_the_tiles_left(run):
    held = [f"1,1,{seat},{tiles}" for seat, tiles in enumerate(SEAT_1_LOWEST, 1)]
    write("left.csv", " / ".join(["game,hand,seat,tiles", *held]))
    command = ("challenge", "replay", log(LOCK), "--show", "hands", *CSV)
    without = run(*command)
    assert without.rows[0]["award"] == "" and "line 11" in without.err
    assert run(*command, "--tiles-left", "left.csv").rows[0]["award"] == "85"


def test_replay_says_where_the_record_differs_from_the_log(run):
    write("recorded.csv", "game,seat,name,score / 1,1,Ana,135 / 1,2,Bea,0")
    ran = run("challenge", "replay", log(GOING_OUT), "--results", "recorded.csv")
    assert "seat 1: 135 is recorded, but the log gives 140" in ran.err
    assert "seat 2" not in ran.err and "Warning" not in ran.err and "0 of 1" in ran.err


def test_replay_says_how_to_name_a_game_that_has_no_record(run, store):
    ran = run("challenge", "replay", log(GOING_OUT), "--week", "w1", *store)
    assert "game '1'" in ran.err and "R2T1" in ran.err and "0 of 0" not in ran.err


def test_replay_compares_with_a_stored_week(run, store):
    command = ("challenge", "replay", log(GOING_OUT, game="R2T1"), "--show", "totals")
    first = run(*command, "--week", "w1", *store, *CSV).rows[0]
    assert (first["member"], first["recorded"], first["difference"]) == ("A", "100", "-40")


@pytest.mark.parametrize(
    ("words", "column", "first"),
    [
        (["weeks"], "winner", "B"),
        (["bracket", "w1"], "outcome", "advanced"),
        (["places"], "member", "C"),
        (["leaderboard"], "points", "197.5"),
        (["leaderboard", "--show", "weeks"], "points", "155"),
        (["players"], "member", "B"),
        (["badges"], "holder", "B"),
    ],
)
def test_each_table_command_prints_its_table(run, store, words, column, first):
    assert run("challenge", *words, *store, *CSV).rows[0][column] == first


def test_the_audit_exits_with_3_on_a_breach_and_speaks_spanish(run, store):
    assert run("challenge", "audit", "w1", *store).status == 0
    ran = run("challenge", "audit", "--lang", "es", *store)
    assert ran.status == 3 and "C figura en la ronda 2, pero no superó la ronda 1" in ran.out


def test_places_that_the_audit_doubts_come_with_a_notice(run, store):
    assert "2 open findings" in run("challenge", "places", "w2", *store).err


def start_week(signups="ABCDEF"):
    write("w/week.csv", "week,date / w,2025-01-11")
    write("w/signups.csv", " / ".join(["member", *signups]))
    write("w/members.csv", " / ".join(["member,name", *(f"{m},Player {m}" for m in signups)]))


def score(name, *scores):
    rows = list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))
    for row, points in zip(rows, scores, strict=False):
        row["score"] = points
    write(
        name, " / ".join(",".join(map(str, cells)) for cells in [rows[0], *map(dict.values, rows)])
    )


def test_a_week_is_seated_scored_and_imported_round_by_round_with_no_reason_needed(run):
    start_week()
    for round, scores in enumerate([(50, 100, 150, 200), (100, 200, 50, 150)], 1):
        sheet = f"w/results-round-{round}.csv"
        assert run("import", "w").status == 0
        assert run("challenge", "seat", "--out", sheet).status == 0
        score(sheet, *scores)
    imported = run("import", "w")
    assert (imported.status, "Warning" in imported.err) == (0, False)
    places = [(row["place"], row["member"]) for row in run("challenge", "places", *CSV).rows]
    assert places == list(zip("123455", "BFAECD", strict=True))
    assert "is finished" in run("challenge", "seat").err


def test_an_unsettled_tie_is_refused_by_import_and_found_by_the_audit_of_the_files(run):
    start_week("ABCD")
    write("w/results.csv", "round,table,member,score / 1,1,A,200 / 1,1,B,90 / 1,1,C,90 / 1,1,D,50")
    refused = run("import", "w")
    assert refused.status == 1 and "line 3, line 4" in refused.err
    assert not Path("data").exists()
    audited = run("challenge", "audit", "--files", "w")
    assert audited.status == 3 and "unsettled_tie" in audited.out


@pytest.mark.parametrize("out", ["again", "again.xlsx"])
def test_an_exported_week_imports_to_the_same_facts_and_settings(run, out):
    signups = [{"member": m, "signed_up": datetime(2025, 1, 10, 12)} for m in ("007", "=B")]
    week = week_facts("007:140 =B:0", signups=signups, log=plays(GOING_OUT, game="R1T1"), goal=140)
    stored(Path("first.duckdb"), week)
    assert run("challenge", "export", "--out", out, "--store", "first.duckdb").status == 0
    [again] = read_challenge([Path(out)], rulebook=built_in("dcs")).documents
    assert contents(again.facts) == contents(week)
