"""A whole championship, as a folder or a workbook."""

from datetime import date
from pathlib import Path

import pytest

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import CARDS, SUBSTITUTIONS
from analytics.facts.register import TRANSFERS
from tests.building import contents
from tests.intake.typing_up import (
    ABOUT,
    assert_said,
    folder,
    problems,
    rows_of,
    seats,
    unidentified,
    whole,
    workbook,
    write,
)

FOURS = "round,table,a1,a2,b1,b2,points_a,points_b"
PLAYED = f"{FOURS}\n1,1,1,2,3,4,200,90"
IN_PAIRS = "event,modality\nmain,pairs"


def said(found):
    return [(Path(problem.file).stem, *problem.lines) for problem in found]


def test_a_spanish_workbook_is_the_english_folder():
    english = folder(
        events="event,modality,category,gender\nmain,individual,u18,female\nduo,pairs,,",
        results=f"event,{FOURS},incident_b1\nmain,1,1,1,2,3,4,200,90,red",
        cards="event,round,athlete,card\nmain,1,3,red",
    )
    sheets = {
        "Portada": "Copa de dominó",
        "CAMPEONATO": [
            ["Campeonato", "Nombre", "Nivel", "Fecha de inicio", "Fecha fin"],
            ["cup", "The Cup", "Mundial", date(2025, 10, 20), "26/10/2025"],
        ],
        "Pruebas": "Prueba,Modalidad,Categoria,Género\n"
        "main,Individual,Sub 18,Femenino\nduo,PAREJAS",
        "3. Jugadores": """Código,Nombres,Apellidos,País
            1,Irene,Muñoz,Venezuela
            2,Tomás,Peña,ven
            3,Аслан,Тарба,Abjasia
            4,Нина,Лакоба,Abkhazia
            5,Noa,Martis,Curazao""",
        "Individual ronda 1": "Mesa,A1,A2,B1,B2,Puntos A,Puntos B,Incidencia B1\n"
        "1,1,TOMAS PEÑA,3,4,200,90,Roja",
        "Tarjetas": "Evento,Ronda,Atleta,Tarjeta\nMain,1,Аслан Тарба,ROJA",
    }
    one, other = whole(english), whole(workbook("copa.xlsx", sheets))
    assert contents(other.documents[0].facts) == contents(one.documents[0].facts)
    assert rows_of(other, EVENTS, "order", "event", "goal") == [(1, "main", 200), (2, "duo", 200)]
    assert rows_of(other, CHAMPIONSHIP, "level", "end") == [("world", date(2025, 10, 26))]
    assert (other.warnings, unidentified(other)) == ([], {})
    assert [len(reading.documents[0].sources) for reading in (one, other)] == [5, 1]


def test_every_problem_of_every_path_comes_in_one_run():
    first = folder(
        championship="championship,name,level,start,end\na/b,Cup,world,2025-10-20,2025-10-19",
        events="event,modality\nmain,individual\nmain,pairs\nother,solo",
        athletes="""athlete,name,federation,birth_date
            1,Ana,VEN,03/04/1990
            2,Luz,,
            2,Noa,VEN,
            3,,VEN,
            004,Ia,ABH,2026-01-01""",
        results=f"event,{FOURS}\nmain,1,1,1,2,3,4,200,90\nmian,2,1,1,2,3,004,200,90",
    )
    found = problems(whole, first, folder("second", events=None), Path("third"))
    assert said(found) == [
        *[("athletes", 2), ("athletes", 3), ("athletes", 3, 4), ("athletes", 5), ("athletes", 6)],
        *[("championship", 2), ("championship", 2), ("events", 2, 3), ("events", 4)],
        *[("results", 2), ("results", 3), ("second",), ("third",)],
    ]
    assert "Did you mean '004'?" in found[9].cure


