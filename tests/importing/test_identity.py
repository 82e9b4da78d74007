import io
import sys
from pathlib import Path

import pytest

from analytics import Archive, UnsettledNamesError, import_files, merge_athletes, revert, withdraw
from analytics.facts.identity import with_merges
from analytics.facts.names import NameIndex, likeness
from analytics.facts.register import WITHHELD
from analytics.store.store import Store
from tests.importing.files import ATHLETES, POINTS, cup, podium, write


def events():
    return dict(Archive().ranking().select("athlete", "events").iter_rows())


def placed(id, *athletes):
    """A championship whose athletes, as "id,name,federation", finish in that order."""
    places = "".join(f"main,{one.split(',')[0]},{n}\n" for n, one in enumerate(athletes, 1))
    listed = "athlete,name,federation\n" + "\n".join(athletes)
    return cup(id, athletes=listed, results=None, places="event,entrant,place\n" + places)


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ("IRENE MUÑOZ", "same_name"),
        ("Irene Munoz", "accents"),
        ("Muñoz, Irene", "accents"),
        ("Ирене Муноз", "alphabet"),
        ("Muñoz Irene", "name_order"),
        ("Irene Muñoz Salas", "second_surname"),
        ("Irene Muños", "slip"),
        ("Irnee Muñoz", "slip"),
        ("I. Muñoz", "initials"),
        ("Muñoz, I", "initials"),
        ("Irene M.", "initials"),
        ("I. Muñoz Salas", "initials"),
        ("Irene MuÃ±oz", "garbled"),
        ("Irene Mu√±oz", "garbled"),
        ("Ir?ne Mu??oz", "garbled"),
        ("Irene Mu\ufffdoz", "garbled"),
        ("A. Muñoz", None),
        ("I. M.", None),
        ("Irene Salas", None),
        ("Irene", None),
    ],
)
def test_names_are_alike_for_a_stated_reason(other, why):
    assert likeness("Irene Muñoz", other) == why
    assert NameIndex([other]).like("Irene Muñoz").get(other) == why


@pytest.mark.parametrize(
    ("known", "written", "why"),
    [
        ("María Fernández Ruiz", "Mª Fernández", "initials"),
        ("María Fernández Ruiz", "M.ª Fdez.", "initials"),
        ("María Fernández Ruiz", "Ma Fernández", "initials"),
        ("Carlos Rodríguez", "Carlos Rguez.", "initials"),
        ("Carlos Rodríguez", "RGUEZ, CARLOS", "initials"),
        ("Francisco González", "Fco Glez", "initials"),
        ("Antonio Hernández", "Ant° Hdez", "initials"),
        ("Francisco de la Cruz", "Fco. Delacruz", "initials"),
        ("Francisco del Río", "F. Delrío", "initials"),
        ("Juan Carlos Mejía Soto", "Juancarlos Mejía", "second_surname"),
        ("Ana Gil", "AnaGil", "slip"),
        ("Ivonne Vásquez", "Ibon Vazquez", "slip"),
        ("Yolanda Jiménez Paz", "Llolanda Gimenes", "slip"),
        ("Héctor Cevallos", "Ector Seballos", "slip"),
        ("Celia Cevallos", "C. Sebayos", "initials"),
        ("Adriana Rojas", "Ana Rojas", None),
        ("Carlos Ramírez", "Carlos Rguez.", None),
        ("María Fernández", "Mª Hdez.", None),
        ("María Fernández", "Mª F.", None),
        ("Guest 1001", "Guest 101", None),
    ],
)
def test_contractions_joined_words_and_spellings_by_ear_are_alike(known, written, why):
    assert likeness(known, written) == likeness(written, known) == why
    assert NameIndex([known]).like(written).get(known) == why


def test_a_name_is_matched_when_one_person_of_its_federation_bears_it():
    import_files([podium("old", "IRENE MUNOZ,Venezuela", "Luz Ortega,VEN"), cup()])
    assert events() == {"1": 2, "2": 1, "3": 1, "4": 1, "N00001": 1}
    assert import_files("old").revision is None


