"""A championship can start from a form, and take its results one sheet at a time."""

from datetime import date

import pytest

from analytics import Archive, DominorankError, InputError, import_files, start_championship
from tests.importing.files import ATHLETES, HEADER, ROUND_1, cup, write

SHEET = "table,a1,a2,b1,b2,points_a,points_b\n"
FIRST, SECOND = SHEET + "1,1,2,3,4,320,150", SHEET + "1,1,3,2,4,90,200"
DETAILS = {"championship": "cup", "name": "cup", "level": "world"}
DAYS = dict.fromkeys(("start", "end"), date(2025, 6, 1))
EVENTS = [{"event": "main", "modality": "individual", "rounds": 2, "goal": None}]


def table():
    return "".join(Archive().standings("cup", "main")["entrant"])


def test_a_form_and_its_sheets_make_the_same_facts_as_the_whole_championship():
    people = write("Lista de inscritos.csv", ATHLETES)
    import_files(start_championship("form", DETAILS | DAYS, EVENTS, athletes=people))
    import_files([write("round-1.csv", FIRST), write("round-2.csv", SECOND)], into="cup")
    assert (table(), Archive().history()["files"][-1].len()) == ("2413", 2)
    assert import_files(cup()).revision is None
    with pytest.raises(DominorankError, match="'cup' already"):
        start_championship("again", DETAILS | DAYS, EVENTS, athletes=people)


def test_a_forms_values_are_checked_like_a_files():
    events = [{"event": "main", "modality": "triples"}]
    form = start_championship("form", DETAILS | DAYS, events, athletes=write("a.csv", ATHLETES))
    with pytest.raises(InputError, match="triples"):
        import_files(form)


def test_a_new_round_needs_no_reason_but_another_score_does(run):
    import_files(cup(results=HEADER + ROUND_1))
    where = ("--into", "cup/main", "--round", 2)
    assert "extended" in run("check", write("sheet.csv", SECOND), *where).out
    preview = import_files("sheet.csv", into="cup", round=2, check_only=True)
    assert preview.places(every=True).filter(entrant="4").row(0)[-2:] == (3, 2)
    assert "revision 2" in run("import", "sheet.csv", *where).err
    assert "Nothing to store" in run("import", "sheet.csv", *where).err
    refused = run("import", write("sheet.csv", SECOND.replace("90,200", "200,90")), *where).err
    assert "points 90 -> 200 (sheet.csv, line 2)" in refused
    assert "--reason" in refused
    assert table() == "2413"


def test_a_score_sheet_says_where_it_belongs(run):
    import_files([cup(results=HEADER + ROUND_1), cup("other", end="2025-07-01")])
    sheet = write("sheet.csv", f"championship,{HEADER}cup,main,2,1,1,3,2,4,90,200")
    assert "of 'cup', not of 'other'" in run("import", sheet, "--into", "other").err
    assert run("import", sheet).status == 0
    assert table() == "2413"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--into", "cop/main"), "no championship 'cop'"),
        (("--into", "cup/pairs"), "no event 'cup/pairs'"),
        (("--round", 2), "--into"),
        (("--into", "cup", "--round", 2), "sheet.csv, line 2"),
    ],
)
def test_a_sheet_that_does_not_fit_stores_nothing(run, words, said):
    import_files(cup(results=HEADER + ROUND_1))
    refused = run("import", write("sheet.csv", SECOND.replace(",3,", ",9,")), *words)
    assert (said in refused.err, Archive().revision) == (True, 1)