def test_results_may_come_in_several_files_whose_clashes_name_both():
    path = folder(**{"results-round-1": PLAYED, "rondas/ronda 2": PLAYED.replace("\n1,", "\n2,")})
    assert {seat[0] for seat in seats(whole(path))} == {1, 2}
    write(path / "results (copy).csv", f"{FOURS}\n\n1,1,1,2,3,4,200,90")
    assert f"See also {path / 'results-round-1.csv'}, line 2." in problems(whole, path)[0].fault


def test_two_copies_of_a_table_or_of_a_plain_log_are_refused():
    log = "a1,a2,b1,b2,points_a,points_b\n1,2,3,4,200,0"
    card = "athlete,card\n1,yellow"
    path = folder(results=log, resultados=log, cards=card, tarjetas=card)
    assert_said(problems(whole, path), ((2,), "no round in more than one"), ((), "same table as"))


def test_data_that_is_not_read_is_never_passed_over_in_silence():
    path = folder(results=PLAYED, hotel="guest,room\nAna,1", **{"old/results": PLAYED})
    write(path / "notes.txt", b"\xff\0 anything")
    assert said(whole(path).warnings) == [("hotel",), ("old",)]
    write(path / "tarjtas.csv", "athlete,card\n1,black")
    assert_said(problems(whole, path), ((), "If it is the table 'cards'"))


def test_a_folder_of_championships_is_all_of_them_and_ids_do_not_repeat():
    folder("all/one")
    folder("all/two", championship=ABOUT.replace("cup,", "other,"))
    assert [document.id for document in whole(Path("all")).documents] == ["cup", "other"]
    assert_said(problems(whole, Path("all/one"), folder()), ((2,), "Two championships"))


def test_a_loose_file_is_no_championship():
    assert_said(problems(whole, write("results.csv", PLAYED)), ((), "dominorank standings"))


def test_the_registers_tables_make_one_document_from_anywhere():
    moved = "athlete,date,federation\n1,2025-01-31,Panamá"
    alone = write("traspasos.csv", f"{moved}\n9,2025-01-31,VEN")
    _, register = whole(folder(transfers=moved), alone).documents
    rows = register.facts[TRANSFERS].select("register", "athlete", "federation").rows()
    assert (register.kind, rows) == (
        "register",
        [("athletes", "1", "PAN"), ("athletes", "9", "VEN")],
    )


def test_athletes_with_only_names_get_provisional_ids():
    reading = whole(
        folder(
            athletes="Jugador,País\nAna Gil,VEN\nLuz Paz,VEN\nNoa Sol,CUW\nNoa Sol,PAN",
            results=f"{FOURS}\n1,1,ANA GIL,Luz Paz,Noa Sol (CUW),Noa Sol (PAN),200,0",
        )
    )
    ids = ["Ana Gil", "Luz Paz", "Noa Sol (CUW)", "Noa Sol (PAN)"]
    assert unidentified(reading) == {"cup": ids}
    assert [seat[3] for seat in seats(reading)] == ids


def test_a_name_that_two_athletes_share_is_never_guessed_at():
    athletes = "athlete,name,federation\n1,Noa Sol,CUW\n2,Noa Sol,PAN"
    found = problems(whole, folder(athletes=athletes, places="entrant,place\nNoa Sol,1"))
    assert_said(found, ((2,), "could be any of 1, 2"))
    found = problems(whole, folder(athletes=athletes, places="Pos,Nombre\n1,Noa Sol"))
    assert_said(found, ((2,), "could be any of 1, 2"))
    reading = whole(folder(athletes=athletes, places="Pos,Nombre,País\n1,Noa Sol,Panamá"))
    assert rows_of(reading, PLACES, "entrant") == [("2",)]


