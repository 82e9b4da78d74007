"""What makes results sound."""

import pytest

from analytics.facts.championship import EVENTS, PLACES, RESULTS
from analytics.intake import context
from tests.building import contents
from tests.intake.typing_up import assert_said, loose, problems, rows_of, seats, workbook

PAIRS = "round,table,a,b,points_a,points_b"
FOURS = "round,table,a1,a2,b1,b2,points_a,points_b"


def test_one_run_names_every_problem_with_all_its_lines():
    text = f"""{PAIRS},incident_a,penalty_a
        1,1,A,B,205,100
        1,2,C,D,150,150
        1,3,E,F,200,204
        1,4,G,H,2O0,90
        1,5,I,A,200,90
        1,6,J,K,200,
        1,7,L,,,
        1,8,M,N,,,bye
        1,9,O,P,-5,200
        1,10,Q,R,190,150,,40
        1,11,,,200,0
        1,12,S,T,200,,red
        1,13,U,V,199,204"""
    assert_said(
        problems(loose, text),
        ((2, 6), "'A' is seated more than once in round 1"),
        ((3,), "tied at 150"),
        ((4,), "Both sides reached the goal of 200"),
        ((5,), "'2O0' is not a whole number"),
        ((7,), "the other has none"),
        ((8,), "needs the incident `bye`"),
        ((9,), "bye has an opponent"),
        ((10,), "negative"),
        ((11,), "tied at 150"),
        ((12,), "names no entrant"),
    )


def test_a_table_of_several_rows_is_named_by_all_of_them():
    text = """round,table,side,entrant,points
        1,1,a,A,200
        1,1,a,B,210
        1,1,b,C,0
        1,1,b,D,0
        1,2,a,E,200
        1,2,a,F,200
        1,2,b,G,0
        1,3,a,H,200
        1,3,b,I,0
        1,4,a,J,200
        1,4,a,,200
        1,4,b,K,0
        1,4,b,L,0"""
    assert_said(
        problems(loose, text),
        ((2, 3, 4, 5), "partners have different points"),
        ((6, 7, 8), "seats 2 on side a and 1 on side b"),
        ((9, 10), "this event has two athletes"),
        ((12,), "'entrant' is empty"),
    )


def test_a_plain_log_repeats_entrants_in_row_order_but_not_at_one_table():
    log = "a,b,points_a,points_b\nZ,Y,200,0\nA,Z,200,0"
    matches = rows_of(loose(log), RESULTS, "match", "entrant")
    assert matches == [(1, "Y"), (1, "Z"), (2, "A"), (2, "Z")]
    assert_said(problems(loose, f"{log}\nA,A,200,0"), ((4,), "'A' has two seats"))


def test_row_order_never_shows_in_the_facts():
    rows = ["2,1,A,C,200,0,", "1,2,C,D,200,0,", "1,,F,,,,bye", "1,,E,,,,bye", "1,1,A,B,,,"]
    one, other = (loose("\n".join([f"{PAIRS},incident_a", *each])) for each in (rows, rows[::-1]))
    assert contents(one.documents[0].facts) == contents(other.documents[0].facts)
    assert rows_of(one, RESULTS, "match", "entrant") == [
        *[(1, "A"), (1, "B"), (2, "C"), (2, "D")],
        *[(3, "E"), (4, "F"), (5, "A"), (5, "C")],
    ]


def test_a_bye_may_be_written_in_several_ways():
    text = f"{FOURS},incident_a1\n1,1,A,,,,,,Descansa\n1,2,B,C,-,-,,,bye\n1,3,D,,BYE,,100,0,"
    text += "\n1,4,E,,Libre,,,,"
    read = rows_of(loose(text), RESULTS, "match", "table", "side", "entrant", "incident")
    assert read == [(n, None, None, entrant, "bye") for n, entrant in enumerate("ABCDE", 1)]


def test_a_bare_penalty_under_a_percent_sign_is_not_guessed():
    text = f"{PAIRS},Penalización A (%)\n1,1,P,Q,200,170,20\n1,2,R,S,200,9,0\n1,3,T,U,200,9,20%"
    assert_said(problems(loose, text), ((2,), "may be points or a percentage"))
    assert rows_of(loose(text.replace("170,20", "170,20%")), RESULTS, "entrant", "penalty")[0] == (
        "P",
        40,
    )


def test_a_column_of_percentages_is_not_read_as_counts():
    reading = loose("Pos;Nombre;País;% G;P\n1;Ana Gil;VEN;80;1")
    assert rows_of(reading, PLACES, "won", "lost") == [(None, 1)]
    assert_said(reading.warnings, ((1,), "'% G' is not known"))


def test_an_id_that_lost_its_leading_zeros_is_doubted():
    reading = loose(f"{PAIRS}\n1,1,007,70,200,9\n2,1,7,70,200,9")
    assert_said(reading.warnings, ((2, 3), "'007' and '7' differ only in"))


