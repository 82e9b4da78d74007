"""The same results, however they are laid out."""

from pathlib import Path

import pytest

from analytics.facts.championship import EVENTS, PLACES, RESULTS
from analytics.facts.committee import CARDS
from tests.intake.typing_up import (
    assert_said,
    folder,
    loose,
    problems,
    rows_of,
    seats,
    workbook,
    write,
)

HEAD = "table,a,b,points_a,points_b"
ONE, TWO = "1,P,Q,200,10\n2,R,S,20,200", "1,P,S,200,30"
SEATS = [
    (1, 1, "a", "P", 200),
    (1, 1, "b", "Q", 10),
    (1, 2, "a", "R", 20),
    (1, 2, "b", "S", 200),
    (2, 1, "a", "P", 200),
    (2, 1, "b", "S", 30),
]
FOUR = [
    (1, 1, "a", "11", 215),
    (1, 1, "a", "12", 215),
    (1, 1, "b", "13", 90),
    (1, 1, "b", "14", 90),
]

FORMS = {
    "titles, and a header on each page": f"""Copa 2025,,,,,
        Sede:,Caracas,Fecha:,2025
        ,,,,,
        round,{HEAD}
        1,1,P,Q,200,10
        1,2,R,S,20,200

        Copa 2025
        ROUND,{HEAD.upper()}
        2,{TWO}""",
    "merged round cells": f"round,{HEAD}\n1,1,P,Q,200,10\n,2,R,S,20,200\n2,{TWO}",
    "a heading for each round": f"Ronda 1\n{HEAD}\n{ONE}\n2da ronda\n{HEAD}\n{TWO}",
    "a header of two rows, reordered": """Puntos,,Pareja,,Mesa,Ronda
        B,A,B,A,,
        30,200,S,P,1,2
        10,200,Q,P,1,1
        200,20,S,R,2,1""",
    "a row an entrant, with merged cells": """Ronda,Mesa,Lado,Pareja,Tantos
        1,1,A,P,200
        ,,B,Q,10
        ,2,A,R,20
        ,,B,S,200
        2,1,A,P,200
        ,,B,S,30""",
    "sides headed as teams": "Partida,Mesa,Equipo 1,Equipo 2,Puntos 1 (pts),Puntos 2 (pts)\n"
    f"1,1,P,Q,200,10\n1,2,R,S,20,200\n2,{TWO}",
}


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_sheet_is_the_clean_one(form):
    reading = loose(FORMS[form])
    assert (seats(reading), reading.warnings) == (SEATS, [])


def test_a_sheet_a_round_and_a_file_a_round_are_one_event():
    sheets = {"Portada": "Copa", "Ronda 2": f"{HEAD}\n{TWO}", "1": f"{HEAD}\n{ONE}"}
    assert seats(loose(workbook("book.xlsx", sheets))) == SEATS
    write("rounds/R02.csv", f"{HEAD}\n{TWO}")
    workbook("rounds/copa ronda 1.xls", {"Hoja1": f"{HEAD}\n{ONE}"})
    write("rounds/~$copa.xlsx", b"a spreadsheet's lock")
    assert seats(loose(Path("rounds"))) == SEATS


def test_a_round_whose_sheet_lacks_its_header_is_not_left_out():
    path = workbook("book.xlsx", {"Ronda 1": f"{HEAD}\n{ONE}", "Ronda 2": ONE})
    assert_said(problems(loose, path), ((1,), "sheet 'Ronda 2'"))


def test_sheets_that_may_be_different_events_are_never_added_up_unasked():
    path = workbook("book.xlsx", {"Damas": f"{HEAD}\n{ONE}", "Libre": f"{HEAD}\n{TWO}"})
    assert_said(problems(loose, path), ((), "--sheet"))
    assert rows_of(loose(path, sheets=("libre",)), RESULTS, "entrant") == [("P",), ("S",)]
    assert_said(problems(loose, path, sheets=("Libres",)), ((), "Did you mean 'Libre'?"))


