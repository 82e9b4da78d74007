"""The optional settings of the ranking, its editions, and its balances and adjustments."""

from datetime import date
from decimal import Decimal

import pytest

from analytics.analysis.federations.medals import rank_federations
from analytics.analysis.participation import earnings
from analytics.rulebook.loading import load_rulebook
from analytics.shipped import shipped
from tests.building import calculate, championship, match
from tests.rules.ranking_lists import (
    POINTS,
    adjustment,
    balances,
    listed,
    notices,
    order,
    placed,
    points,
)

PAIRS = {"modality": "pairs"}
NO_BONUS = {"participation_bonus": 0}


def test_every_weight_multiplies_the_place_part_and_nothing_else():
    cup = championship(match(1, "A", "B", 200, 0), level="regional", event=PAIRS | {"weight": "3"})
    settings = {
        "place_points_by_modality": {"pairs": [80, 40]},
        "modality_weight": {"pairs": Decimal("0.75")},
        "field_size_weight": [{"entrants": 2, "weight": 2}],
        "per_win": 7,
    }
    assert points(cup, **settings)["A"] == 80 * 0.5 * 0.75 * 3 * 2 + 7 + 10


@pytest.mark.parametrize(("size", "weight"), [(3, 1), (4, 2), (7, 2), (8, 3), (500, 3)])
def test_a_field_has_the_weight_of_the_last_step_that_it_reaches(size, weight):
    steps = [{"entrants": 8, "weight": 3}, {"entrants": 4, "weight": 2}]
    cup = placed(A=1, event={"field_size": size})
    assert points(cup, field_size_weight=steps, **NO_BONUS) == {"A": 100 * weight}


def test_an_event_of_weight_0_gives_nothing_and_is_not_counted():
    cups = (placed("a", A=2, B=2), placed("b", A=1, C=2, event={"weight": "0"}))
    table = listed(*cups).table
    assert table.select("athlete", "place", "events").rows() == [("A", 1, 1), ("B", 1, 1)]


STRENGTH = {
    "field_strength": [{"top": 1, "adds": Decimal("0.5")}, {"top": 2, "adds": Decimal("0.1")}]
}


def test_field_strength_comes_from_the_list_of_the_eve_and_builds_on_itself():
    cups = (
        placed("a", A=1, B=2, C=3, end="2023-06-01"),
        placed("b", B=1, C=2, end="2024-06-01"),  # B is 2nd, so 1.1. Then B leads with 170.
        placed("c", C=1, B=2, end="2025-06-01"),  # B is 1st and C 2nd, with 106, so 1.6.
    )
    assert points(*cups, **STRENGTH, **NO_BONUS) == {"C": 40 + 66 + 160, "B": 170 + 96, "A": 100}
    calculation = calculate(*cups, ranking=POINTS | STRENGTH | NO_BONUS)
    assert sorted(earnings(calculation.narrowed("c"))["points"]) == [96, 160]


@pytest.mark.parametrize(("start", "earned"), [("2025-06-01", 100), ("2025-06-02", 150)])
def test_a_championship_that_ends_on_the_first_day_adds_no_strength(start, earned):
    cups = (placed("a", A=1), placed("b", B=1, A=None, start=start, end="2025-06-05"))
    assert points(*cups, **STRENGTH, **NO_BONUS)["B"] == earned


def test_field_strength_reads_the_whole_list_even_for_a_narrowed_one():
    facts = (balances(A=50), placed(B=1, A=None, event=PAIRS))
    assert points(*facts, narrowed=PAIRS, **STRENGTH, **NO_BONUS)["B"] == 150


@pytest.mark.parametrize(("wins", "a", "b"), [("entrant", 1, 1), ("own", 1, 0)])
def test_a_team_member_has_the_teams_wins_or_their_own(wins, a, b):
    entries = "entrant,athlete,team\nA,A,X\nB,B,X\nC,C,Y\nD,D,Y"
    played = (match(1, "A", "C", 200, 0), match(1, "D", "B", 200, 150))
    cup = championship(*played, event={"modality": "teams"}, entries=entries)
    earned = points(cup, wins=wins, per_win=1, **NO_BONUS)
    assert (earned["A"], earned["B"]) == (100 + a, 100 + b)


