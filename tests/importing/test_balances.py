"""Balances and adjustments are kept like any other facts."""

from pathlib import Path

import pytest

from analytics import (
    Archive,
    DominorankError,
    InputError,
    ReasonNeededError,
    export_championship,
    import_files,
    merge_athletes,
    revert,
    take_over,
    withdraw,
)
from tests.importing.files import POINTS, cup, podium, write

BALANCES = "date,athlete,name,federation,points\n"
ADJUSTMENTS = "date,athlete,points,reason\n"
IRENE, ZOE = "2024-12-31,1,Irene Muñoz,VEN,300.5\n", "2024-12-31,Z,Zoe Pino,DOM,120\n"
FEE = "2025-07-01,1,-20,Late entry fee\n"


@pytest.fixture(autouse=True)
def known_points(own_working_folder):
    """The cup gives 110, 70, 50 and 30 to athletes 2, 4, 1 and 3."""
    write("dominorank.toml", POINTS)


def balances(*rows):
    return write("balances.csv", BALANCES + "".join(rows))


def adjustments(*rows):
    return write("adjustments.csv", ADJUSTMENTS + "".join(rows))


def points(*athletes, **pinned):
    table = Archive(**pinned).ranking(as_of="2025-12-31")
    return [dict(table.select("athlete", "points").rows()).get(one) for one in athletes]


def refusal(action, *arguments, **keywords):
    revision = Archive().revision
    with pytest.raises(InputError) as refused:
        action(*arguments, **keywords)
    assert Archive().revision == revision
    return str(refused.value)


def test_a_second_file_adds_to_the_first_and_other_changes_keep_both():
    import_files([cup(), balances(IRENE), adjustments(FEE)])
    import_files([balances(ZOE), adjustments("2025-08-01,Zoe Pino,5,Organiser\n")])
    import_files(write("aliases.csv", "name,federation,athlete\nLa Maestra,VEN,1"))
    assert points("1", "Z") == [330.5, 125]


def test_another_figure_is_a_correction_and_the_earlier_one_is_kept(run):
    import_files([cup(), balances(IRENE, ZOE)])
    with pytest.raises(ReasonNeededError):
        import_files(balances(ZOE.replace("120", "210")))
    told = run("import", "balances.csv", "--reason", "Digits swapped").err
    assert "points 120 -> 210 (balances.csv, line 2)" in told
    assert points("1", "Z") == [350.5, 210]
    assert points("Z", revision=1) == [120]
    assert Archive().history("balances")["reason"].to_list() == [None, "Digits swapped"]


def test_rows_are_withdrawn_by_date_and_athlete(run):
    import_files([cup(), balances(IRENE, ZOE), adjustments(FEE)])
    assert "--reason" in run("withdraw", "adjustments", "--athlete", "1").err
    assert "Say which rows" in run("withdraw", "balances", "--reason", "x").err
    assert "No row of balances" in run("withdraw", "balances", "--date", "2020-01-01").err
    withdraw("adjustments", athlete="1", date="2025-07-01", reason="Paid in time")
    withdraw("balances", athlete="Z", reason="Not a member")
    assert points("1", "Z") == [350.5, None]
    withdraw("balances", date="2024-12-31", reason="The wrong list")
    assert points("1") == [50]
    assert import_files("balances.csv").revision == 5


def test_a_revert_undoes_its_own_rows_of_the_register_and_no_later_ones():
    import_files(cup())
    for file in (balances(IRENE, ZOE), adjustments(FEE)):
        import_files(file)
    import_files(balances(ZOE.replace("120", "1")), reason="x")
    with pytest.raises(DominorankError, match="changed again"):
        revert(2, reason="x")
    revert(4, reason="x")
    revert(2, reason="The wrong list")
    assert points("1", "Z") == [30, None]


def test_an_adjustment_for_an_unknown_athlete_stores_nothing():
    said = refusal(import_files, [cup(), adjustments(FEE, "2025-07-01,99,5,Prize\n")])
    assert "adjustments.csv, line 3: There is no athlete '99'" in said


@pytest.mark.parametrize("second", [ZOE, ZOE.replace("120", "7")])
def test_a_duplicate_balance_is_refused_with_both_lines(second):
    assert "line 2, line 4" in refusal(import_files, balances(ZOE, IRENE, second))


def test_one_person_never_has_two_balances_through_a_merge():
    twin = "2024-12-31,Y,Zoé Pino,DOM,9\n"
    import_files([cup(), balances(ZOE, twin)])
    assert "line 2, line 3: Athlete Z would have two" in refusal(merge_athletes, "Z", "Y")
    withdraw("balances", athlete="Z", reason="Listed twice")
    merge_athletes("4", "Y")
    assert points("4", "Y") == [79, None]
    import_files(balances("2024-12-31,4,Noa Martis,CUW,10\n"), reason="Under the id that is kept")
    assert points("4") == [80]


