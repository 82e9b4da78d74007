import csv
import io
import json

import pytest

from tests.building import championship, match, store_with

PLAYED = match(1, "1 2", "3 4", 200, 100)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    def cup(id, end, people, **more):
        places = [{"entrant": one, "place": place} for place, one in enumerate(people, 1)]
        return championship(id=id, end=end, level="regional", places=places, **more)

    return store_with(
        tmp_path_factory.mktemp("committee") / "store.duckdb",
        cup("clean", "2024-03-01", "56"),
        cup("warned", "2024-06-01", "78", cards="athlete,card\n7,black"),
        cup(
            "suspending",
            "2024-07-01",
            "9",
            cards="athlete,card\n9,black",
            suspensions="athlete,start,end\n9,2024-07-02,2026-07-01",
        ),
        championship(PLAYED, id="blocked", level="regional", cards="round,athlete,card\n1,3,red"),
    )


def test_a_clean_championship_prints_no_finding_and_exits_0(run, store):
    ran = run("audit", "clean", "--store", store)
    assert (ran.status, ran.out) == (0, "")
    assert "found nothing" in ran.err
    assert "ended on 16 March 2024" in ran.err


def test_a_warning_does_not_block(run, store):
    [finding] = json.loads(run("audit", "warned", "--store", store, "--format", "json").out)
    assert (finding["severity"], finding["code"]) == ("warning", "suspension_missing")
    assert run("audit", "warned", "--store", store).status == 0


def test_a_blocking_finding_exits_3_with_its_article_rows_and_cure(run, store):
    ran = run("audit", "blocked", "--store", store, "--lang", "es")
    assert ran.status == 3
    assert ran.out.startswith("BLOQUEANTE · Art. 66 · main, ronda 1 [red_card_without_forfeit]")
    assert "cards.csv, línea 2; results.csv, línea 4" in ran.out
    assert "Para resolverlo: Ponga la incidencia roja" in ran.out


def test_csv_has_a_row_a_finding_and_the_same_exit_status(run, store):
    ran = run("audit", "blocked", "--store", store, "--format", "csv")
    [finding] = csv.DictReader(io.StringIO(ran.out))
    assert (ran.status, finding["file"], finding["lines"]) == (3, "cards.csv", "2")


def test_bad_input_is_not_mistaken_for_a_blocked_championship(run, store):
    unknown = run("audit", "blocket", "--store", store)
    assert unknown.status == 1
    assert "Did you mean 'blocked'?" in unknown.err
    assert run("audit").status == 2
    assert run("sanctions", "--as-of", "June", "--store", store).status == 1


def test_sanctions_default_to_the_last_championships_end_and_hold_no_name(run, store):
    ran = run("sanctions", "--store", store, "--format", "csv")
    assert [(row["athlete"], row["count"], row["status"]) for row in ran.rows] == [
        ("3", "2", "red")
    ]
    assert "Athlete 9 is suspended from 2024-07-02 to 2026-07-01" in ran.err
    assert "Athlete" not in ran.out