def test_one_event_is_chosen_from_a_file_or_championship_that_holds_several():
    text = f"event,{HEAD}\nx,{TWO}\ny,1,R,Q,200,0"
    assert_said(problems(loose, text), ((), "--event"))
    assert rows_of(loose(text, event="x"), RESULTS, "entrant") == [("P",), ("S",)]
    path = folder(
        events="event,modality\nx,individual\ny,individual",
        places="event,entrant,place\nx,1,1\ny,2,1",
    )
    assert rows_of(loose(path, event="y"), PLACES, "entrant") == [("2",)]


def test_whatever_is_ignored_is_said_to_be():
    text = f"round,{HEAD},Árbitro,\n1,{TWO},Luz,x\n1,2\nTotal,,,,200,30\nFirma del juez"
    assert_said(
        loose(text).warnings,
        ((1,), "'Árbitro' is not known"),
        ((2,), "Column 8 has no header"),
        ((3,), "only a round or a table"),
        ((4,), "'Total'"),
        ((5,), "'Firma del juez'"),
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f"{HEAD},penlty_a\n{TWO},40", 1, "If 'penlty_a' is 'penalty_a'"),
        (f"{HEAD},Sanciones varias\n{TWO},40", 1, "may hold penalties"),
        (f"{HEAD},penalty\n{TWO},40", 2, "does not say whose"),
        (f"{HEAD},Puntos A\n{TWO},150", 1, "each mean 'points_a'"),
        (f"table,a,b,points_a,pionts_b\n{TWO}", 1, '"pionts_b" = "points_b"'),
        ("a,points_a,points_b\nP,200,0", 1, "no column 'b'"),
        (f"2,R,Q,200,0\n{HEAD}\n{TWO}", 1, "header is below it"),
        (f"{HEAD}\n{TWO}\n2;Ana;Luz;200;0", 3, "not a whole number"),
        (f"round,{HEAD}\n1,{TWO}\n1,2,R,Q,200,0\n,3,T,U,200,0", 4, "round is empty"),
    ],
)
def test_what_could_change_a_result_is_never_ignored(text, line, words):
    assert_said(problems(loose, text), ((line,), words))


def test_a_saved_file_says_what_unknown_headers_mean():
    text = "Local,Visita,TL,TV,Sanciones varias\nP,Q,200,10,x"
    meanings = 'local = "a"\nVisita = "b"\nTL = "points_a"\nTV = "points_b"\n'
    write("dominorank-headers.toml", f'{meanings}"Sanciones varias" = "ignore"')
    reading = loose(text)
    assert rows_of(reading, RESULTS, "entrant", "points") == [("P", 200), ("Q", 10)]
    assert reading.warnings == []
    wrong = write("other.toml", f'{meanings}X = "pointsa"')
    assert_said(problems(loose, text, headers=wrong), ((5,), "Did you mean 'points_a'?"))


@pytest.mark.parametrize(
    ("text", "modality"),
    [
        ("a1,a2,b1,b2,points_a,points_b\nA,B,C,D,200,0", "individual"),
        ("table,side,entrant,points,team\n1,a,P,200,\n1,b,Q,0,", "pairs"),
        ("a,b,points_a,points_b,team_a,team_b\nP,Q,200,0,X,Y", "teams"),
        ("Pareja A,a1,a2,Pareja B,b1,b2,points_a,points_b\nP,A,B,Q,C,D,200,0", "pairs"),
        ("Mesa,Pareja,Jugador,Puntos\n1,A,W,200\n1,A,X,\n1,B,Y,0\n1,B,Z,", "individual"),
        ("Mesa,Pareja,Jugador,Puntos\n1,P,W,200\n1,P,X,\n1,Q,Y,0\n1,Q,Z,", "pairs"),
    ],
)
def test_a_loose_file_shows_its_modality(text, modality):
    assert rows_of(loose(text), EVENTS, "modality") == [(modality,)]


