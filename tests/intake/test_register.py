"""Balances, adjustments, and the columns that the ranking reads."""

from datetime import date
from decimal import Decimal

import pytest

from analytics.facts.championship import ATHLETES, EVENTS
from analytics.facts.register import ADJUSTMENTS, BALANCES
from tests.intake.typing_up import (
    assert_said,
    folder,
    problems,
    rows_of,
    unidentified,
    whole,
    workbook,
    write,
)

HEAD = "date,athlete,name,federation,points"
ANA = "2024-12-31,007,Ana Gil,VEN,300.5"


@pytest.mark.parametrize(
    "save",
    [
        lambda: write("balances.csv", f"{HEAD}\n{ANA}"),
        lambda: write("old/balances-2024.csv", f"{HEAD}\n{ANA}").parent,
        lambda: workbook("list.xlsx", {"Saldos": f"{HEAD}\n{ANA}"}),
        lambda: folder(balances=f"{HEAD}\n{ANA}"),
        lambda: write(
            "saldos.csv",
            "Fecha;Pos;Id;Jugador;País;Puntos\n31/12/2024;1;007;Ana Gil;Venezuela;300,5",
        ),
    ],
)
def test_balances_are_read_alone_or_beside_a_championship(save):
    reading = whole(save())
    rows = reading.documents[-1].facts[BALANCES].drop("register", "file", "line").rows()
    assert rows == [
        (date(2024, 12, 31), "007", "Ana Gil", "VEN", Decimal("300.5"), None, "open", None)
    ]
    assert not reading.warnings


def test_a_balance_with_no_id_is_left_to_be_matched():
    rows = "2024-12-31,Ana Gil,VEN,3\n2024-12-31,Ana Gil,DOM,2\n2024-12-31,Luz Paz,VEN,1"
    reading = whole(write("balances.csv", f"date,name,federation,points\n{rows}"))
    assert unidentified(reading) == {"athletes": ["Ana Gil (VEN)", "Ana Gil (DOM)", "Luz Paz"]}


@pytest.mark.parametrize("second", [ANA, ANA.replace("300.5", "10")])
def test_a_balance_given_twice_is_refused(second):
    found = problems(whole, write("balances.csv", f"{HEAD}\n{ANA}\n{second}"))
    assert_said(found, ((2, 3), "athlete '007'"))


def test_one_athlete_may_have_a_balance_in_each_list():
    text = f"{HEAD},category,modality\n{ANA},,\n{ANA},,pairs\n{ANA},u18,"
    assert len(rows_of(whole(write("balances.csv", text)), BALANCES, "points")) == 3


def test_an_empty_file_beside_a_championship_is_told():
    assert_said(whole(folder(balances="")).warnings, ((), "is empty"))


def test_an_adjustment_is_signed_and_needs_a_reason():
    head = "Fecha;Atleta;Puntos;Motivo\n"
    reading = whole(write("ajustes.csv", f"{head}2025-07-01;B;−20,5;Cuota"))
    assert rows_of(reading, ADJUSTMENTS, "points", "reason") == [(Decimal("-20.5"), "Cuota")]
    assert_said(problems(whole, write("ajustes.csv", f"{head}2025-07-01;B;5;")), ((2,), "Motivo"))


def test_a_last_row_that_sounds_like_a_signature_is_still_data():
    rows = "2025-07-01,A,5,Cuota,u18\n2025-07-01,B,-5,Árbitro agredido,"
    path = folder(
        athletes="athlete,name,federation,club\nA,Ana Gil,VEN,Olmos\nB,Juez Roa,VEN,",
        adjustments=f"date,athlete,points,reason,category\n{rows}",
    )
    assert whole(path).warnings == []


def test_weights_clubs_numbers_and_stand_ins_are_read():
    reading = whole(
        folder(
            events="Prueba;Modalidad;Peso\nmain;individual;0,5\nother;pairs;",
            athletes="athlete,name,federation,club,number,stand_in\n"
            "1,Ana Gil,VEN,Olmos,017,\n2,Comodín,VEN,,,sí",
        )
    )
    assert rows_of(reading, EVENTS, "event", "weight") == [("main", 0.5), ("other", 1)]
    assert rows_of(reading, ATHLETES, "athlete", "club", "number", "stand_in") == [
        ("1", "Olmos", "017", False),
        ("2", None, None, True),
    ]


def test_a_number_used_twice_and_a_negative_weight_are_refused():
    found = problems(
        whole,
        folder(
            events="event,modality,weight\nmain,individual,-1",
            athletes="athlete,name,federation,number\n1,Ana Gil,VEN,17\n2,Luz Paz,VEN,17",
        ),
    )
    assert_said(found, ((2, 3), "number 17"), ((2,), "negative"))