@pytest.mark.parametrize("again", ["J Gil", "J.Gil", "J. Gil.", "J-Gil"])
def test_a_name_that_is_punctuated_in_two_ways_is_doubted(again):
    reading = loose(f"{PAIRS}\n1,1,J. Gil,Q,200,9\n2,1,{again},Q,200,9")
    assert_said(reading.warnings, ((2, 3), "differ only in"))


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        (",1", "round is empty"),
        ("x,1", "not a whole"),
        ("1,", "'table' is empty"),
        ("1,x", "whole"),
    ],
)
@pytest.mark.parametrize("others", ["1,1,b,Q,9", "1,1,a,R,200\n1,1,b,Q,9\n1,1,b,S,9"])
def test_a_row_astray_is_blamed_and_not_the_table_that_it_leaves_short(place, fault, others):
    text = f"round,table,side,entrant,points\n{place},a,P,200\n{others}"
    assert_said(problems(loose, text), ((2,), fault))


@pytest.mark.parametrize(
    "text",
    [
        f"{PAIRS},Meta\n1,1,P,Q,105,40,100",
        "round,table,side,entrant,points,goal\n1,1,a,P,105,\n1,1,b,Q,40,100",
    ],
)
def test_a_loose_file_may_give_its_own_goal(text):
    assert rows_of(loose(text), EVENTS, "goal") == [(100,)]
    assert "The goal here is 100, but the event's is 150" in str(problems(loose, text, goal=150)[0])


def test_an_event_has_one_goal():
    text = f"{PAIRS},goal\n1,1,P,Q,105,40,100\n2,1,P,Q,155,40,150\n3,1,P,Q,155,40,150"
    assert_said(problems(loose, text), ((3,), "The goal here is 150, but the event's is 100"))


def test_a_fault_on_very_many_lines_names_the_first_twenty():
    [found] = problems(loose, "round,table,side,entrant,points" + "\n1,1,a,P,200" * 30)[:1]
    assert found.lines == tuple(range(2, 32))
    assert "line 20, line 21 and others: " in str(found)


@pytest.mark.parametrize(
    ("name", "round"),
    [
        *((name, 3) for name in ("Ronda 3 (2)", "Ronda 3.1", "Ronda 3 (14-03)", "Ronda 3 2025")),
        *((name, 3) for name in ("2025 Ronda 3", "01 Ronda 3", "3a ronda (2)", "R03", "Ronda Nº3")),
        ("Ronda 12", 12),
    ],
)
def test_other_numbers_in_a_sheets_name_are_no_part_of_its_round(name, round):
    book = workbook("cup.xlsx", {name: "table,a,b,points_a,points_b\n1,P,Q,200,9"})
    assert rows_of(loose(book), RESULTS, "round") == [(round,), (round,)]


def test_a_copy_of_a_rounds_sheet_is_refused():
    sheet = "table,a,b,points_a,points_b\n1,P,Q,200,9"
    book = workbook("cup.xlsx", dict.fromkeys(("Ronda 1", "Ronda 1 (2)", "Ronda 2"), sheet))
    assert_said(problems(loose, book), ((), "'Ronda 1', 'Ronda 1 (2)'"))


def test_a_whole_round_read_twice_is_one_fault():
    sheet = PAIRS + "".join(f"\n1,{table},P{table},Q{table},200,9" for table in range(1, 6))
    book = workbook("cup.xlsx", {"First": sheet, "Second": sheet})
    found = problems(loose, book, sheets=("First", "Second"))
    assert_said(found, ((2, 3, 4, 5, 6), "10 entrants are seated more than once in round 1"))


def test_a_date_in_a_rounds_heading_is_no_part_of_its_number():
    reading = loose("table,a,b,points_a,points_b\nRonda 1 (14-03)\n1,P,Q,200,9")
    assert rows_of(reading, RESULTS, "round") == [(1,), (1,)]


@pytest.mark.parametrize("header", ["Descuento A", "Deducción A", "Deduction A"])
def test_a_deduction_is_a_penalty(header):
    reading = loose(f"{PAIRS},{header}\n1,1,P,Q,200,9,40")
    assert rows_of(reading, RESULTS, "entrant", "penalty") == [("P", 40), ("Q", 0)]


@pytest.mark.parametrize("header", ["Falta A", "Forfait A", "Ausente A", "W.O. A", "No-show"])
def test_a_column_that_may_hold_incidents_is_refused(header):
    found = problems(loose, f"{PAIRS},{header}\n1,1,P,Q,200,9,x")
    assert_said(found, ((1,), "may hold penalties or incidents"))


def test_a_goal_from_one_stray_cell_is_doubted():
    reading = loose(f"{PAIRS},Meta\n1,1,P,Q,200,9,\n2,1,P,Q,200,9,300")
    assert_said(reading.warnings, ((3,), "300, is taken for all"))


def test_a_goal_that_no_side_reaches_is_doubted():
    text = PAIRS + "".join(f"\n{round},1,P,Q,10{round},9" for round in range(1, 7))
    assert_said(loose(text).warnings, ((), "goal of 200: the highest score is 106"))
    assert loose(text, goal=100).warnings == []