def test_mistorneos_has_seats_no_shows_byes_and_unplayed_tables():
    reading = loose("""partida,mesa,secuencia,usuario,r1,r2,ff
        1,1,3,13,90,215,0
        1,1,1,11,215,90,0
        1,1,2,12,215,90,0
        1,1,4,14,90,215,0
        1,0,1,15,100,0,0
        1,0,2,16,100,0,0
        2,1,1,11,0,0,1
        2,1,2,12,0,0,0
        2,1,3,13,0,0,0
        2,1,4,14,0,0,0
        3,1,1,11,0,0,0
        3,1,2,12,0,0,0
        3,1,3,13,0,0,0
        3,1,4,14,0,0,0""")
    assert seats(reading)[:4] == FOUR
    assert [row for row in rows_of(reading, RESULTS, "match", "entrant", "incident") if row[2]] == [
        (2, "15", "bye"),
        (3, "16", "bye"),
        (4, "11", "absent"),
    ]
    assert {points for number, *_, points in seats(reading) if number == 3} == {None}
    assert_said(reading.warnings, ((), "never change"), ((12, 13, 14, 15), "not yet played"))


def test_mistorneos_rows_must_agree_on_the_other_sides_score():
    text = "partida,mesa,secuencia,usuario,r1,r2\n1,1,1,A,215,90\n1,1,3,B,90,251"
    assert_said(problems(loose, text), ((2, 3), "'B' has 251 for the other side"))


def test_sdr_seats_one_and_three_against_two_and_four():
    head = (
        "Ronda,Mesa,Id_Jugador1,Id_Jugador2,Id_Jugador3,Id_Jugador4,PuntosP1,PuntosP2,P1,P2,P3,P4"
    )
    read = seats(loose(f"{head}\n1,1,11,13,12,14,215,90,1,2,3,4"), "penalty")
    assert read == [(*seat, penalty) for seat, penalty in zip(FOUR, (1, 3, 2, 4), strict=True)]


def test_the_export_for_access_has_penalties_and_cards():
    text = """indi,torneo,partida,mesa,secuencia,pareja,ff,sancion,result1,result2,sancion p,act
        1,7,1,1,1,11,0,1,215,90,40,1
        2,7,1,1,2,12,0,0,215,90,0,1
        3,7,1,1,3,13,0,3,90,215,0,1
        4,7,1,1,4,14,0,4,90,215,0,1"""
    rows = (f"<tr><td>{line.replace(',', '</td><td>')}</td></tr>" for line in text.split("\n"))
    reading = loose(write("access.xls", f"<html><table>{''.join(rows)}</table></html>"))
    troubles = [(40, None), (0, None), (0, "red"), (0, "red")]
    assert seats(reading, "penalty", "incident") == [
        (*seat, *trouble) for seat, trouble in zip(FOUR, troubles, strict=True)
    ]
    cards = rows_of(reading, CARDS, "athlete", "card")
    assert (cards, reading.warnings) == ([("11", "yellow"), ("13", "red"), ("14", "black")], [])


def test_two_pairs_of_one_club_are_two_entrants():
    reading = loose("Pos,Jugador 1,Jugador 2,Equipo\n1,Ana,Luz,Sur\n1,Noa,Ia,Sur")
    assert rows_of(reading, PLACES, "entrant") == [("Ana / Luz",), ("Noa / Ia",)]


def test_a_loose_final_table_is_read_as_printed():
    reading = loose("""Clasificación final
        Pos.;Nombre;País;G;P;Efect.;Puntos
        1º;Irene Muñoz;Venezuela;12;3;+1.204;2.850
        =2;Noa Martis;Curazao;11;4;−35;2.000
        =2;Аслан Тарба;ABH;11;4;−35;2.000""")
    figures = ("place", "entrant", "federation", "won", "lost", "effectiveness", "points_for")
    assert rows_of(reading, PLACES, *figures) == [
        (1, "Irene Muñoz", "VEN", 12, 3, 1204, 2850),
        (2, "Noa Martis", "CUW", 11, 4, -35, 2000),
        (2, "Аслан Тарба", "ABH", 11, 4, -35, 2000),
    ]
