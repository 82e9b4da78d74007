from datetime import date

import pytest

from analytics.facts.document import Facts
from analytics.facts.identity import with_merges
from analytics.facts.register import MERGES
from analytics.rules.discipline import sanctions, unserved_suspensions
from analytics.rules.finality import finality
from tests.building import championship, rows, rulebook


def cup(cards="athlete,card", **more):
    return championship(cards=cards.replace(" ", "\n"), places="entrant,place\n1,1\n2,2", **more)


def counts(*championships, on="2025-12-31", **settings):
    facts = with_merges(Facts.concat(championships))
    table = sanctions(facts, rulebook(discipline=settings).discipline, date.fromisoformat(on))
    return table.select("athlete", "count", "status").rows()


def test_yellow_counts_one_red_two_black_three_and_a_warning_is_no_card():
    shown = cup("athlete,card 1,yellow 2,red 3,black 4,warning")
    assert counts(shown) == [("1", 1, "yellow"), ("2", 2, "red"), ("3", 3, "black")]


def test_cards_add_up_across_competitions():
    cups = [cup("athlete,card 1,yellow", id=f"c{m}", end=f"2025-0{m}-01") for m in (1, 2, 3, 4)]
    days = ("2025-01-31", "2025-02-01", "2025-03-01", "2025-04-01")
    assert [counts(*cups, on=day)[0][1:] for day in days] == [
        (1, "yellow"),
        (2, "red"),
        (3, "black"),
        (4, "black"),
    ]


def test_the_count_lasts_to_31_december_and_is_gone_on_1_january():
    shown = cup("athlete,card 1,red")
    assert counts(shown, on="2025-12-31") == [("1", 2, "red")]
    assert counts(shown, on="2026-01-01") == []


def test_a_card_counts_from_its_own_date_or_else_the_championships_start():
    cards = "athlete,card,date 1,yellow, 1,yellow,2026-01-01 2,yellow,2025-12-31"
    over_new_year = cup(cards, start="2025-12-30", end="2026-01-02")
    assert counts(over_new_year, on="2025-12-29") == []
    assert counts(over_new_year, on="2025-12-30") == [("1", 1, "yellow")]
    assert counts(over_new_year, on="2025-12-31") == [("1", 1, "yellow"), ("2", 1, "yellow")]
    assert counts(over_new_year, on="2026-01-01") == [("1", 1, "yellow")]


def test_a_card_given_for_accumulation_adds_nothing():
    shown = cup("athlete,card,by_accumulation 1,yellow, 1,yellow, 1,red,true 2,red,true")
    assert counts(shown) == [("1", 2, "red"), ("2", 0, None)]


def appeal(sanction, decision="revoked"):
    return (
        f"athlete,sanction,lodged,decided,decision\n1,{sanction},2025-06-02,2025-07-01,{decision}"
    )


def test_a_revoked_card_is_gone_even_from_the_list_of_an_earlier_day():
    shown = cup("athlete,card 1,yellow 1,red", appeals=appeal("red"))
    assert counts(shown, on="2025-06-30") == [("1", 1, "yellow")]
    assert counts(shown, on="2025-07-01") == [("1", 1, "yellow")]


def test_a_confirmed_card_goes_on_counting():
    assert counts(cup("athlete,card 1,red", appeals=appeal("red", "confirmed"))) == [
        ("1", 2, "red")
    ]


def test_one_appeal_revokes_one_of_two_like_cards():
    shown = cup("athlete,card 1,yellow 1,yellow", appeals=appeal("yellow"))
    assert counts(shown) == [("1", 1, "yellow")]


def test_an_appeal_with_no_round_revokes_a_card_only_if_just_one_can_be_meant():
    assert counts(cup("round,athlete,card 3,1,yellow", appeals=appeal("yellow"))) == []
    two = cup("round,athlete,card 3,1,yellow 4,1,yellow", appeals=appeal("yellow"))
    assert counts(two) == [("1", 2, "red")]


def test_merged_athletes_have_one_count():
    merge = Facts({MERGES: rows(MERGES, "duplicate,athlete\n9,1", register="athletes")})
    cups = cup("athlete,card 1,yellow"), cup("athlete,card 9,yellow", id="other")
    assert counts(*cups, merge) == [("1", 2, "red")]


def test_numbers_are_listed_in_the_order_that_a_reader_expects():
    listed = counts(cup("athlete,card 10,red N2,red 9,red 007,red"))
    assert [athlete for athlete, *_ in listed] == ["007", "9", "10", "N2"]


@pytest.mark.parametrize(
    ("card", "setting", "expected"),
    [
        ("yellow", {"yellow_counts": 2}, (2, "red")),
        ("red", {"red_counts": 3}, (3, "black")),
        ("black", {"black_counts": 5}, (5, "black")),
        ("red", {"red_at": 3}, (2, "yellow")),
        ("black", {"black_at": 4}, (3, "red")),
    ],
)
def test_weights_and_thresholds_are_settings(card, setting, expected):
    assert counts(cup(f"athlete,card 1,{card}"), **setting) == [("1", *expected)]


@pytest.mark.parametrize(("decision", "listed"), [("revoked", 0), ("confirmed", 1)])
def test_a_suspension_is_no_longer_announced_once_its_card_is_revoked(decision, listed):
    period = "athlete,start,end\n1,2025-06-02,2026-06-01"
    facts = cup("athlete,card 1,black", suspensions=period, appeals=appeal("black", decision))
    assert unserved_suspensions(facts, date(2025, 6, 1)).height == listed


@pytest.mark.parametrize(
    ("day", "listed"),
    [("2025-05-31", 0), ("2025-06-01", 1), ("2026-06-09", 1), ("2026-06-10", 0)],
)
def test_a_suspension_is_listed_from_its_championship_to_its_last_day(day, listed):
    facts = cup(suspensions="athlete,start,end\n1,2025-06-10,2026-06-09")
    assert unserved_suspensions(facts, date.fromisoformat(day)).height == listed


def status(facts, day):
    return finality(facts, rulebook().discipline, date.fromisoformat(day))["status"].item()


def test_results_are_provisional_on_day_15_and_final_on_day_16():
    assert status(cup(), "2025-06-16") == "provisional"
    assert status(cup(), "2025-06-17") == "final"


def test_an_appeal_keeps_results_provisional_until_the_day_it_is_decided():
    appealed = cup("athlete,card 1,red", appeals=appeal("red", "confirmed"))
    assert status(appealed, "2025-06-30") == "provisional"
    assert status(appealed, "2025-07-01") == "final"


def test_an_open_protest_keeps_results_provisional_until_the_board_declares_them_final():
    protested = cup(protests="lodged\n2025-06-01", declarations="final_from\n2026-01-10")
    assert status(protested, "2026-01-09") == "provisional"
    assert status(protested, "2026-01-10") == "final"
