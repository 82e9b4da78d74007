"""Ordinary ways to type results, and slips that would otherwise change a place in silence."""

import pytest

from analytics import standings
from analytics.facts.championship import ENTRIES, PLACES, RESULTS
from analytics.facts.committee import WITHDRAWALS
from tests.intake.typing_up import assert_said, folder, loose, problems, rows_of, whole, write

PAIRS = "round,table,a,b,points_a,points_b"
FOUR = "round,table,a1,a2,b1,b2,points_a,points_b"
PEOPLE = """athlete,name,federation
    A,Ana Gil,VEN
    B,Beto Roa-Paz,VEN
    C,Cris Ortega y Sol,VEN
    D,Dani Sol,VEN
    E,Eva Mar,VEN"""


def figures(text):
    table = standings(write("results.csv", text))
    return {
        name: (won, more) for name, won, more in table["entrant", "won", "effectiveness"].rows()
    }


def in_pairs(**tables):
    return folder(events="event,modality\nmain,pairs", athletes=PEOPLE, **tables)


def members(reading):
    entries = reading.documents[0].facts[ENTRIES].group_by("entrant").agg("athlete")
    return {entrant: "".join(sorted(athletes)) for entrant, athletes in entries.rows()}


@pytest.mark.parametrize(
    "again",
    [
        *("Beto Roa / Ana Gil", "Beto Roa/Ana Gil", "Beto Roa - Ana Gil", "Beto Roa-Ana Gil"),
        *("Beto Roa y Ana Gil", "BETO ROA & ANA GIL", "Ana Gil and Beto Roa", "Beto Roa + Ana Gil"),
        *('"Roa, Beto / Gil, Ana"', '"Beto Roa, Ana Gil"', "Beto Roa – Ana Gil"),
    ],
)
def test_a_pair_in_either_order_is_one_pair_named_as_first_written(again):
    text = f"{PAIRS}\n1,1,P,Ana Gil / Beto Roa,100,200\n2,1,{again},P,200,150"
    assert figures(text) == {"Ana Gil / Beto Roa": (2, 150), "P": (0, -150)}


def test_codes_in_the_other_order_are_two_pairs_only_if_they_share_a_round():
    assert figures(f"{PAIRS}\n1,1,1-2,2-1,200,100") == {"1-2": (1, 100), "2-1": (0, -100)}
    reading = loose(f"{PAIRS}\n1,1,11-12,P,200,5\n2,1,12-11,P,200,5")
    assert_said(reading.warnings, ((3,), "'12-11' is taken for the pair '11-12'"))


def test_a_pair_seated_in_both_orders_in_one_round_is_refused():
    text = f"{PAIRS}\n1,1,Ana / Luz,P,200,0\n1,2,Luz / Ana,Q,200,0"
    assert_said(problems(loose, text), ((2, 3), "more than once"))


@pytest.mark.parametrize("joiner", ["/", " - ", "-", " y ", " & "])
@pytest.mark.parametrize("entries", [None, "entrant,athlete\nP,A\nP,B\nQ,C\nQ,D"])
def test_a_pair_may_be_written_as_its_members(joiner, entries):
    one, other = f"Ana Gil{joiner}Beto Roa-Paz", f"Cris Ortega y Sol{joiner}dani sol"
    results = f"{PAIRS}\n1,1,{one},{other},200,0\n2,1,D{joiner}C,B{joiner}A,0,200"
    reading = whole(in_pairs(entries=entries, results=results))
    pairs = members(reading)
    scores = [(pairs[who], n) for who, n in rows_of(reading, RESULTS, "entrant", "points")]
    assert (scores, reading.warnings) == ([("AB", 200)] * 2 + [("CD", 0)] * 2, [])


def test_members_who_are_no_pair_are_refused_and_a_substitute_keeps_the_pair():
    results = f"{PAIRS}\n1,1,A / B,C / D,200,0\n2,1,A / E,C / D,200,0"
    assert_said(problems(whole, in_pairs(results=results)), ((3,), "is in 'A / B'"))
    change = "athlete,substitute,from_round\nB,E,2"
    reading = whole(in_pairs(results=results, substitutions=change))
    assert set(rows_of(reading, RESULTS, "entrant")) == {("A / B",), ("C / D",)}


def test_a_slip_in_one_member_is_named():
    found = problems(whole, in_pairs(results=f"{PAIRS}\n1,1,Ana Gil / Eva Marr,C / D,200,0"))
    assert_said(found, ((2,), "Did you mean 'Eva Mar'?"))


