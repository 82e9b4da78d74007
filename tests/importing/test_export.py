"""An export imports to the very same facts."""

from pathlib import Path

import pytest

from analytics.errors import DominorankError
from analytics.facts.championship import ATHLETES, RESULTS
from analytics.importing.export import write_championship
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recorded, recording
from tests.building import championship, contents, match, store_with
from tests.intake.typing_up import assert_said, folder, problems, rows_of, whole, write

RULES = ClassificationRules(effectiveness="difference", criteria=("won", "points_for"))
AWKWARD = {
    "events": "event,modality,goal\ntotal,individual,\nlog,pairs,300\nteams,teams,",
    "athletes": """athlete,name,federation,birth_date
        007,=1+1,VEN,1990-02-01
        7,''=2,NA,
        -5,"O'Neil, ""Pepe""; hijo",ABH,
        NA,@Аслан _x0041_,Club Norte,""",
    "results": """event,round,table,a1,a2,b1,b2,points_a,points_b,penalty_a1,incident_a1
        total,1,1,007,7,-5,NA,215,90,20%,
        total,2,,007,,,,,,,bye
        total,3,1,007,NA,7,-5,,,,
        log,,,NA,7,007,-5,300,0,,
        log,,,007,-5,7,NA,,,,absent""",
    "places": "event,entrant,place,federation\nteams,Sur,1,Cuba\nteams,Norte,,",
    "cards": "event,round,athlete,card,by_accumulation\ntotal,,7,yellow,sí\ntotal,1,7,red,",
}


def test_awkward_text_logs_and_rules_survive_in_a_folder_and_a_workbook():
    facts = recording(whole(folder(**AWKWARD)).documents[0].facts, RULES)
    assert {"=1+1", "'=2"} < set(facts[ATHLETES]["name"])
    for out in (Path("out"), Path("new/out.xlsx")):
        write_championship(facts, out)
        again = whole(out).documents[0].facts
        assert contents(again) == contents(facts)
        assert recorded(again) == {"cup": RULES}
    assert "\n007,'=1+1,VEN" in Path("out/athletes.csv").read_text(encoding="utf-8")


def test_mistaken_rules_beside_an_export_are_refused_by_line():
    write("cup/played-under.toml", "[classification]\nefectiveness = 1")
    assert_said(problems(whole, folder()), ((2,), "Did you mean 'effectiveness'?"))


@pytest.mark.parametrize("out", ["mine", "mine/book.xlsx", "results.csv"])
def test_an_export_never_writes_over_anything(out):
    write("mine/book.xlsx", "precious")
    with pytest.raises(DominorankError, match=r"exists already|Name a folder"):
        write_championship(championship(), out)
    assert [file.read_bytes() for file in Path().rglob("*.*")] == [b"precious"]


def test_the_command_exports_any_revision_of_a_known_championship(run):
    for score in (90, 80):
        store_with(Path("s.duckdb"), championship(match(1, "A B", "C D", 200, score)))
    assert run("export", "cup", "--store", "s.duckdb", "--revision", 1).status == 0
    assert ("C", 90) in rows_of(whole(Path("cup-export")), RESULTS, "entrant", "points")
    assert "Did you mean 'cup'?" in run("export", "cups", "--store", "s.duckdb").err


def test_decimals_are_plain_and_columns_of_defaults_are_left_out():
    events = (
        "event,modality,goal,weight\ntotal,individual,200,0.5\nlog,pairs,200,1\nteams,teams,,10"
    )
    write_championship(whole(folder(**AWKWARD | {"events": events})).documents[0].facts, "out")
    assert Path("out/events.csv").read_text("utf-8-sig").splitlines() == [
        "event,modality,order,weight",
        *("total,individual,1,0.5", "log,pairs,2,1", "teams,teams,3,10"),
    ]
    assert "stand_in" not in Path("out/athletes.csv").read_text("utf-8-sig")
