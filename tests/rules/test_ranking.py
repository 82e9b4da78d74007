from datetime import date
from decimal import Decimal
from fractions import Fraction

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.facts.championship import EVENTS, PLACES
from analytics.rulebook.loading import built_in
from analytics.rules.ranking.exact import exact_totals
from tests.building import championship, match
from tests.rules.ranking_lists import listed, notices, order, placed, points


def test_only_place_points_are_weighted():
    cup = championship(match(1, "A", "B", 200, 0), level="regional")
    assert points(cup, per_win=3) == {"A": 50 + 3 + 10, "B": 30 + 10}


def test_the_unplaced_and_those_past_the_table_get_just_the_bonus():
    assert points(placed(A=4, B=5, C=None)) == {"A": 30, "B": 10, "C": 10}


def test_a_level_with_no_weight_is_left_out_with_a_notice():
    ranking = listed(placed(A=1, level="national"))
    assert ranking.table.is_empty()
    assert notices(ranking) == ["level_without_weight"]


def test_an_unfinished_event_earns_nothing_with_a_notice():
    ranking = listed(championship(match(1, "A", "B", 200, 0), event={"rounds": 2}))
    assert ranking.table.is_empty()
    assert notices(ranking) == ["unfinished_event"]


def test_an_entrant_absent_from_every_round_earns_nothing_but_one_match_is_enough():
    absent = match(1, "A", "B", incident={"B": "absent"})
    assert points(championship(absent)) == {"A": 110}
    assert points(championship(absent, match(2, "A", "B", 200, 0))) == {"A": 110, "B": 70}


@pytest.mark.parametrize(("shared", "each"), [("full", 40), ("split", (40 + 20 + 0) / 3)])
def test_shared_places_get_the_full_points_or_split_those_they_fill(shared, each):
    cup = placed(A=1, B=2, C=3, D=3, E=3)
    assert points(cup, shared_places=shared, participation_bonus=0)["D"] == each


@pytest.mark.parametrize(("bonus_per", "bonus"), [("event", 20), ("championship", 10)])
def test_the_bonus_comes_once_an_event_or_once_a_championship(bonus_per, bonus):
    cup = placed(A=1)
    for table in (EVENTS, PLACES):
        second = cup[table].with_columns(event=pl.lit("second"))
        cup = cup.replacing(table, pl.concat([cup[table], second]))
    table = listed(cup, bonus_per=bonus_per).table
    assert table.select("points", "bonus", "events").row(0) == (200 + bonus, bonus, 2)


@pytest.mark.parametrize(
    ("end", "months", "last_day", "expires"),
    [
        ("2024-10-26", 24, "2026-10-25", "2026-10-26"),
        ("2024-02-29", 12, "2025-02-28", "2025-03-01"),
        ("2025-02-28", 1, "2025-03-27", "2025-03-28"),
        ("2025-01-31", 1, "2025-02-28", "2025-03-01"),
    ],
)
def test_a_championship_counts_from_its_last_day_until_it_expires(end, months, last_day, expires):
    cup = placed(A=1, end=end)
    for day in (end, last_day):
        ledger = listed(cup, as_of=day, window_months=months).ledger
        assert ledger["expires"].to_list() == [date.fromisoformat(expires)]
    assert points(cup, as_of=expires, window_months=months) == {}


def test_a_championship_that_has_not_ended_does_not_count():
    assert points(placed(A=1, end="2025-06-01"), as_of="2025-05-31") == {}


def test_the_best_results_count_but_every_bonus_does():
    cups = (placed("a", A=1, level="regional"), placed("b", A=2), placed("c", A=4))
    assert points(*cups, best_results=1) == {"A": 60 + 30}
    assert points(*cups, best_results=2) == {"A": 60 + 50 + 30}


def test_equal_totals_go_to_the_best_places_and_are_otherwise_shared():
    cups = (placed("a", A=2, B=1, C=1, D=None), placed("b", A=3))
    assert order(*cups, participation_bonus=0) == [("B", 1), ("C", 1), ("A", 3), ("D", 4)]


