import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from analytics import Archive, ReasonNeededError, StoreChangedError, import_files, revert
from analytics.shipped import shipped
from analytics.store.store import Store
from tests.importing.files import ATHLETES, HEADER, POINTS, ROUND_1, ROUND_2, cup, write

MISTYPED = HEADER + ROUND_1 + "main,2,1,1,3,2,4,200,90\n"
SEATED = HEADER + ROUND_1 + "main,2,1,1,3,2,4,,\n"
DIFFERENCE = '[classification]\neffectiveness = "difference"'


def table(**pinned):
    return "".join(Archive(**pinned).standings("cup", "main")["entrant"])


def test_importing_the_same_facts_again_stores_nothing(run):
    assert "revision 1" in run("import", cup()).err
    again = run("import", cup(results=HEADER + ROUND_2 + "\n" + ROUND_1))
    assert (again.status, Archive().revision) == (0, 1)
    assert "unchanged" in again.err


def test_one_bad_championship_keeps_the_good_ones_out_and_makes_no_store(run):
    refused = run("import", cup("good"), cup("bad", results=HEADER + "main,1,1,1,2,3,4,90,90"))
    assert refused.status == 1
    assert "results.csv, line 2" in refused.err
    assert not Path("data").exists()


def status(path):
    return import_files(path, check_only=True).documents[0].status


@pytest.mark.parametrize("rounds", [2, ""])
def test_more_play_needs_no_reason(rounds):
    import_files(cup(rounds=rounds, results=HEADER + ROUND_1))
    assert status(cup(rounds=rounds)) == "extended"
    import_files(cup(rounds=rounds, results=SEATED))
    assert import_files(cup(rounds=rounds)).revision == 3
    assert table() == "2413"


def test_anything_else_is_a_correction():
    import_files(cup())
    changes = [
        {"results": MISTYPED},
        {"results": HEADER + ROUND_1},
        {"rounds": 3},
        {"athletes": ATHLETES.replace("CUW", "ARU")},
        {"cards": "event,round,athlete,card\nmain,2,2,black"},  # last, as its file stays
    ]
    assert [status(cup(**changed)) for changed in changes] == ["corrected"] * len(changes)


def test_a_correction_needs_a_reason_that_is_not_blank(run):
    import_files(cup())
    refused = run("import", cup(results=MISTYPED), "--reason", " ")
    assert (refused.status, Archive().revision) == (1, 1)
    assert "--reason" in refused.err
    import_files("cup", reason="Checked the sheet")
    assert Archive().history()["reason"].to_list() == [None, "Checked the sheet"]
    assert ".csv and 3 more" in run("history").out


def test_an_incident_added_to_a_scored_table_is_a_correction_even_during_play():
    import_files(cup(rounds=9))
    with_red = HEADER.replace("\n", ",incident_a1\n") + ROUND_1.replace("\n", ",red\n")
    assert status(cup(rounds=9, results=with_red + ROUND_2[:-1] + ",")) == "corrected"


def test_a_correction_shows_its_rows_places_and_points():
    import_files(cup())
    points = write("points.toml", POINTS)
    change = import_files(cup(results=MISTYPED), rules=points, check_only=True)
    rows = {row.key["entrant"]: row.cells for row in change.documents[0].rows}
    assert rows["1"] == {"points": (90, 200)}
    assert len(rows) == 4
    places = change.places().select("entrant", "place_before", "place_after")
    assert places.rows() == [("1", 3, 1), ("3", 4, 2), ("2", 1, 3), ("4", 2, 4)]
    champion = change.ranking().row(0, named=True)
    assert (champion["points_before"], champion["points_after"]) == (50, 110)


def test_a_championship_keeps_its_rules_until_a_correction_changes_them(run):
    run("import", cup(), "--rules", write("then.toml", DIFFERENCE))
    assert "unchanged" in run("import", "cup").err
    assert "unchanged" in run("import", "cup", "--rules", write("points.toml", POINTS)).err
    assert table() == "2143"
    assert "--reason" in run("import", "cup", "--rules", "idf").err
    import_files("cup", rules="idf", reason="It was played under Art. 64")
    assert (table(), table(revision=1)) == ("2413", "2143")


def test_history_gives_each_source_files_hash(run):
    run("import", cup())
    [revision] = json.loads(run("history", "cup", "--format", "json").out)
    hashes = {Path(f).name: h for f, h in zip(revision["files"], revision["sha256"], strict=True)}
    assert hashes["results.csv"] == hashlib.sha256(Path("cup/results.csv").read_bytes()).hexdigest()


def test_a_revert_adds_a_revision_and_keeps_the_one_that_it_undoes(run):
    run("import", cup())
    import_files(cup(results=MISTYPED), reason="A mistake")
    assert "--reason" in run("revert", 2).err
    assert run("revert", 2, "--reason", "The first was right").status == 0
    assert [table(revision=n) for n in (1, 2, 3)] == ["2413", "1324", "2413"]
    assert "points 90 -> 200" in run("history", "--changes", 2).out


