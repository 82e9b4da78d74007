import pytest

from analytics.rules.audit import cards
from tests.building import championship
from tests.rules.audit.auditing import codes, podium, table_of_four

BLACK = "athlete,card\n1,black"


@pytest.mark.parametrize(
    ("day", "outside"),
    [("2025-05-29", True), ("2025-05-30", False), ("2025-06-01", False), ("2025-06-02", True)],
)
def test_a_card_is_dated_within_its_championship(day, outside):
    cup = podium("1", start="2025-05-30", cards=f"athlete,card,date\n1,yellow,{day}")
    assert codes(cards.check, cup) == ["card_outside_dates"] * outside


def test_a_card_by_accumulation_needs_the_cards_that_add_up_to_it():
    def accumulated(yellows):
        shown = "athlete,card,by_accumulation\n1,red,true" + "\n1,yellow," * yellows
        return codes(cards.check, podium("1", cards=shown))

    assert accumulated(1) == ["accumulation_unsupported"]
    assert accumulated(2) == []


def test_a_card_for_a_stranger_is_reported_only_where_the_whole_field_is_known():
    shown = "athlete,card\n9,yellow"
    assert codes(cards.check, championship(table_of_four(), cards=shown)) == [
        "sanction_outside_event"
    ]
    assert codes(cards.check, podium("1", cards=shown)) == []


def test_only_a_black_card_that_expels_calls_for_a_suspension():
    assert codes(cards.check, podium("1", cards=BLACK)) == ["suspension_missing"]
    assert (
        codes(cards.check, podium("1", cards=BLACK), discipline={"min_suspension_years": 0}) == []
    )
    assert codes(cards.check, podium("1", cards="athlete,card\n1,red\n1,yellow")) == []


@pytest.mark.parametrize(
    ("end", "wrong"),
    [("2026-05-31", True), ("2026-06-01", False), ("2028-06-02", False), ("2028-06-03", True)],
)
def test_a_suspension_lasts_from_one_year_to_three(end, wrong):
    cup = podium("1", cards=BLACK, suspensions=f"athlete,start,end\n1,2025-06-02,{end}")
    assert codes(cards.check, cup) == ["suspension_length"] * wrong


def test_the_longest_suspension_is_a_setting():
    cup = podium("1", cards=BLACK, suspensions="athlete,start,end\n1,2025-06-02,2029-06-01")
    assert codes(cards.check, cup, discipline={"max_suspension_years": 4}) == []