def test_printed_podiums_need_no_list_of_athletes():
    tables = {
        "events": "event,modality\ni,individual\np,pairs\nt,teams",
        "Clasificación individual": "Pos,Nombre,País\n"
        "Oro,Ana Gil,Cuba\n2,Luz Paz,VEN\n,Noa Sol,CUW",
        "Clasificación parejas": "Pos,Pareja,País\n1,ANA GIL / Ia Tar,Cuba\n2,Los Primos,PAN\n"
        "3,Luz Paz / Noa Sol,VEN / CUW",
        "Clasificación equipos": "Pos,Equipo,Jugador,País\n1,Sur,Ana Gil,CUB\n,,Ia Tar,\n2,,,PAN",
    }
    reading = whole(folder(athletes=None, **tables))
    assert rows_of(reading, PLACES, "event", "place", "entrant", "federation") == [
        *[("i", 1, "Ana Gil", "CUB"), ("i", 2, "Luz Paz", "VEN"), ("i", None, "Noa Sol", "CUW")],
        *[("p", 1, "ANA GIL / Ia Tar", "CUB"), ("p", 2, "Los Primos", "PAN")],
        *[("p", 3, "Luz Paz / Noa Sol", None), ("t", 1, "Sur", "CUB"), ("t", 2, "PAN", "PAN")],
    ]
    assert rows_of(reading, ENTRIES, "event", "athlete") == [
        *[("p", "Ana Gil"), ("p", "Ia Tar"), ("p", "Luz Paz"), ("p", "Noa Sol")],
        *[("t", "Ana Gil"), ("t", "Ia Tar")],
    ]
    assert sorted(unidentified(reading)["cup"]) == ["Ana Gil", "Ia Tar", "Luz Paz", "Noa Sol"]
    assert len(rows_of(reading, ATHLETES, "athlete")) == 4
    assert_said(reading.warnings, ((4,), "members of 'PAN'"), ((3,), "members of 'Los Primos'"))


def test_a_printed_table_means_the_entrants_whose_people_it_names():
    tables = {
        "events": "event,modality\ni,individual\np,pairs",
        "entries": "event,entrant,athlete\ni,101,1\np,P,1\np,P,2",
        "places": 'event,Pos,Jugador\ni,1,"MUÑOZ, Irene"\ni,2,5\np,1,Tomás Peña / Irene Muñoz',
    }
    reading = whole(folder(**tables))
    assert rows_of(reading, PLACES, "event", "entrant") == [("i", "101"), ("i", "5"), ("p", "P")]
    assert (reading.warnings, unidentified(reading)) == ([], {})


def test_odd_places_are_doubted_and_impossible_ones_refused():
    path = folder(places="entrant,place\n1,1\n2,\n3,3\n4,3\n5,3")
    assert_said(whole(path).warnings, ((3,), "'2' has no place"))
    assert_said(whole(folder(places="entrant,place\n1,1\n2,1\n3,2")).warnings, ((4,), "1, 2, 2, 4"))
    small = "event,modality,field_size\nmain,individual,2"
    found = problems(whole, folder(events=small, places="entrant,place\n1,1\n1,2\n9,2\n2,3"))
    assert_said(found, ((2, 3), "More than one"), ((4,), "'9' is not among"), ((5,), "field of 2"))


def test_a_published_table_is_compared_with_the_results():
    places = "entrant,place,won,effectiveness\n1,1,1,125\n2,1,1,125\n3,3,0,-125\n4,4,0,-125"
    path = folder(results=PLAYED.replace("200", "215"), places=places)
    formula, *differences = whole(path).warnings
    assert 'effectiveness = "difference" explains 4 of the 5' in formula.fault
    assert [problem.lines for problem in differences] == [(2,), (3,), (4,), (5,), (5,)]
    assert any("place 4 here, but 3" in problem.fault for problem in differences)


