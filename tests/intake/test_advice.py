"""What a user is told about headers, and that following it helps."""

import re
from pathlib import Path

import pytest

from analytics.facts.championship import PLACES
from analytics.intake.excerpt import rows_concerned
from analytics.intake.layouts.saved_headers import save_header
from analytics.language import speaking
from tests.intake.typing_up import (
    ABOUT,
    ATHLETES,
    folder,
    loose,
    problems,
    rows_of,
    whole,
    workbook,
    write,
)

TABLES = {
    "championship": ABOUT,
    "events": "event,modality\nmain,pairs",
    "athletes": ATHLETES,
    "entries": "entrant,athlete\nP,1\nP,2\nQ,3\nQ,4",
    "results": "round,table,a,b,points_a,points_b\n1,1,P,Q,200,10",
    "cards": "athlete,card\n1,yellow",
    "withdrawals": "entrant,from_round\nP,2",
}


def follow(problem):
    save_header(*re.search(r'"(.+)" = "(\w+)"', problem.cure).groups())


def test_a_table_of_no_clear_kind_is_told_what_each_kind_lacks():
    text = "fecha,jugador1,jugador2,jugador3,jugador4,puntos1,puntos2\n2025-01-20,A,B,C,D,200,1"
    (problem,) = problems(loose, text)
    assert "As results with a row a table, it lacks 'a1', 'a2', 'b1', 'b2'." in problem.fault
    assert "As a final table, it lacks 'place'." in problem.fault


@pytest.mark.parametrize("others", ["Nombre,País,Puntos", "Jugador,PG,PP", "Pareja,País,Puntos"])
def test_a_final_table_headed_by_a_hash_is_asked_for_its_places(others):
    text = f"#,{others}\n1,Ana,1,2"
    (problem,) = problems(loose, text)
    assert problem.fault == "There is no column 'place'."
    follow(problem)
    assert rows_of(loose(text), PLACES, "place", "entrant") == [(1, "Ana")]


@pytest.mark.parametrize(("header", "cell"), [("fecha", "2025-01-20"), ("Ronde", "sábado")])
def test_a_column_is_never_offered_a_meaning_that_does_not_suit_it(header, cell):
    text = f"{header},a,b,points_a,points_b\n{cell},P,Q,200,1"
    (warning,) = loose(text).warnings
    follow(warning)
    assert (f'"{header}" = "ignore"' in warning.cure, loose(text).warnings) == (True, [])


@pytest.mark.parametrize(
    ("table", "header"),
    [
        *(("championship", "start"), ("events", "event"), ("events", "modality")),
        *(("athletes", "athlete"), ("athletes", "name"), ("athletes", "federation")),
        *(("entries", "entrant"), ("entries", "athlete"), ("cards", "card")),
        *(("results", "a"), ("results", "points_b"), ("withdrawals", "from_round")),
    ],
)
def test_one_wrong_header_gives_one_message_whose_cure_mends_it(table, header):
    path = folder(**TABLES | {table: re.sub(rf"\b{header}\b", "Xyz", TABLES[table], count=1)})
    (problem,) = problems(whole, path)
    assert (problem.file, problem.lines, problem.headers) == (f"cup/{table}.csv", (1,), ("Xyz",))
    follow(problem)
    assert whole(path).warnings == []


def test_a_saved_answer_replaces_the_earlier_one_and_keeps_comments():
    path = write("dominorank-headers.toml", '# mine\n"ÁRBITRO" = "a"\n')
    save_header("Árbitro", "ignore")
    assert path.read_text(encoding="utf-8") == '# mine\n"Árbitro" = "ignore"\n'
    save_header("arbitro", None)
    assert path.read_text(encoding="utf-8") == "# mine\n"


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_problem_can_show_its_rows_under_the_users_headers(lang):
    text = "Copa\nPareja,Puntos,Pareja,Puntos\nP,200,Q,1\nR,2O0,S,1"
    with speaking(lang):
        (problem,) = problems(loose, workbook("a, b.xlsx", {"x": text}))
        assert rows_concerned(problem).to_dicts() == [
            {"line": 4, "Pareja": "R", "Puntos": "2O0", "Pareja (3)": "S", "Puntos (4)": "1"}
        ]
        Path("a, b.xlsx").unlink()
        assert rows_concerned(problem).is_empty()