def test_no_seat_is_suggested_for_a_header_that_fits_either_side():
    text = "Jugador 1,Jugador 2,Jugador 3,Jugador 4,Puntos A,Puntos B\nA,B,C,D,200,9"
    assert not any("Jugador" in problem.cure for problem in problems(loose, text))


def test_a_percentage_is_of_the_goal_rounded_down():
    reading = loose(f"{PAIRS},penalty_a,penalty_b\n1,1,P,Q,300,0,15%,7", goal=250)
    assert rows_of(reading, RESULTS, "entrant", "penalty") == [("P", 37), ("Q", 7)]


def test_doubtful_results_are_read_with_a_warning():
    text = f"{PAIRS}\n1,1,Peña,Q,367,5\n1,2,R,S,368,0\n3,1,PENA,Q,200,0\n3,1,R,r,200,0"
    assert_said(
        loose(text).warnings,
        ((2, 4), "'Peña' and 'PENA' differ only in case, accents"),
        ((3,), "A score of 368"),
        ((4,), "Round 3 follows round 1"),
        ((4, 5), "more than one match at table 1"),
    )


def test_a_sides_penalty_or_incident_is_refused_where_it_must_be_personal():
    text = f"{FOURS},penalty_a,incident_b\n1,1,A,B,C,D,200,0,40,\n1,2,E,F,G,H,,,0,absent"
    assert_said(problems(loose, text), ((2,), "penalty_a1"), ((3,), "incident_a1"))


def test_every_unit_of_a_team_event_has_one_team():
    text = f"{PAIRS},team_a,team_b\n1,1,P,Q,200,0,X,\n2,1,P,R,200,0,Y,Z"
    assert_said(problems(loose, text), ((2,), "'Q' has no team"), ((2, 3), "'X', 'Y'"))


def test_a_fault_on_very_many_rows_is_counted_past_a_limit(monkeypatch):
    monkeypatch.setattr(context, "LISTED_ROWS", 2)
    found = problems(loose, "a,b,points_a,points_b" + "\nP,Q,x,0" * 5)
    assert_said(found, ((2,), "'x'"), ((3,), "'x'"), ((3,), "3 more rows"))


AS_ATHLETES = f"""{FOURS},penalty_a1,penalty_a2,incident_b1,incident_b2
    1,1,A,B,C,D,250,0,10,20,,
    2,1,D,C,B,A,,,,,absent,red"""


def test_pairs_listed_as_four_athletes_count_once():
    assert seats(loose(AS_ATHLETES, modality="pairs"), "penalty", "incident") == [
        (1, 1, "a", "A / B", 250, 30, None),
        (1, 1, "b", "C / D", 0, 0, None),
        (2, 1, "a", "C / D", None, 0, None),
        (2, 1, "b", "A / B", None, 0, "red"),
    ]


def test_partners_who_never_change_are_individuals_until_the_user_says_otherwise():
    assert_said(loose(AS_ATHLETES).warnings[:1], ((), "--modality pairs"))


def test_a_pairs_id_in_both_its_seats_is_one_pair():
    reading = loose(f"{FOURS}\n1,1,P,P,Q,Q,200,0")
    assert seats(reading) == [(1, 1, "a", "P", 200), (1, 1, "b", "Q", 0)]


def test_a_pair_cannot_change_partners():
    found = problems(loose, f"{FOURS}\n1,1,A,B,C,D,200,0\n2,1,A,E,C,D,200,0", modality="pairs")
    assert_said(found, ((2, 3), "'A' plays in more than one pair"))


def test_the_same_penalty_beside_both_partners_is_never_guessed_at():
    text = AS_ATHLETES.replace("10,20", "20,20")
    assert_said(problems(loose, text, modality="pairs"), ((2,), "--pair-penalties"))
    for option, points in (("once", 20), ("sum", 40)):
        reading = loose(text, modality="pairs", pair_penalties=option)
        assert seats(reading, "penalty")[0] == (1, 1, "a", "A / B", 250, points)


@pytest.mark.parametrize(
    ("own", "formula"),
    [
        ((125, 30), 'effectiveness = "difference" explains all'),
        ((110, 30), 'effectiveness = "goal_or_difference" explains all'),
        ((100, 80), "effectiveness_cap = 100 explains all"),
    ],
)
def test_a_files_own_effectiveness_is_traced_to_its_formula(own, formula):
    text = f"{PAIRS},Efectividad A\n1,1,P,Q,215,90,{own[0]}\n1,2,R,S,150,120,{own[1]}"
    assert formula in loose(text).warnings[0].fault


def test_a_files_own_figures_are_reported_only_where_they_differ():
    text = "table,side,entrant,points,ganado,efectividad\n1,a,P,215,1,110\n1,b,Q,90,1,-110"
    assert_said(loose(text).warnings, ((3,), "'Q' has won 1 here, but 0 by the scores"))