def test_four_athletes_a_table_become_their_entered_pairs_through_a_substitution():
    reading = whole(
        folder(
            events=IN_PAIRS,
            entries="entrant,athlete\nP,1\n,2",
            results=f"{FOURS},incident_a1\n1,1,1,2,3,4,200,90,\n2,1,3,4,5,1,0,200,\n3,,4,,,,,,bye",
            substitutions='athlete,substitute,from_round,void_rounds\n2,5,2,"1-2, y 4"',
        )
    )
    assert [seat[3] for seat in seats(reading)] == ["P", "3 / 4", "3 / 4", "P", "3 / 4"]
    members = [("3 / 4", "3"), ("3 / 4", "4"), ("P", "1"), ("P", "2")]
    assert rows_of(reading, ENTRIES, "entrant", "athlete") == members
    assert rows_of(reading, SUBSTITUTIONS, "void_rounds") == [("1 2 4",)]


@pytest.mark.parametrize("entries", [None, "entrant,athlete\n1 / 2,1\n1 / 2,2"])
@pytest.mark.parametrize("changes", ["2,5,2\n5,2,3", "5,2,3\n2,5,2"])
def test_a_pair_stays_one_entrant_when_its_replaced_athlete_comes_back(entries, changes):
    reading = whole(
        folder(
            events=IN_PAIRS,
            entries=entries,
            results=f"{PLAYED}\n2,1,1,5,3,4,200,90\n3,1,1,2,3,4,200,90",
            substitutions=f"athlete,substitute,from_round\n{changes}",
        )
    )
    assert [seat[3] for seat in seats(reading)] == ["1 / 2", "3 / 4"] * 3


def test_seating_must_agree_with_the_entries_and_the_modality():
    entries = "entrant,athlete\nP,1\nP,3\nQ,2\nQ,4"
    found = problems(whole, folder(events=IN_PAIRS, entries=entries, results=PLAYED))
    assert_said(found, ((2,), "'1 / 2' is a side here"), ((2,), "'3 / 4' is a side"))
    results = "a,b,points_a,points_b\nP,R,200,0\nP,2,200,0"
    found = problems(whole, folder(events=IN_PAIRS, entries=entries, results=results))
    assert_said(found, ((2,), "list its members"), ((3,), "entered in this event as 'Q'"))
    found = problems(whole, folder(entries="entrant,athlete\nP,1\nP,3\nR,2", results=results[:-10]))
    assert_said(found, ((2, 3), "has 2 athletes"), ((2,), "this event has two athletes"))


def test_a_team_may_be_entered_whole_and_seated_athlete_by_athlete():
    entries = "entrant,athlete,team\nSur,1,\nSur,2,\nSur,3,\nSur,4,"
    reading = whole(folder(events="event,modality\nmain,teams", entries=entries, results=PLAYED))
    assert rows_of(reading, ENTRIES, "entrant", "team") == [(n, "Sur") for n in "1234"]


def test_another_programs_cards_join_the_committees_without_doubling():
    rows = (f"7,1,1,{n},{n},{card},{n // 3},{1 - n // 3}" for n, card in enumerate("1300", 1))
    results = "\n".join(["torneo,partida,mesa,secuencia,pareja,sancion,result1,result2", *rows])
    reading = whole(folder(results=results, cards="round,athlete,card,article\n1,2,red,86"))
    cards = rows_of(reading, CARDS, "athlete", "card", "article")
    assert cards == [("1", "yellow", None), ("2", "red", "86")]
    assert ("2", "red") in rows_of(reading, RESULTS, "entrant", "incident")


def test_the_committees_tables_must_speak_of_what_exists():
    path = folder(
        results=PLAYED,
        cards="event,athlete,card\nmain,9,red\nelse,1,red",
        substitutions="athlete,substitute,from_round,void_rounds\n1,8,2,3-1",
        suspensions="athlete,start,end\n1,2026-01-01,2025-01-01",
        withdrawals="entrant,from_round\n7,2",
    )
    assert_said(
        problems(whole, path),
        ((2,), "'9' is not among the athletes"),
        ((3,), "no event 'else'"),
        ((2,), "not a list of rounds"),
        ((2,), "'8' is not among the athletes"),
        ((2,), "is individual"),
        ((2,), "before 'start'"),
        ((2,), "'7' is not an entrant"),
    )
