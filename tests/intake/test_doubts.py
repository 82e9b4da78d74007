"""Byes, short names, winners and feet of tables, as clubs type them. Every athlete is invented."""

import subprocess
import sys

import pytest

from analytics.facts.championship import ENTRIES, RESULTS
from tests.intake.test_typed import FOUR, PAIRS, figures, in_pairs
from tests.intake.typing_up import assert_said, folder, loose, problems, rows_of, whole, write

TWO_TABLES = f"{PAIRS}\n1,1,Tigres,Leones,200,100\n1,2,Osos,Lobos,90,200"
ENTERED = "entrant,athlete\nP1,A\nP1,B\nP2,C\nP2,D"


@pytest.mark.parametrize(
    "nobody",
    ["BYE / BYE", "Bye 1 y Bye 2", "Pasa", "SIN RIVAL", "Vacante", "Exento", "Nadie", "No juega"],
)
def test_a_plain_word_for_nobody_is_a_bye(nobody):
    assert figures(f"{PAIRS}\n1,2,Osos,{nobody},200,0") == {"Osos": (1, 100)}


def test_a_pair_of_byes_is_a_bye_in_a_championship():
    reading = whole(in_pairs(results=f"{PAIRS}\n1,1,A / B,BYE / BYE,200,0"))
    assert rows_of(reading, RESULTS, "entrant", "incident") == [("A / B", "bye")]


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        *((f"{name},200,0", "never scores") for name in ("X", "0", "N/A", "?")),
        *((f"{name},200,100", "made-up") for name in ("Ausente", "Ana / BYE")),
        ("Nadie,100,200", "read as a bye"),
    ],
)
def test_an_opponent_who_may_be_nobody_is_doubted(rest, words):
    assert_said(loose(f"{PAIRS}\n1,2,Osos,{rest}").warnings, ((2,), words))


def test_any_name_is_doubted_if_it_never_scores_in_several_matches():
    once = f"{PAIRS}\n1,1,Osos,Silla,200,0"
    assert loose(once).warnings == loose(f"{once}\n2,1,Lobos,Silla,200,5").warnings == []
    assert_said(loose(f"{once}\n2,1,Lobos,Silla,200,0").warnings, ((2, 3), "'Silla' never scores"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Los Tigres", "Tigres"),
        ("Yolanda", "Yolanda Paz"),
        ("Daniel", "Dani"),
        ("Ana Gil / Luz Paz", "Ana / Luz"),
    ],
)
def test_a_name_cut_short_is_doubted_unless_both_play_in_one_round(one, other):
    text = f"{PAIRS}\n1,1,{one},P,200,10\n2,1,{other},P,200,10"
    assert_said(loose(text).warnings, ((2, 3), "never play in the same round"))
    assert loose(f"{text}\n3,1,{one},{other},200,10").warnings == []


@pytest.mark.parametrize(
    ("one", "other"), [("Ana", "Ada"), ("Ana Gil", "Ana Paz"), ("Ana", "Juana")]
)
def test_names_that_only_share_a_part_are_not_doubted(one, other):
    assert loose(f"{PAIRS}\n1,1,{one},P,200,10\n2,1,{other},P,200,10").warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "Ronda,Mesa,Ganador,Perdedor,Resultado\n1,1,P,Q,200-120",
        "Perdedores,Ganadores,Puntos del ganador,Puntos perdedor\nQ,P,200,120",
        "Winner,Score,Loser,Score\nP,200,Q,120",
    ],
)
def test_the_sides_may_be_headed_winner_and_loser(text):
    assert figures(text) == {"P": (1, 80), "Q": (0, -80)}


def test_a_winner_with_the_lower_score_is_doubted():
    reading = loose("Ganador,Perdedor,Resultado\n" + "P,Q,200-120\n" * 8 + "P,Q,120-200")
    assert_said(reading.warnings, ((10,), "'P' has won 1 here, but 0 by the scores"))


@pytest.mark.parametrize(
    ("winner", "words"),
    [
        *((right, "") for right in ("luz y ana", "A", "Pareja 1", "", "-")),
        *((wrong, "'Leones' has won 1 here, but 0") for wrong in ("Leones", "B")),
        ("Osos", "not one of the two sides"),
    ],
)
def test_a_column_of_winners_is_compared_with_the_scores(winner, words):
    reading = loose(f"{PAIRS},Ganador\n1,1,Ana / Luz,Leones,200,100,{winner}")
    assert_said(reading.warnings, *([((2,), words)] if words else []))