def test_a_published_table_of_teams_gives_nobody_their_own_wins_and_says_so():
    cup = championship(
        event={"modality": "teams"},
        entries="entrant,athlete,team\nA,A,X",
        places="entrant,place,won\nX,1,9",
    )
    ranking = listed(cup, wins="own", per_win=1)
    assert (ranking.table["points"].item(), notices(ranking)) == (110, ["wins_unknown"])


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ({}, 5.5),
        ({"round_results": "nearest"}, 6.5),
        ({"round_results": "down"}, 4.5),
        ({"round_totals": "nearest"}, 6),
        ({"round_totals": "down"}, 5),
    ],
)
def test_rounding_is_of_each_result_or_of_the_total_and_halves_go_up(settings, total):
    cups = (placed("a", A=1), placed("b", A=1))
    table = {"place_points": [Decimal("2.5")], "participation_bonus": Decimal("0.25")}
    assert points(*cups, **table, **settings) == {"A": total}


def test_totals_are_rounded_before_places_are_given():
    settings = {
        "place_points": [Decimal("5.4"), Decimal("4.6")],
        "tie_breaks": [],
        "round_totals": "nearest",
    }
    assert order(placed(A=1, B=2), **settings) == [("A", 1), ("B", 1)]


@pytest.mark.parametrize(
    ("as_of", "earned"),
    [("2026-05-31", 110), ("2026-06-01", 60), ("2026-07-05", 60), ("2026-07-06", 35)],
)
def test_a_result_counts_at_the_oldest_step_reached_and_its_bonus_never_ages(as_of, earned):
    steps = [{"days": 400, "weight": Decimal("0.25")}, {"months": 12, "weight": Decimal("0.5")}]
    assert points(placed(A=1), as_of=as_of, ageing=steps) == {"A": earned}


def test_the_best_results_are_chosen_after_ageing():
    cups = (placed("old", A=1, end="2024-06-01"), placed("new", A=2))
    ageing = [{"months": 12, "weight": Decimal("0.5")}]
    assert points(*cups, ageing=ageing, best_results=1, **NO_BONUS) == {"A": 60}


def test_of_equal_results_the_newer_counts():
    ledger = listed(placed("a", A=1, end="2024-06-01"), placed("b", A=1), best_results=1).ledger
    assert ledger.filter("counted")["championship"].to_list() == ["b"]


@pytest.mark.parametrize(
    ("limit", "total"),
    [
        ({"best_per_level": {"world": 1}}, 100 + 50),
        ({"best_per_modality": {"individual": 1}}, 100 + 60),
        ({"best_per_level": {"world": 0}}, 50 + 10),
    ],
)
def test_a_result_that_is_passed_over_leaves_its_room_to_the_next(limit, total):
    cups = (
        placed("a", A=1),
        placed("b", A=2, event=PAIRS),
        placed("c", A=1, level="regional"),
        placed("d", A=4, level="regional"),
    )
    assert points(*cups, best_results=2, **limit) == {"A": total + 4 * 10}


def test_too_few_events_leave_an_athlete_out_unless_they_have_a_balance():
    facts = (placed("a", A=1, B=2, C=3), placed("b", A=1), balances(C=1))
    assert points(*facts, minimum_events=2) == {"A": 220, "C": 51}


@pytest.mark.parametrize(
    ("tie_breaks", "first"),
    [(["countback"], "A"), (["wins"], "B"), (["effectiveness", "wins"], "C")],
)
def test_equal_totals_go_by_the_tie_breaks_in_order(tie_breaks, first):
    cup = championship(places="entrant,place,won,effectiveness\nA,1,3,10\nB,2,4,10\nC,3,2,90")
    assert order(cup, place_points=[], tie_breaks=tie_breaks)[0] == (first, 1)


EDITION = {"from": date(2026, 1, 1), "place_points": [7], "best_results": 1}


@pytest.mark.parametrize(("start", "earned"), [("2025-12-31", 110), ("2026-01-01", 17)])
def test_a_result_is_valued_by_the_edition_of_its_championships_first_day(start, earned):
    cup = placed(A=1, start=start, end="2026-01-03")
    assert points(cup, as_of="2026-02-01", editions=[EDITION]) == {"A": earned}