def test_a_place_that_scores_nothing_still_breaks_a_tie():
    cups = (placed("a", A=1, B=1, C=1), placed("b", A=None, B=10, C=9))
    assert order(*cups) == [("C", 1), ("B", 2), ("A", 3)]


def test_tenths_add_up_exactly():
    # As floats, 0.1 + 0.2 is more than 0.3 and would put A first.
    table = [Decimal("0.3"), Decimal("0.2"), Decimal("0.1")]
    cups = (placed("a", B=1, A=2), placed("b", A=3))
    ranking = listed(*cups, place_points=table, participation_bonus=0).table
    assert ranking.select("athlete", "points", "decided_by").row(0) == ("B", 0.3, "countback")


def test_three_thirds_tie_with_a_whole():
    thirds = [placed(id, A=1, X=1, Y=1) for id in "abc"]
    settings = {"place_points": [1], "participation_bonus": 0, "shared_places": "split"}
    ranking = listed(*thirds, placed("d", B=1), **settings).table
    assert set(ranking["points"]) == {1}
    assert ranking.filter(athlete="B")["place"].item() == 4


def test_sums_too_close_for_floats_keep_their_order():
    terms = pl.DataFrame({"who": ["A", "B"], "exact_points": [str(1 + Fraction(1, 10**30)), "1"]})
    assert exact_totals(terms, ["who"], "points").sort("exact_order")["who"].to_list() == ["B", "A"]


def test_each_category_has_its_own_list():
    cups = (placed("a", A=1), placed("b", B=1, event={"category": "u15"}))
    assert points(*cups) == {"A": 110}
    assert points(*cups, narrowed={"category": "u15"}) == {"B": 110}
    assert points(*cups, narrowed={"modality": "pairs"}) == {}


def test_narrowing_to_a_gender_renumbers_the_list_but_not_the_events():
    athletes = "athlete,name,federation,gender\nA,A,VEN,male\nB,B,VEN,female\nC,C,VEN,"
    ranking = listed(placed(A=1, B=2, C=3, athletes=athletes), narrowed={"gender": "female"})
    assert ranking.table.select("athlete", "place", "points").rows() == [("B", 1, 70)]
    assert notices(ranking) == ["gender_unknown"]


@pytest.mark.parametrize(("as_of", "federation"), [("2025-05-31", "VEN"), ("2025-06-01", "PAN")])
def test_a_list_shows_the_federation_of_the_latest_championship_up_to_its_date(as_of, federation):
    first = placed("a", A=1, end="2024-06-01", athletes="athlete,name,federation\nA,A,VEN")
    second = placed("b", A=1, end="2025-06-01", athletes="athlete,name,federation\nA,A,PAN")
    assert listed(first, second, as_of=as_of).table["federation"].item() == federation


def test_the_example_table_says_so_until_it_is_adopted():
    example = {"place_points": list(built_in().ranking.place_points)}
    assert notices(listed(placed(A=1), **example)) == ["example_points"]
    assert notices(listed(placed(A=1), **example, adopted=True)) == []


@given(
    modality=st.sampled_from(["pairs", "teams"]),
    losing_scores=st.lists(st.sampled_from([0, 100]), min_size=4, max_size=4),
    shared=st.sampled_from(["full", "split"]),
    per_win=st.integers(0, 3),
)
def test_members_of_a_pair_or_team_get_equal_points(modality, losing_scores, shared, per_win):
    tables = zip((1, 1, 2, 2), "PRPQ", "QSRS", losing_scores, strict=True)
    team_of = {"P": "X", "S": "X", "Q": "Y", "R": "Y"} if modality == "teams" else {}
    entries = [
        {"entrant": pair, "athlete": pair + seat, "team": team_of.get(pair)}
        for pair in "PQRS"
        for seat in "12"
    ]
    cup = championship(
        *(match(round, a, b, 200, score) for round, a, b, score in tables),
        event={"modality": modality},
        entries=entries,
    )
    earned = points(cup, shared_places=shared, per_win=per_win)
    assert len(earned) == 8
    by_entrant = {(team_of.get(athlete[0], athlete[0]), own) for athlete, own in earned.items()}
    assert len(by_entrant) == (2 if modality == "teams" else 4)