@pytest.mark.parametrize(
    "entries",
    [
        "Pareja;Jugador 1;Jugador 2\nP;Ana Gil;Beto Roa-Paz\nQ;C;D",
        "Pareja;Jugador;Jugador\nP;A;B\nQ;C;D",
        "Pair,Player 1,Player 2,Seed\nP,A,B,1\nQ,C,D,2",
        "Pareja;Integrantes\nP;Ana Gil y Beto Roa-Paz\nQ;C / D",
        "Pareja;Nombre\nP;Ana Gil\n;Beto Roa-Paz\nQ;C\n;D",
        "Jugador 1;Jugador 2\nA;B\nC;D",
        "Pareja\nAna Gil - Beto Roa-Paz\nC & D",
    ],
)
def test_entries_may_have_a_pair_on_each_row(entries):
    reading = whole(in_pairs(entries=entries, results=f"{PAIRS}\n1,1,B / A,D / C,200,0"))
    assert (sorted(members(reading).values()), reading.warnings) == (["AB", "CD"], [])


def test_entries_may_have_a_team_on_each_row():
    entries = "Equipo,Jugador 1,Jugador 2,Jugador 3\nSur,A,B,Eva Mar\nNorte,C,D,"
    events, results = "event,modality\nmain,teams", f"{FOUR}\n1,1,A,B,C,D,200,0"
    reading = whole(folder(events=events, athletes=PEOPLE, entries=entries, results=results))
    teams = dict(rows_of(reading, ENTRIES, "athlete", "team"))
    assert teams == {"A": "Sur", "B": "Sur", "E": "Sur", "C": "Norte", "D": "Norte"}


@pytest.mark.parametrize("header", ["Pareja", "entrant"])
@pytest.mark.parametrize("joiner", [" - ", " y "])
@pytest.mark.parametrize("athletes", [PEOPLE, None])
def test_a_final_table_may_join_a_pairs_members_in_any_way(header, joiner, athletes):
    places = f"Pos,{header},País\n1,Ana Gil{joiner}Eva Mar,VEN\n2,Sol y Luna,VEN"
    reading = whole(folder(events="event,modality\nmain,pairs", athletes=athletes, places=places))
    first = dict(rows_of(reading, PLACES, "place", "entrant"))[1]
    expected = ["A", "E"] if athletes else ["Ana Gil", "Eva Mar"]
    assert rows_of(reading, ENTRIES, "entrant", "athlete") == [(first, who) for who in expected]


@pytest.mark.parametrize("header", ["entrant", "Jugador", "Nombre"])
def test_a_withdrawal_may_give_a_name(header):
    withdrawals = f"{header},Ronda\nana gil,2"
    path = folder(athletes=PEOPLE, results=f"{FOUR}\n1,1,A,B,C,D,200,0", withdrawals=withdrawals)
    assert rows_of(whole(path), WITHDRAWALS, "entrant") == [("A",)]


def test_a_withdrawal_may_give_a_pairs_members():
    entries, withdrawals = "entrant,athlete\nP,A\nP,E", "Pareja,Ronda\nEva Mar y Ana Gil,2"
    reading = whole(in_pairs(entries=entries, withdrawals=withdrawals))
    assert rows_of(reading, WITHDRAWALS, "entrant") == [("P",)]


@pytest.mark.parametrize(
    "header",
    ["Nombre y apellidos", "NOMBRES Y APELLIDOS", "Apellidos y Nombre", "Name and surname"],
)
def test_a_whole_name_has_many_headers(header):
    assert rows_of(loose(f"Pos,{header}\n1,Ana Gil"), PLACES, "entrant") == [("Ana Gil",)]


@pytest.mark.parametrize(
    "nobody",
    ["BYE 1,BYE 2", "bye1,Bye #2", "BYE-A,BYE-B", "Libre 1,Libre 2", "(bye),-", "Descansa Nº 1,"],
)
def test_numbered_byes_are_nobody_and_their_score_is_none(nobody):
    expected = {"Eva": (1, 100), "Fito": (1, 100)}
    assert figures(f"{FOUR}\n1,2,Eva,Fito,{nobody},200,0") == expected
    assert figures(f"{FOUR}\n1,2,{nobody},Eva,Fito,0,200") == expected


@pytest.mark.parametrize(
    "text",
    [
        "round,table,side,entrant,points\n1,2,a,Eva,200\n1,2,b,BYE 1,0",
        "partida,mesa,secuencia,usuario,r1,r2\n1,2,1,Eva,200,0\n1,2,3,BYE 1,0,200",
        f"{PAIRS}\n1,2,Eva,BYE 1,200,0",
        f"{PAIRS}\n1,2,Eva,,bye,",
    ],
)
def test_a_numbered_bye_is_known_in_every_layout(text):
    assert figures(text) == {"Eva": (1, 100)}