def test_a_name_that_is_only_likely_is_refused_with_its_candidates(run):
    old = podium("old", "Irene Muñoz,PAN", "Irene Muñoz Salas,VEN", "Irene Muños,VEN")
    refused = run("import", cup(), old)
    assert (refused.status, Archive().revision) == (1, 0)
    for line, said in zip((2, 3, 4), refused.err.splitlines(), strict=True):
        assert f"athletes.csv, line {line}" in said
        assert "1 (Irene Muñoz, VEN, born 1980-02-01" in said


def test_two_namesakes_are_never_chosen_between(run):
    run("import", cup(athletes=ATHLETES + "5,Irene Muñoz,VEN,2001-01-01"))
    refused = run("import", podium("old", "Irene Muñoz,VEN")).err
    assert "1 (Irene" in refused
    assert "5 (Irene" in refused


@pytest.mark.parametrize(("answer", "athlete", "count"), [("1", "1", 2), ("nuevo", "N00001", 1)])
def test_an_answer_settles_a_name_and_need_not_be_repeated(run, answer, athlete, count):
    run("import", cup())
    same = ("--same", f"Irene Muños={answer}")
    assert run("import", podium("old", "Irene Muños,VEN"), *same).status == 0
    assert events()[athlete] == count
    assert "unchanged" in run("import", "old").err
    assert "unchanged" in run("import", "old", *same).err


def test_new_keeps_apart_a_namesake_who_would_be_matched():
    import_files([cup(), podium("old", "Irene Muñoz,VEN")], same={"Irene Muñoz": "new"})
    assert (events()["1"], events()["N00001"]) == (1, 1)