def test_a_later_import_is_matched_to_someone_known_only_from_a_balance():
    import_files(balances(ZOE))
    assert "may be Z (Zoe Pino" in refusal(import_files, podium("near", "Z. Pino,DOM"))
    import_files(podium("next", "ZOE PINO,DOM"))
    assert points("Z") == [230]


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (lambda: balances("2025-01-15,Y,Yael Roa,CUB,1\n"), "loses their earlier points: Zoe Pino"),
        (lambda: cup("old", end="2024-12-31"), "stand for this championship"),
        (lambda: adjustments("2024-12-31,1,5,Prize\n"), "stand for this adjustment"),
        (lambda: adjustments(FEE.replace("Late", "A late")), "both count"),
        (lambda: adjustments("2025-07-02,1,-50,Red card\n"), "will not be published"),
    ],
)
def test_points_that_would_not_count_as_meant_bring_a_warning(file, said):
    assert not import_files([cup(), balances(ZOE), adjustments(FEE)]).warnings
    [warning] = import_files(file(), check_only=True).warnings
    assert said in warning.fault


@pytest.mark.parametrize("out", ["out", "out.xlsx"])
def test_an_exported_register_has_plain_decimals_and_imports_unchanged(out):
    import_files([balances(IRENE, ZOE, "2024-12-31,Y,Yael Roa,CUB,1.1250\n"), adjustments(FEE)])
    export_championship("register", out)
    assert import_files(out).revision is None
    if out == "out":
        assert Path("out/balances.csv").read_text("utf-8-sig").startswith(BALANCES + IRENE + ZOE)


def test_an_old_list_is_previewed_taken_over_and_added_to(run):
    import_files(cup())
    old = write(
        "old.csv", "Pos;Nombre;País;Puntos\n1;MUÑOZ, Irene;Venezuela;822\n2;Luz Gil;PAN;9,5"
    )
    preview = run("take-over", old, "--date", "2024-12-31", "--check")
    assert ("872" in preview.out, Archive().revision) == (True, 1)
    assert run("take-over", old, "--date", "2024-12-31").status == 0
    assert points("1", "N00001", "2") == [872, 9.5, 110]
    assert set(Archive().compare_ranking(old, as_of="2024-12-31")["difference"]) == {"none"}
    assert take_over(old, date="2024-12-31").revision is None


def test_a_list_with_ids_of_its_own_goes_by_name_and_keeps_the_ids_of_strangers():
    import_files(cup())
    old = write(
        "old.csv", "id,name,points\n1,Tomás Peña,40\n77,Noa Martis,30\n78,Luz Gil,20\n3,,10"
    )
    assert "line 4: A new athlete needs a federation" in refusal(take_over, old, date="2024-12-31")
    change = take_over(old, date="2024-12-31", federation="Panamá")
    assert points("1", "2", "3", "4", "78") == [50, 150, 40, 100, 20]
    assert [warning.lines for warning in change.warnings] == [(2,), (3,)]
    assert Archive().ranking().filter(athlete="78")["federation"].item() == "PAN"


def test_balances_that_leave_out_athletes_with_earlier_results_bring_a_warning():
    import_files(cup())
    change = import_files(balances(IRENE.replace("2024", "2025")))
    assert "3 athletes who are not among them lose" in str(change.warnings[0])


def test_an_adjustment_in_a_list_that_lacks_the_athlete_brings_a_warning():
    import_files(cup())
    youth = write(
        "adjustments.csv", "date,athlete,points,reason,category\n2025-07-01,1,5,Prize,u18"
    )
    assert "not in the u18 list" in str(import_files(youth).warnings[0])


def test_a_list_belongs_to_its_category_and_modality():
    old = write("old.csv", "name,federation,points\nLuz Gil,PAN,9")
    change = take_over(old, date="2024-12-31", category="sub-18", modality="parejas", gender="f")
    assert change.ranking().select("category", "modality").rows() == [("u18", "pairs")]
    own = Archive().ranking(as_of="2025-01-01", category="u18", modality="pairs", gender="female")
    assert own["points"].to_list() == [9]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("place,name\n1,Irene Muñoz", "old.csv: A balance needs points"),
        ("athlete,points\n1,5\n99,4", "line 3: There is no athlete '99'"),
        ("name,points\nIrene Muñoz,5\nIRENE MUNOZ,4", "line 2, line 3"),
        ("name,points\nI. Muñoz,5", "line 2: 'I. Muñoz' has no id, and may be 1 (Irene"),
    ],
)
def test_a_list_that_cannot_be_balances_is_refused(text, said):
    import_files(cup())
    assert said in refusal(take_over, write("old.csv", text), date="2024-12-31")


def test_check_shows_what_a_new_championship_does_to_the_ranking(run):
    import_files(balances("2024-12-31,1,Irene Muñoz,VEN,55\n"))
    rows = [line.split() for line in run("check", cup()).out.splitlines()]
    assert ["open", "1", "Irene", "Muñoz", "1", "2", "55", "105"] in rows