def test_a_bye_as_one_partner_is_refused_unless_it_is_a_stand_in():
    results = f"{FOUR}\n1,1,A,BYE 1,C,D,200,0"
    assert_said(problems(loose, results), ((2,), "stand_in"))
    athletes = PEOPLE.replace("federation", "federation,stand_in") + "\nBYE 1,Bye 1,VEN,yes"
    reading = whole(folder(athletes=athletes, results=results))
    assert (len(rows_of(reading, RESULTS, "entrant")), reading.warnings) == (4, [])


@pytest.mark.parametrize("name", ["Fantasma", "FANTASMA 2", "Comodín", "Jugador fantasma", "Ghost"])
def test_a_made_up_name_suggests_a_stand_in(name):
    assert_said(loose(f"{FOUR}\n1,1,A,{name},C,D,200,0").warnings, ((2,), "stand_in"))
    assert_said(loose(f"Pos,Nombre\n1,Ana\n2,{name}").warnings, ((3,), "stand_in"))
    assert_said(whole(folder(athletes=f"{PEOPLE}\nX,{name},VEN")).warnings, ((7,), "stand_in"))


@pytest.mark.parametrize(
    "slip", ["Dani Sol 67", "Dani Sol67", "dani sol (120)", "67 Dani Sol", "D. Sol", "Sol Dani"]
)
def test_a_known_name_written_another_way_is_doubted(slip):
    reading = loose(f"{FOUR}\n1,1,A,B,C,Dani Sol,200,0\n2,1,A,C,B,{slip},200,2")
    assert_said(reading.warnings, ((2, 3), f"'{slip}'"))


def test_a_club_and_its_second_pair_are_not_doubted():
    assert loose(f"{PAIRS}\n1,1,Olmos,P,200,0\n1,2,Olmos 2,Q,200,0").warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "Pareja 1,Puntos,Pareja 2,Puntos\nOlmos,200,Pinos,100",
        "Pareja,Puntos,Pareja,Puntos\nOlmos,200,Pinos,100",
        "Pareja B,Tantos,Pareja A,Tantos\nPinos,100,Olmos,200",
        "Mesa,Equipo,Puntos,Puntos,Equipo\n1,Olmos,200,100,Pinos",
        "Pareja A,Pareja B,Puntos,Puntos\nOlmos,Pinos,200,100",
        "Pareja,Puntos,Sanción,Pareja,Puntos,Sanción\nOlmos,200,,Pinos,140,40",
        *(
            f"Pareja 1,Resultado,Pareja 2\nOlmos,{score},Pinos"
            for score in ("200-100", "200 – 100", "200:100", "200 a 100", "200/100", "200x100")
        ),
        "a,b,points_a,points_b\nOlmos,Pinos,200-100,",
    ],
)
def test_repeated_headers_and_scores_in_one_cell_follow_the_order_of_the_sides(text):
    assert figures(text) == {"Olmos": (1, 100), "Pinos": (0, -100)}


@pytest.mark.parametrize(
    "text",
    [
        "Jugador,Jugador,Puntos,Jugador,Jugador,Puntos\nA,B,200,C,D,100",
        "Jugador 1,Jugador 2,Puntos,Jugador 1,Jugador 2,Puntos\nA,B,200,C,D,100",
        "Pareja A,Pareja A,Pareja B,Pareja B,Resultado\nA,B,C,D,200-100",
        "a1,Puntos,b1,Puntos,a2,Puntos,b2,Puntos\nA,200,C,100,B,200,D,100",
    ],
)
def test_four_athletes_may_share_their_headers(text):
    assert figures(text) == {"A": (1, 100), "B": (1, 100), "C": (0, -100), "D": (0, -100)}


def test_a_penalty_after_each_athlete_is_that_athletes():
    head = "a1,Sanción,a2,Sanción,b1,Sanción,b2,Sanción,Puntos,Puntos"
    reading = loose(f"{head}\nA,,B,40,C,,D,,200,100")
    assert dict(rows_of(reading, RESULTS, "entrant", "penalty")) == {
        "A": 0,
        "B": 40,
        "C": 0,
        "D": 0,
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Jugador,Jugador,Jugador,Jugador,Puntos,Puntos\nA,B,C,D,200,1", "'a1', 'a2', 'b1', 'b2'"),
        ("a1,Sanción,a2,Sanción,b1,b2,points_a,points_b\nA,,B,40,C,D,200,1", "whose it is"),
        ("a,b,Resultado\nP,Q,W.O.", "a score for each side"),
        ("a,b,Resultado\nP,Q,200", "a score for each side"),
        ("a,b,points_a,points_b\nP,Q,W.O.,0", "either side"),
    ],
)
def test_what_order_cannot_settle_is_refused(text, words):
    (problem,) = problems(loose, text)
    assert words in str(problem)