def test_a_revert_and_the_revisions_in_its_way_are_worded_in_spanish(run):
    import_files(cup())
    import_files(cup(results=MISTYPED), reason="A mistake")
    revert(2, reason="x")
    assert "reversión 2" in run("history", "--lang", "es").out
    assert "revert 2" in run("history", "--lang", "es", "--format", "csv").out
    import_files(cup(results=HEADER + ROUND_1), reason="x")
    assert "las revisiones 2, 3, 4" in run("revert", 1, "--reason", "x", "--lang", "es").err


def test_a_revert_never_takes_later_work_with_it(run):
    import_files(cup(results=HEADER + ROUND_1))
    import_files(cup())
    assert "changed again in revision 2" in run("revert", 1, "--reason", "x").err
    assert [revert(n, reason="x").revision for n in (2, 1)] == [3, 4]
    assert Archive().championships().is_empty()
    assert status("cup") == "new"


def test_a_withdrawn_championship_earns_nothing_and_can_come_back(run):
    run("import", cup(), cup("other"))
    run("withdraw", "other", "--reason", "Not endorsed")
    assert set(Archive().ranking()["events"]) == {1}
    assert "no championship 'other'" in run("standings", "other/main").err
    assert "other was withdrawn in revision 2" in run("import", "cup", "other").err
    revert(2, reason="Endorsed after all")
    assert set(Archive().ranking()["events"]) == {2}


def test_withdrawing_a_challenge_week_shows_the_series_places_that_go(run):
    week = shipped("data") / "challenge" / "dcs-2025-01"
    import_files(week)
    assert "dominorank challenge weeks" in run("list").err
    refused = run("withdraw", week.name).err
    assert "Changed challenge places" in refused
    assert "Changed leaderboard points" in refused
    assert "ranking points" not in refused


def test_check_shows_a_correction_and_stores_nothing(run):
    run("import", cup())
    checked = run(
        "check", cup(results=MISTYPED), write("loose.csv", "a,b,points_a,points_b\nP,Q,9,0")
    )
    assert (checked.status, Archive().revision) == (0, 1)
    assert "points 90 -> 200" in checked.out
    assert "pairs, 2 entrants" in checked.out


def test_a_published_table_that_disagrees_with_the_results_is_reported(run):
    places = "event,entrant,place\nmain,2,1\nmain,1,2\nmain,4,3\nmain,3,4"
    imported = run("import", cup(places=places))
    assert imported.status == 0
    assert "places.csv, line 3" in imported.err


def test_an_import_is_planned_anew_when_a_rival_commits_first(monkeypatch):
    commit = Store.commit

    def rival_first(store, *arguments, **keywords):
        monkeypatch.setattr(Store, "commit", commit)
        import_files(cup("rival"))
        return commit(store, *arguments, **keywords)

    monkeypatch.setattr(Store, "commit", rival_first)
    assert import_files(cup()).revision == 2
    assert Archive().championships().height == 2


def test_a_preview_is_committed_as_it_was_shown_and_only_once():
    import_files(cup())
    preview = import_files(cup(results=MISTYPED), check_only=True)
    assert ("changed", "points 90 -> 200") in preview.rows().select("action", "values").rows()
    cup(results=HEADER)  # The files may change meanwhile.
    with pytest.raises(ReasonNeededError):
        preview.commit()
    assert (preview.commit("Checked the sheet").revision, table()) == (2, "1324")
    with pytest.raises(StoreChangedError):
        preview.commit("A double click")


def test_a_preview_is_refused_once_the_store_has_changed():
    import_files(cup())
    undoing = revert(1, reason="A mistake", check_only=True)
    import_files(cup("other"))
    with pytest.raises(StoreChangedError, match="Check it again"):
        undoing.commit()
    assert Archive().revision == 2


@pytest.mark.slow
def test_two_processes_importing_into_a_new_store_both_get_in():
    program = "import sys, analytics; analytics.import_files(sys.argv[1])"
    rivals = [subprocess.Popen([sys.executable, "-c", program, cup(id)]) for id in ("a", "b")]
    assert [rival.wait() for rival in rivals] == [0, 0]
    assert sorted(Archive().history()["document"]) == ["a", "b"]


@pytest.mark.parametrize(
    "command",
    [
        ("list",),
        ("history",),
        ("ranking",),
        ("standings", "cup/main"),
        ("federations", "cup"),
        ("sanctions",),
        ("audit", "cup"),
        ("pair", "cup/main"),
        ("check", "cup"),
        ("export", "cup"),
        ("backup", "copy.duckdb"),
        ("athletes", "duplicates"),
        ("withdraw", "cup", "--reason", "x"),
    ],
)
def test_only_an_import_creates_a_store(run, command):
    cup()
    assert "No such command" not in run(*command).err
    assert not list(Path().rglob("*.duckdb"))
