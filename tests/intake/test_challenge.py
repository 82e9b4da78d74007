from datetime import datetime
from pathlib import Path

import pytest

from analytics.challenge.season import weeks_of
from analytics.challenge.week import recorded
from analytics.errors import InputError
from analytics.facts.challenge import BANS, RESULTS, SIGNUPS
from analytics.intake.challenge.documents import is_challenge, read_challenge
from analytics.rulebook.loading import built_in, overlaid
from analytics.rulebook.overlay import Overlay

WEEK = {"week": "week,date\nw1,2025-01-11", "signups": "member\nA\nB\nC\nD"}


def folder(name="w1", **tables):
    Path(name).mkdir(parents=True, exist_ok=True)
    for table, text in tables.items():
        Path(name, f"{table}.csv").write_text(text, encoding="utf-8")
    return Path(name)


def read(path, **settings):
    rulebook = overlaid(built_in("dcs"), [Overlay("test.toml", {"challenge": settings})])
    return read_challenge([path], rulebook=rulebook).documents


def problems(path):
    with pytest.raises(InputError) as raised:
        read(path)
    return raised.value.problems


def test_a_week_and_a_roster_are_told_from_a_championship_and_loose_results():
    assert is_challenge(folder(**WEEK))
    assert is_challenge(folder("roster", bans="member,date\nA,2025-01-01") / "bans.csv")
    assert not is_challenge(folder("cup", championship="championship\ncup", members="member\nA"))
    assert not is_challenge(folder("copa", pruebas="prueba\nx", inscripciones="jugador\nA"))
    assert not is_challenge(folder("club", **{"semana 1": "a,b,points_a,points_b\nP,Q,200,90"}))


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2025-09-13 11:50 AM EST", datetime(2025, 9, 13, 15, 50)),
        ("2025-01-11 11:50AM est", datetime(2025, 1, 11, 16, 50)),
        ("2025-09-13 11:50 (ET)", datetime(2025, 9, 13, 15, 50)),
        ("2025-09-12 9:00 PM PST", datetime(2025, 9, 13, 4)),
        ("2025-01-10 9:00 p.m. PST", datetime(2025, 1, 11, 5)),
    ],
)
def test_est_and_pst_are_the_clocks_of_new_york_and_los_angeles(typed, in_utc):
    [week] = read(folder(week=WEEK["week"], signups=f"member,logged_in\nA,{typed}"))
    assert week.facts[SIGNUPS]["logged_in"].to_list() == [in_utc]


def test_a_player_who_logs_in_at_ten_to_noon_est_in_september_is_seated():
    signups = "member,logged_in\nA,2025-09-13 11:50 AM EST\nB,2025-09-13 12:01 PM EST"
    [week] = read(folder(week="week,date\nw1,2025-09-13", signups=signups))
    assert weeks_of(week.facts)[0].admitted == {"A"}


@pytest.mark.parametrize("zone", ["CST", "MST"])
def test_an_abbreviation_with_several_meanings_is_refused(zone):
    signups = f"member,logged_in\nA,2025-09-13 11:50 {zone}"
    [problem] = problems(folder(week=WEEK["week"], signups=signups))
    assert "time zone" in problem.fault


def test_a_week_in_spanish_is_read_with_its_times_in_utc_and_its_ids_as_text():
    spanish = folder(
        semana="Semana;Fecha\nS1;25/01/2025",
        inscripciones="Socio;Hora\n007;2025-01-24 20:59 -08:00",
        resultados="Ronda;Mesa;Socio;Nombre;Tantos;Incidencia\n1;1;007;Ana;35;Desconexión",
    )
    [week] = read(spanish)
    assert week.facts[SIGNUPS]["signed_up"].to_list() == [datetime(2025, 1, 25, 4, 59)]
    assert week.facts[RESULTS].select("member", "incident").rows() == [("007", "disconnected")]


def test_sign_ups_with_no_times_keep_the_order_of_their_rows():
    [week] = read(folder(**WEEK | {"signups": "member\nC\nA\nB"}))
    assert list(weeks_of(week.facts)[0].signups) == ["C", "A", "B"]
    assert week.facts[SIGNUPS]["order"].to_list() == [1, 2, 3]


def test_a_week_records_the_settings_in_force():
    assert recorded(read(folder(**WEEK), goal=150)[0].facts).goal == 150


def test_the_roster_holds_only_the_tables_that_were_given():
    [roster] = read(folder("roster", bans="member,date,reason\nA,2025-01-01,trampa"))
    assert list(roster.facts.tables) == [BANS]


def test_every_impossible_result_is_named_in_one_run():
    results = """round,table,seat,member,score,incident
        1,1,1,A,200,
        1,1,1,B,100,
        1,1,3,C,,
        1,1,4,D,5O,
        1,,,E,100,
        1,2,1,F,,bye
        1,3,1,A,10,
        3,1,1,G,10,""".replace(" ", "")
    found = problems(folder(**WEEK, results=results))
    assert [p.lines for p in found] == [(2, 3), (2, 8), (4,), (5,), (6,), (7,), (9,)]


def test_a_table_holds_four_players_at_most():
    results = "round,table,member\n" + "\n".join(f"1,1,{member}" for member in "ABCDE")
    assert [p.lines for p in problems(folder(**WEEK, results=results))] == [(2, 3, 4, 5, 6)]


def test_two_weeks_of_a_season_cannot_share_an_id():
    folder("season/one", **WEEK), folder("season/two", **WEEK)
    [clash] = problems(Path("season"))
    assert "one" in clash.file and "two" in clash.fault


def test_a_week_needs_its_sign_ups():
    assert "no table 'signups'" in problems(folder(week=WEEK["week"]))[0].fault


def test_a_championship_among_the_weeks_is_not_skipped_in_silence():
    folder("all/w1", **WEEK), folder("all/cup", championship="championship\ncup")
    assert "is a championship" in problems(Path("all"))[0].fault


@pytest.mark.parametrize("name", ["results-round-1", "signups", "week"])
def test_one_file_of_a_week_points_to_its_folder(name):
    file = folder(**WEEK, **{"results-round-1": "round,table,member\n1,1,A"}) / f"{name}.csv"
    assert is_challenge(file)
    assert [p.cure for p in problems(file)] == ["Name its folder instead: w1"]


def tied(*draws):
    rows = [f"1,1,{member},90,{draw}" for member, draw in zip("BCD", draws, strict=True)]
    return folder(**WEEK, results="\n".join(["round,table,member,score,draw", "1,1,A,200,", *rows]))


def test_a_draw_that_skips_a_number_does_not_put_its_loser_ahead():
    assert [p.lines for p in problems(tied(1, 3, ""))] == [(4,)]


@pytest.mark.parametrize("draws", [(1, 2, ""), (1, 2, 3), (2, 3, 4)])
def test_a_draw_may_leave_out_its_last_player_or_number_them_all(draws):
    assert weeks_of(read(tied(*draws))[0].facts)[0].places == {"A": 1, "B": 2, "C": 3, "D": 4}


def test_a_ban_whose_id_lost_its_zeros_is_pointed_out():
    bans = "member,date\n007,2025-01-01\n13,2025-01-01"
    roster = folder("roster", members="member,name\n007,Ana\n013,Bea", bans=bans)
    [warning] = read_challenge([roster], rulebook=built_in("dcs")).warnings
    assert warning.lines == (3,) and "'13' is banned" in warning.fault