@pytest.mark.parametrize(
    ("as_of", "earned", "notice"),
    [("2025-12-31", 220, "original_edition"), ("2026-01-01", 120, "edition")],
)
def test_a_list_is_compiled_by_the_edition_of_its_date_and_says_which(as_of, earned, notice):
    ranking = listed(placed("a", A=1), placed("b", A=1), as_of=as_of, editions=[EDITION])
    assert (ranking.table["points"].item(), notices(ranking)) == (earned, [notice])


def test_balances_stand_for_everything_up_to_their_day_and_leave_earlier_lists_alone():
    facts = (
        placed("inside", A=1, B=2, end="2024-12-31"),
        placed("after", A=2, end="2025-01-01"),
        balances("2024-12-31", A="822.5", Z=40),
        placed("earlier", B=1, end="2024-01-01"),
    )
    assert points(*facts) == {"A": 822.5 + 70, "Z": 40}
    assert points(*facts, as_of="2024-12-30") == {"B": 110}
    assert listed(*facts).table.select("name", "events").row(1) == ("Z", 0)


def test_only_the_latest_balances_of_the_lists_own_modality_count():
    facts = (balances("2023-12-31", A=1, B=1), balances(A=5), balances(modality="pairs", C=9))
    assert points(*facts) == {"A": 5}
    assert points(*facts, narrowed=PAIRS) == {"C": 9}
    assert points(*facts, narrowed={"category": "u18"}) == {}


def test_a_balance_ages_and_expires_but_takes_no_room_among_the_best():
    facts = (balances("2024-12-31", A=400), placed(A=4, end="2025-12-01"))
    ageing = [{"months": 12, "weight": Decimal("0.5")}]
    assert points(*facts, ageing=ageing, best_results=1) == {"A": 200 + 30}
    assert points(*facts, window_months=12) == {"A": 30}


def test_an_adjustment_counts_unaged_after_the_balances_and_lists_nobody():
    facts = (
        balances("2024-06-30", A=100),
        adjustment("2024-06-30", "A", -1),
        adjustment("2024-07-01", "A", -20),
        adjustment("2026-01-02", "A", -3),
        adjustment("2025-01-01", "B", 50),
    )
    assert points(*facts, ageing=[{"months": 12, "weight": Decimal("0.5")}]) == {"A": 50 - 20}


def test_a_list_of_one_modality_has_no_adjustments():
    facts = (placed(A=1, event=PAIRS), adjustment("2025-07-01", "A", 5))
    assert (points(*facts), points(*facts, narrowed=PAIRS)) == ({"A": 115}, {"A": 110})


def test_the_federation_ranking_credits_each_to_the_federation_of_its_day():
    facts = (balances(A=100), adjustment("2025-01-01", "A", -5), placed(A=1))
    table = rank_federations(listed(*facts, adjustment("2025-07-01", "A", 2)).ledger)
    columns = ("federation", "points", "balance", "adjustments")
    assert table.select(columns).rows() == [("VEN", 112, 0, 2), ("PAN", 95, 100, -5)]


def test_a_level_that_matches_nothing_brings_a_warning():
    ranking = listed(placed(A=1), level_weight={"world": 1, "regional.pairs": 2})
    assert [(one.code, one.values["key"]) for one in ranking.notices] == [
        ("unmatched_key", "regional.pairs")
    ]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"ageing": [{"months": 12, "weight": 50}]}, "worth more"),
        ({"ageing": [{"days": 400, "weight": 0}], "window_months": 12}, "never reached"),
        ({"place_points": [100, 8, 60]}, "place 3 earns more"),
        ({"best_per_level": {"world": 0}}, "no 'world' result counts"),
        ({"modality_weight": {"teams": 2}}, "names 'teams', which matches nothing"),
    ],
)
def test_a_setting_that_is_probably_a_slip_is_doubted(settings, words):
    [notice] = listed(placed(A=1), **settings).notices
    assert words in str(notice)


@pytest.mark.parametrize("name", ["plain-sum", "rolling-form", "strong-fields"])
def test_an_example_rulebook_is_never_taken_for_the_federations(name):
    file = shipped("data") / "rulebooks" / f"{name}.toml"
    assert file.read_text(encoding="utf-8").startswith("# AN EXAMPLE from dominorank")
    assert notices(listed(placed(A=1), **dict(load_rulebook(file).ranking)))[0] == "example_points"
