import json
import subprocess
import sys

import pytest

from analytics import standings
from tests.importing.files import HEADER, ROUND_1, cup, write
from tests.intake.typing_up import workbook

LOG = "a,b,points_a,points_b\n007,Нина,310,250\n"


def test_a_loose_file_is_classified_to_the_goal_given(run):
    [first, _] = run("standings", write("log.csv", LOG), "--goal", 300, "--format", "csv").rows
    assert (first["entrant"], first["effectiveness"]) == ("007", "50")
    as_json = json.loads(run("standings", "log.csv", "--goal", 300, "--format", "json").out)
    assert as_json == standings("log.csv", goal=300).to_dicts()


def test_a_log_with_no_rounds_has_no_table_after_a_round(run):
    refused = run("standings", write("log.csv", LOG), "--goal", 300, "--round", 1)
    assert "no rounds" in refused.err


def test_what_is_missing_is_named_even_with_no_store(run):
    assert "nowhere.csv" in run("standings", "folder/nowhere.csv").err
    assert "no championship 'cup'" in run("standings", "cup/main").err
    run("import", cup("2025"))
    assert "Did you mean '2025/main'?" in run("standings", "2025/MIAN").err
    assert "CHAMPIONSHIP/EVENT" in run("standings", "worlds").err


def test_a_stored_event_says_when_it_is_unfinished_or_a_what_if(run):
    run("import", cup(rounds=9, results=HEADER + ROUND_1 + "main,2,1,1,3,2,4,,"))
    shown = run("standings", "cup/main")
    assert "Irene Muñoz" in shown.out
    assert "One table has no scores yet" in shown.err
    assert "what-if" not in shown.err
    rules = write("other.toml", '[classification]\neffectiveness = "difference"')
    assert "what-if" in run("standings", "cup/main", "--rules", rules).err


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("standings log.csv --revision 1", "only for the store"),
        ("standings cup/main --decimal comma", "only for files"),
        ("check cup --goal 300", "only for loose files"),
        ("history cup --changes 1", "takes no championship"),
        ("publish cup --lang xx", "xx"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, words, refusal):
    write("log.csv", LOG)
    run("import", cup())
    refused = run(*words.split())
    assert refused.status == 1
    assert refusal in refused.err


def test_a_closed_pipe_prints_no_traceback():
    program = "import sys; from analytics.cli.main import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "rules", "show"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert b"Error" not in child.stderr.read()


def test_a_list_of_players_beside_the_rounds_is_no_final_table(run):
    sheets = {"Jugadores": "Nombre,País\nP,VEN", "Ronda 1": "a,b,points_a,points_b\nP,Q,90,200"}
    ran = run("standings", workbook("copa.xlsx", sheets), "--format", "csv")
    assert [row["entrant"] for row in ran.rows] == ["Q", "P"]
    assert "sheet 'Jugadores': This looks like data, but is not read" in ran.err
