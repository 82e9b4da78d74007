"""No damaged file produces a traceback, and whatever is accepted can be classified."""

import random

import pytest

from analytics.errors import InputError
from analytics.intake.context import Intake
from analytics.intake.formats.files import open_sheets
from analytics.rulebook.loading import built_in
from analytics.rules.calculation import Calculation
from tests.intake.typing_up import ABOUT, dedent, folder, loose, whole, workbook, write

# Raise this for a longer hunt.
TRIALS = 5

LOOSE = {
    "by table": """round,table,a1,a2,b1,b2,points_a,points_b,penalty_a1,incident_b2,penalty_b
        1,1,Peña,B,C,D,215,90,20%,,
        1,2,E,,,,,,,bye,
        2,1,Peña,C,B,D,,,,absent,0""",
    "by entrant": """ronda;mesa;lado;pareja;jugador;puntos;sanción;equipo;efectividad
        1;1;a;P;A;200;40;X;110
        1;1;a;P;B;200;;X;110
        1;1;b;Q;C;90;;Y;-110
        1;1;b;Q;D;90;;Y;-110""",
    "program": """torneo,partida,mesa,secuencia,usuario,r1,r2,ff,sancion
        7,1,1,1,A,215,90,0,1
        7,1,1,3,B,90,215,0,4
        7,1,0,1,C,0,0,0,0""",
    "final table": """Pos,Pareja,Nombre,País,G,Efect.
        1º,Ana Gil / Luz Paz,,VEN / CUW,3,1.204
        =2,Sur,Noa Sol,Cuba,1,-5""",
}
TABLES = {
    "championship": ABOUT,
    "events": "event,modality,goal,rounds\ni,individual,200,2\np,pairs,300,\nt,teams,,",
    "athletes": "athlete,name,federation,birth_date\n"
    + "\n".join(f"{n},Ana {'ABCDE'[n - 1]},VEN,2{n}/01/1990" for n in range(1, 6)),
    "entries": "event,entrant,athlete,team\np,P,1,\np,P,2,\nt,1,1,Sur\nt,2,2,Sur",
    "results": "event,round,table,a1,a2,b1,b2,points_a,points_b\n"
    "i,1,1,1,2,3,4,200,9\np,1,1,1,2,3,4,300,9",
    "places": "event,entrant,place,won\ni,1,1,1\ni,3,3,0\nt,Sur,1,",
    "cards": "event,round,athlete,card\ni,1,3,black",
    "substitutions": "event,athlete,substitute,from_round,void_rounds\np,2,5,2,1",
}
ODD_CELLS = (
    *("", "", "", "0", "1", "2", "-1", "1.5", "9" * 30, "1e999", "٣", "²", "%", "100%", "-", "/"),
    *('"', "{", "{x}", "^a$", "*", "#N/A", "bye", "red", "a", "A", "Total", "Ronda 2", "round"),
    *("pairs", "teams", "i", "p", "t", "0000-00-00", "\u200b", "=1+1", "Я" * 300),
)


def with_damaged_bytes(raw, chance):
    damaged = bytearray(raw)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(damaged))
        piece = chance.choice([b"", b"\0", b"\xff\xff", b'"', b"\n", b"<", chance.randbytes(4)])
        damaged[at : at + chance.choice([0, len(piece), len(piece), 8])] = piece
    return bytes(damaged[: chance.randrange(len(damaged))] if chance.random() < 0.2 else damaged)


def with_damaged_cells(text, chance):
    separator = ";" if ";" in text else ","
    rows = [line.split(separator) for line in dedent(text).split("\n")]
    for _ in range(chance.randint(1, 3)):
        row, at, kind = chance.choice(rows), chance.randrange(len(rows[0])), chance.random()
        if kind < 0.6:
            row[at : at + 1] = [chance.choice([*ODD_CELLS, *chance.choice(rows)])]
        elif kind < 0.7:
            rows.insert(chance.randint(0, len(rows)), list(row))
        elif kind < 0.8 and len(rows) > 1:
            rows.remove(row)
        else:
            gone = kind < 0.9 and len(rows[0]) > 1
            for each in rows[0 if gone else 1 :]:
                each[at : at + 1] = [] if gone else [""]
    return "\n".join(separator.join(row) for row in rows)


def assert_refused_or_classified(read, path):
    try:
        (document,) = read(path).documents
    except InputError as refusal:
        assert all(problem.file and problem.cure for problem in refusal.problems)
    else:
        table = Calculation(document.facts, built_in()).classification
        assert not table["entrant"].has_nulls()
        assert table.select("event", "entrant").is_unique().all()


@pytest.mark.parametrize("form", LOOSE)
def test_a_results_file_with_damaged_cells_is_refused_or_classified(form):
    for seed in range(TRIALS):
        text = with_damaged_cells(LOOSE[form], random.Random(seed))
        assert_refused_or_classified(loose, write(f"seed-{seed}.csv", text))


def test_a_championship_with_a_damaged_table_is_refused_or_classified():
    for seed in range(max(TRIALS, len(TABLES))):
        name = list(TABLES)[seed % len(TABLES)]
        damaged = {name: with_damaged_cells(TABLES[name], random.Random(seed))}
        assert_refused_or_classified(whole, folder(f"seed-{seed}", **TABLES | damaged))


@pytest.mark.parametrize("form", ["utf-8", "utf-16", "html", "xlsx", "xls", "ods"])
def test_a_file_with_damaged_bytes_is_opened_or_refused(form):
    text = LOOSE["by table"]
    if form == "html":
        raw = (
            f"<table><tr><td>{text}</table>".replace(",", "<td>").replace("\n", "<tr><td>").encode()
        )
    else:
        raw = (
            text.encode(form) if "utf" in form else workbook(f"b.{form}", {"x": text}).read_bytes()
        )
    for seed in range(TRIALS if form == "xls" else TRIALS * 6):
        intake = Intake()
        sheets = open_sheets(write("file", with_damaged_bytes(raw, random.Random(seed))), intake)
        assert bool(sheets) != bool(intake.problems), seed


def test_an_old_workbook_that_claims_billions_of_cells_is_refused():
    raw = workbook("b.xls", {"x": [[1.0], [], [2.0]]}).read_bytes()
    third_row = b"\x7e\x02\x0a\x00\x02\x00\x00\x00"
    assert third_row in raw
    intake = Intake()
    open_sheets(write("b.xls", raw.replace(third_row, third_row[:4] + b"\xff" * 4)), intake)
    assert "damaged" in intake.problems[0].fault