def test_a_header_of_unknown_words_is_named_with_the_headers_file():
    found = problems(loose, "Liga\nFecha,Casa,Fuera,Tantos casa,Tantos fuera\n2025-01-02,P,Q,200,9")
    assert_said(found, ((2,), "'Casa', 'Fuera', 'Tantos casa'"))
    assert "dominorank-headers.toml" in found[0].cure


def test_four_athletes_under_one_header_do_not_show_the_partners():
    text = "Mesa,Jugador,Jugador,Jugador,Jugador,Puntos,Puntos\n1,A,B,C,D,200,100"
    assert_said(problems(loose, text), ((1,), "who the partners are"))


def test_a_walkover_for_a_side_of_two_athletes_is_both_absent():
    reading = loose(f"{FOUR}\n1,1,A,B,C,D,200,W.O.\n1,2,E,F,G,H,200,100")
    absent = [who for who, what in rows_of(reading, RESULTS, "entrant", "incident") if what]
    assert (absent, reading.warnings) == (["C", "D"], [])


@pytest.mark.parametrize(
    ("score", "absent"), [("200-0 (W.O.)", "Q"), ("0 - 200 wo", "P"), ("200 a 0 (ausente)", "Q")]
)
def test_a_walkover_noted_after_the_scores_is_of_the_side_with_none(score, absent):
    reading = loose(f"Pareja A,Resultado,Pareja B\nP,{score},Q")
    assert (absent, "absent") in rows_of(reading, RESULTS, "entrant", "incident")


@pytest.mark.parametrize(
    "foot",
    [
        ",,Juan Pérez,Luis Mora,,\n,,Árbitro,Delegado,,",
        ",,Total,Total,290,300",
        ",,Promedio,,145,150",
        ",,,,,590",
    ],
)
def test_totals_and_signatures_are_left_out_and_told(foot):
    reading = loose(f"{TWO_TABLES}\n{foot}")
    assert len(rows_of(reading, RESULTS, "entrant")) == 4
    lines = range(4, 5 + foot.count("\n"))
    assert_said(reading.warnings, *(((line,), "is ignored") for line in lines))


def test_a_lone_number_that_adds_up_nothing_is_refused():
    assert_said(problems(loose, f"{TWO_TABLES}\n,,,,,591"), ((4,), "names no entrant"))


def test_a_mistyped_pair_is_offered_the_entered_one():
    path = in_pairs(entries=ENTERED, results=f"{PAIRS}\n1,1,P1,p 2,200,100")
    assert_said(problems(whole, path), ((2,), "Write 'P2'"))


def test_a_withdrawn_member_is_told_their_pair():
    path = in_pairs(entries=ENTERED, withdrawals="entrant,from_round\nAna Gil,2")
    assert_said(problems(whole, path), ((2,), "write 'P1'"))


@pytest.mark.parametrize(
    ("places", "people"),
    [
        ("Clasif.;Nombre;País\n1;Eva Sol, Rosa Mora;VEN", ["Eva Sol", "Rosa Mora"]),
        ("Pos;Pareja;País\n1;Eva Sol-Rosa Mora;VEN", ["Eva Sol", "Rosa Mora"]),
        ("Pos;Pareja;Nombre;País\n1;P;Sol Gil, Eva Luz;VEN", ["Sol Gil, Eva Luz"]),
    ],
)
def test_a_comma_or_a_hyphen_parts_a_published_pair_but_not_a_member(places, people):
    reading = whole(folder(events="event,modality\nmain,pairs", athletes=None, places=places))
    assert [name for (name,) in rows_of(reading, ENTRIES, "athlete")] == people


def test_hundreds_of_matches_are_doubted_even_if_everyone_has_them():
    reading = loose("Pos;Nombre;G;P\n1;Ana Gil;5;310\n2;Luz Paz;4;100")
    assert_said(reading.warnings, ((2,), "very many"), ((3,), "very many"))


@pytest.mark.slow
def test_a_clean_csv_file_loads_no_library_that_it_does_not_need():
    write("results.csv", f"{PAIRS}\n1,1,Iván Núñez,Нина Лакоба,200,100")
    code = "import sys, analytics; analytics.standings('results.csv'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"ftfy", "rapidfuzz", "fastexcel", "html.parser", "polars"} & {*loaded} == {"polars"}