def test_a_person_at_the_keyboard_is_asked_and_loses_no_answer(run, monkeypatch):
    def typing(keys, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        return run("import", cup(), podium("old", "Tomas Pena Ruiz,VEN", "Noa Martiz,CUW"), *words)

    unsure = typing("7\n1\n\n")  # a slip, the first candidate, and no answer for the second name
    assert unsure.status == 1
    assert '--same "Tomas Pena Ruiz (VEN)=2"\n' in unsure.err
    assert typing("0\n", "--same", "Tomas Pena Ruiz (VEN)=2").status == 0
    assert events() == {"1": 1, "2": 2, "3": 1, "4": 1, "N00001": 1}


def test_an_answer_must_name_a_known_id(run):
    refused = run("import", cup(), podium("old", "Irene Muños,VEN"), "--same", "Irene Muños=9")
    assert "no such id" in refused.err


def test_an_answer_for_a_name_in_no_file_is_refused(run):
    refused = run("import", cup(), podium("old", "Irene Muñoz,VEN"), "--same", "Irene Muños=new")
    assert "'Irene Muños', who is in none of the files" in refused.err
    assert Archive().revision == 0


def test_an_alias_in_the_register_settles_a_nickname():
    write("register/aliases.csv", "name,federation,athlete\nLa Maestra,VEN,1")
    import_files([cup(), "register", podium("old", "La Maestra,VEN")])
    assert events()["1"] == 2


@pytest.mark.parametrize(
    ("old", "new", "warns"),
    [("Irene Muñoz", "Omar Salas", True), ("1980", "1981", True), ("Muñoz", "Munoz Gil", False)],
)
def test_a_known_id_with_another_name_or_birth_date_is_doubted(old, new, warns):
    import_files(cup())
    change = import_files(cup("next", end="2025-07-01", athletes=ATHLETES.replace(old, new)))
    assert [warning.lines for warning in change.warnings] == [(2,)] * warns


def test_duplicates_are_listed_unless_they_played_in_the_same_event(run):
    run("import", placed("a", "1,Ana Gil,VEN", "2,Ana Gil Paz,VEN"), placed("b", "3,Ana Gíl,VEN"))
    rows = run("athletes", "duplicates", "--format", "csv").rows
    assert [(row["athlete"], row["other"], row["likeness"]) for row in rows] == [
        ("1", "3", "accents"),
        ("2", "3", "second_surname"),
    ]


def test_a_merge_adds_up_two_records_and_can_be_undone(run):
    write("dominorank.toml", POINTS)
    run("import", placed("a", "1,Ana Gil,VEN"), placed("b", "2,Leo Paz,VEN", "3,Ana Gíl,VEN"))
    merged = run("athletes", "merge", "1", "3").err
    assert "added duplicate 3: athlete 1" in merged
    assert "Warning" not in merged
    assert Archive().ranking().select("athlete", "points").rows() == [("1", 180), ("2", 110)]
    assert "unchanged" in run("import", "b").err
    assert run("athletes", "unmerge", "3").status == 0
    assert events() == {"1": 1, "2": 1, "3": 1}


def test_merging_two_clearly_different_names_brings_a_warning():
    import_files([placed("a", "1,Ana Gil,VEN"), placed("b", "2,Leo Paz,VEN")])
    [doubt] = merge_athletes("1", "2").warnings
    assert "differ in name" in doubt.fault
    assert "unmerge 2" in doubt.cure


def test_two_who_played_in_one_event_are_never_one_person(run):
    run("import", placed("a", "1,Ana Gil,VEN", "2,Ana Gíl,VEN"), placed("b", "3,A Gil,VEN"))
    assert "both played in a/main" in run("athletes", "merge", "1", "2").err
    assert run("athletes", "merge", "1", "3").status == 0
    assert "both played in a/main" in run("athletes", "merge", "2", "3").err
    later = placed("c", "1,Ana Gil,VEN", "3,A Gil,VEN")
    assert "both played in c/main" in run("import", later).err
    assert Archive().revision == 2


def test_a_published_list_is_compared_athlete_by_athlete(run):
    write("dominorank.toml", POINTS)
    run("import", cup())
    write(
        "theirs.csv",
        "Pos;Nombre;País;Puntos\n1;Tomas Peña;Venezuela;110\n2;Irene Muñoz;VEN;70\n3;Luz Gil;PAN;9",
    )
    compared = run("ranking", "--compare", "theirs.csv", "--format", "csv")
    assert [(row["name"], row["difference"]) for row in compared.rows] == [
        ("Tomás Peña", "none"),
        ("Noa Martis", "only_ours"),
        ("Irene Muñoz", "place_and_points"),
        ("Аслан Тарба", "below_their_list"),
        ("Luz Gil", "only_theirs"),
    ]
    assert "agree on 1 and differ on 3" in compared.err


def test_a_published_list_with_ids_of_its_own_is_compared_by_name(run):
    write("dominorank.toml", POINTS)
    run("import", cup())
    write(
        "theirs.csv",
        "Pos;Código;Nombre;Puntos\n1;1;Tomás Peña;110\n2;77;Noa Martis;\n3;3;Luz Gil;5",
    )
    compared = run("ranking", "--compare", "theirs.csv", "--format", "csv")
    assert [(row["athlete"], row["difference"]) for row in compared.rows] == [
        *[("2", "none"), ("4", "points"), ("1", "only_ours")],
        *[("3", "below_their_list"), ("", "only_theirs")],
    ]
    assert "line 2: 'Tomás Peña' has the id of 1 (Irene Muñoz" in compared.err


def test_a_known_name_under_a_new_id_is_doubted_by_import_duplicates_and_audit():
    import_files(cup())
    change = import_files(placed("next", "900,Noa Martis,CUW", "901,Leo Paz,CUW"))
    [warning] = change.warnings
    assert (warning.lines, "merge 4 900" in warning.cure) == ((2,), True)
    assert Archive().duplicates().select("athlete", "other").rows() == [("4", "900")]
    assert "possible_duplicate" in Archive().audit("next")["code"]


def test_namesakes_with_different_birth_dates_and_ids_are_left_in_peace():
    import_files(cup())
    namesake = ATHLETES.replace("4,Noa Martis,CUW,1995", "5,Noa Martis,CUW,1970")
    places = "event,entrant,place\nmain,5,1"
    later = cup("next", end="2025-07-01", athletes=namesake, results=None, places=places)
    assert not import_files(later).warnings


def test_questions_come_as_data_and_their_answers_go_back():
    import_files(cup())
    files = [podium("old", "T. Peña,VEN"), placed("next", "900,Noa Martis,CUW")]
    with pytest.raises(UnsettledNamesError) as unsettled:
        import_files(files, check_only=True)
    [name] = unsettled.value.questions
    same = {name.name: name.candidates[0].athlete}
    [licence] = import_files(files, same=same, check_only=True).questions
    change = import_files(files, same=same | {licence.name: licence.candidates[0].athlete})
    assert (change.revision, change.warnings) == (2, [])
    assert events() == {"1": 1, "2": 2, "3": 1, "4": 2}


def test_an_answer_about_a_bare_name_never_merges_a_namesake_who_has_an_id():
    import_files(cup())
    files = [podium("old", "Noa Martis,CUW"), placed("next", "900,Noa Martis,CUW")]
    import_files(files, same={"Noa Martis": "4"})
    assert (events()["4"], events()["900"]) == (2, 1)


def test_the_id_of_a_withdrawn_athlete_is_not_given_to_another():
    import_files(podium("old", "Luz Ortega,VEN"))
    withdraw("old", reason="Not endorsed")
    import_files(podium("new", "Omar Salas,VEN"))
    revert(2, reason="Endorsed after all")
    assert events() == {"N00001": 1, "N00002": 1}


@pytest.mark.parametrize(("form", "yes"), [("csv", "yes"), ("excel", "sí")])
def test_the_marked_pairs_of_a_reviewed_list_are_merged_in_one_revision(run, form, yes):
    old = placed("a", "1,Ana Gil,VEN", "2,Leo Paz,VEN", "3,Eva Roa,VEN")
    import_files([old, placed("b", "4,Ana Gíl,VEN", "5,Leo Paz Gil,VEN", "6,E. Roa,VEN")])
    head, ana, leo, eva = run("athletes", "duplicates", "--format", form).out.splitlines()
    unmarked = write("pairs.csv", "\n".join([head, ana, leo, eva]))
    assert "No pair is marked" in run("athletes", "merge", "--from", unmarked).err
    write("pairs.csv", "\n".join([head, ana + yes, leo, eva.replace("6", "7") + yes]))
    assert "line 4: There is no athlete '7'" in run("athletes", "merge", "--from", "pairs.csv").err
    write("pairs.csv", "\n".join([head, ana + yes, leo, eva + yes]))
    assert "revision 2" in run("athletes", "merge", "--from", "pairs.csv").err
    assert events() == {"1": 2, "2": 1, "3": 2, "5": 1}


def test_a_revert_cannot_make_two_ids_each_the_duplicate_of_the_other(run):
    import_files([placed("a", "1,Ana Gil,VEN"), placed("b", "2,Ana Gíl,VEN")])
    for words in (("merge", 1, 2), ("unmerge", 2), ("merge", 2, 1)):
        run("athletes", *words)
    assert "each be read as the other" in run("revert", 3, "--reason", "x").err
    assert events() == {"2": 2}


def test_withholding_follows_a_merge_and_can_be_undone(run):
    def withheld():
        store = Store(Path("data/dominorank.duckdb"))
        return with_merges(store.facts(store.revision()))[WITHHELD]["athlete"].to_list()

    import_files([placed("a", "1,Ana Gil,VEN"), placed("b", "2,Ana Gíl,VEN")])
    assert "no athlete '9'" in run("athletes", "withhold", 9).err
    run("athletes", "withhold", 2)
    merge_athletes("1", "2")
    assert withheld() == ["1"]
    assert "Nothing to store" in run("athletes", "withhold", 1).err
    run("athletes", "disclose", 1)
    assert withheld() == []
