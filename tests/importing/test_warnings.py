import pytest

from analytics import import_files
from tests.importing.files import ATHLETES, HEADER, ROUND_1, cup, write

ABOUT = "championship,name,level,start,end\n{},{},{},2025-06-01,2025-06-01\n"


def faults(path):
    return [warning.fault for warning in import_files(path).warnings]


def test_a_championship_under_a_second_id_is_doubted_by_its_results_or_its_name():
    assert faults(cup()) == []
    assert faults(cup("copy")) == ["This looks like 'cup' under another id, and both earn points."]
    renamed = cup("new", championship=ABOUT.format("new", "CUP", "world"), results=HEADER + ROUND_1)
    assert faults(renamed) == ["This looks like 'cup' under another id, and both earn points."]


def test_another_day_or_another_name_and_results_make_another_championship():
    import_files(cup())
    assert faults(cup("later", end="2025-07-01")) == []
    assert faults(cup("beside", results=HEADER + ROUND_1)) == []


@pytest.mark.parametrize(("stored", "code"), [("CUR", "CUW"), ("ANTIGUA", "ANT")])
def test_a_federation_stored_in_another_spelling_is_told_until_mended(
    stored, code, run, monkeypatch
):
    athletes = ATHLETES.replace("CUW", stored)
    with monkeypatch.context() as earlier_version:
        earlier_version.setattr("analytics.intake.cells.values.federation_code", str)
        import_files(cup("old", athletes=athletes))
    assert faults(cup("other", end="2025-07-01", athletes=ATHLETES.replace("CUW", "VEN"))) == []
    assert faults(cup("new", end="2025-08-01", athletes=athletes)) == [
        f"Federation {code} is stored as '{stored}' in old, so it counts as two."
    ]
    run("export", "old", "--out", "mended")
    run("import", "mended", "--reason", "Federation codes")
    assert faults(cup("next", end="2025-09-01", athletes=athletes)) == []


def test_a_level_that_earns_nothing_is_doubted():
    club = cup(championship=ABOUT.format("cup", "Cup", "club"))
    assert faults(club) == ["The level 'club' earns no ranking points."]


def test_a_formula_changed_after_the_import_is_said_not_to_apply_until_it_does(run):
    run("import", cup())
    write("dominorank.toml", '[classification]\neffectiveness = "difference"')
    for words in (("import", "cup"), ("standings", "cup/main")):
        assert "not applied: effectiveness" in run(*words).err
    corrected = run("import", "cup", "--rules", "dominorank.toml", "--reason", "The formula")
    shown = run("standings", "cup/main", "--format", "csv")
    assert [row["entrant"] for row in shown.rows] == ["2", "1", "4", "3"]
    assert "not applied" not in corrected.err + shown.err