def test_two_scores_in_a_cell_under_sides_in_reverse_are_read_as_shown_and_doubted():
    reading = loose("Pareja B,Pareja A,Marcador\nPinos,Olmos,100-200")
    assert rows_of(reading, RESULTS, "entrant", "points") == [("Olmos", 200), ("Pinos", 100)]
    assert_said(reading.warnings, ((2,), "taken as B's"))


def test_scores_that_always_put_the_winner_first_are_doubted():
    text = "a,b,Resultado\n" + "P,Q,200-100\n" * 8
    assert_said(loose(text).warnings, ((2,), "winner's first"))
    assert loose(f"{text}P,Q,100-200").warnings == []


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"a,b,points_a,points_b\nP,Q,200,{w}"
            for w in ("W.O.", "wo", "W/O", "NP", "Ausente", "FF")
        ),
        "a,b,points_a,points_b\nQ,P,w.o.,200",
        "a,b,Resultado\nP,Q,200-W.O.",
        "table,side,entrant,points\n1,a,P,200\n1,b,Q,W.O.",
    ],
)
def test_a_walk_over_in_place_of_a_score_is_an_absence(text):
    assert figures(text) == {"P": (1, 200), "Q": (0, -200)}


def test_a_walk_over_with_no_other_score_says_who_loses():
    assert_said(loose("a,b,points_a,points_b\nP,Q,,W.O.").warnings, ((2,), "taken as absent"))


@pytest.mark.parametrize(
    ("foot", "lines"),
    [
        (",,,,400,1.130", [4]),
        (",,,,400,", [4]),
        ("---,---,---,---,---,---", [4]),
        ("\nFirma del árbitro,,,Firma del director", [5]),
        (",,Árbitro: Luz Paz,Fecha: 3/5/2025", [4]),
        ("\n,,________,,________\n,,Luz Paz,,Noa Sol\n,,Árbitro,,Director", [5, 6, 7]),
        ("\n,,Luz Paz\n,,Juez principal", [5, 6]),
        (",,,,400,1130\n,,Firma:,Luz Paz", [4, 5]),
    ],
)
def test_bare_totals_and_signatures_under_the_table_are_left_out_and_told(foot, lines):
    text = f"{PAIRS}\n1,1,P,Q,200,1000\n1,2,R,S,200,130\n{foot}"
    reading = loose(text, goal=1000)
    told = [
        warning.lines[0] for warning in reading.warnings if "a note or a total" in warning.fault
    ]
    assert (len(rows_of(reading, RESULTS, "entrant")), told) == (4, lines)


def test_a_final_table_may_end_in_totals_and_a_signature():
    reading = loose("Pos,Nombre,G,Efect.\n1,Ana,2,35\nNC,Luz,1,−35\n,,3,0\n,Firma del juez")
    assert rows_of(reading, PLACES, "entrant") == [("Ana",), ("Luz",)]


def test_scores_that_are_no_totals_and_name_nobody_are_refused():
    text = f"{PAIRS}\n1,1,P,Q,200,10\n1,2,R,S,200,30\n1,3,,,200,40"
    assert_said(problems(loose, text), ((4,), "names no entrant"))


@pytest.mark.parametrize(
    ("penalty", "words"), [(39, "20%"), (40, ""), (200, ""), (201, "more than")]
)
def test_a_penalty_is_doubted_outside_a_fifth_of_the_goal_to_the_whole(penalty, words):
    reading = loose(f"{FOUR},penalty_a1\n1,1,A,B,C,D,205,100,{penalty}")
    assert_said(reading.warnings, *([((2,), words)] if words else []))


def test_a_bye_or_a_no_show_worth_more_than_the_goal_is_doubted():
    text = f"{FOUR},incident_a1\n1,1,A,B,C,D,,,absent\n1,,E,,,,,,bye"
    assert_said(loose(text, goal=99).warnings, ((2,), "no_show_points"), ((3,), "bye_points"))
    assert loose(text, goal=100).warnings == []


@pytest.mark.parametrize(
    ("rounds", "row", "words"),
    [
        (5, "4,1,300", ""),
        (5, "4,2,300", "only 5 rounds"),
        ("", "4,310,300", "lost 310"),
        (5, "4,1,3000", "figure of 3000"),
    ],
)
def test_a_final_tables_impossible_figures_are_doubted(rounds, row, words):
    places = f"entrant,place,won,lost,effectiveness\n1,1,{row}\n2,2,3,2,9\n3,3,2,3,0"
    reading = whole(
        folder(events=f"event,modality,rounds\nmain,individual,{rounds}", places=places)
    )
    assert_said(reading.warnings, *([((2,), words)] if words else []))
