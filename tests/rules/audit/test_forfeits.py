import pytest

from analytics.rules.audit import forfeits
from tests.building import championship, match
from tests.rules.audit.auditing import codes, entries, found, podium, table_of_four


def cup(cards="", incident=None, **more):
    """Athlete 3 has the `incident`, in the first of two rounds."""
    played = table_of_four(1, incident={"3": incident}), table_of_four(2)
    return championship(*played, cards=f"round,athlete,card,by_accumulation\n{cards}", **more)


@pytest.mark.parametrize(
    ("cards", "incident", "expected"),
    [
        ("1,3,red,", "red", []),
        (",3,red,", "red", []),
        ("1,3,red,", "sheet_error", []),
        ("1,3,red,", None, ["red_card_without_forfeit"]),
        (",3,red,", None, []),
        ("2,3,black,", None, ["black_card_without_forfeit"]),
        ("1,3,yellow,", None, []),
        ("", "red", ["forfeit_without_card"]),
        ("1,3,yellow,", "red", ["forfeit_without_card"]),
        ("1,4,red,", "red", ["red_card_without_forfeit", "forfeit_without_card"]),
        ("1,3,yellow,", "absent", []),
        ("", "absent", ["no_show_without_card"]),
        ("1,3,warning,", "absent", ["no_show_without_card"]),
        ("2,3,yellow,", "absent", ["no_show_without_card"]),
        ("1,3,yellow,\n1,3,yellow,", "red", []),
        ("1,3,yellow,\n2,3,yellow,\n2,3,red,true", None, ["accumulation_without_forfeit"]),
    ],
)
def test_cards_and_forfeits_must_account_for_each_other(cards, incident, expected):
    assert codes(forfeits.check, cup(cards, incident)) == expected


def test_a_finding_names_both_the_card_and_the_result():
    [finding] = found(forfeits.check, cup("1,3,red,"))
    assert (finding["file"], finding["lines"]) == ("cards.csv", [2])
    assert finding["other_rows"] == ["results.csv:4"]


@pytest.mark.parametrize(
    ("earlier", "expected"), [("2024-12-31", []), ("2025-01-01", ["accumulation_without_forfeit"])]
)
def test_a_second_yellow_costs_the_match_only_within_the_year(earlier, expected):
    first = podium("3", id="old", end=earlier, cards="athlete,card\n3,yellow")
    assert codes(forfeits.check, cup("1,3,yellow,"), first) == expected


def test_a_revoked_card_needs_no_forfeit_and_still_explains_one():
    appeal = "round,athlete,sanction,lodged,decision\n1,3,red,2025-06-02,revoked"
    assert codes(forfeits.check, cup("1,3,red,", appeals=appeal)) == []
    assert codes(forfeits.check, cup("1,3,red,", "red", appeals=appeal)) == []


def test_cards_in_an_event_without_results_contradict_nothing():
    assert codes(forfeits.check, podium("1", cards="round,athlete,card\n2,1,red")) == []


def test_one_members_card_explains_a_pairs_no_show():
    late = championship(
        match(1, "P", "Q", incident={"Q": "absent"}),
        event={"modality": "pairs"},
        entries=entries(P="1 2", Q="3 4"),
        cards="round,athlete,card\n1,4,yellow",
    )
    assert codes(forfeits.check, late) == []


def test_the_empty_seat_of_someone_who_has_withdrawn_needs_no_card():
    def withdrawn(round):
        return codes(
            forfeits.check, cup("", "absent", withdrawals=f"entrant,from_round\n3,{round}")
        )

    assert withdrawn(1) == []
    assert withdrawn(2) == ["no_show_without_card"]


def test_signalling_sanctions_both_partners():
    def signalled(cards):
        return championship(table_of_four(), cards=f"round,athlete,card,signalling\n{cards}")

    assert codes(forfeits.check, signalled("1,1,yellow,true\n1,2,yellow,true")) == []
    [finding] = found(forfeits.check, signalled("1,1,yellow,true"))
    assert (finding["code"], finding["partner"]) == ("signalling_partner_without_card", "2")


def test_nobody_plays_in_the_round_after_being_put_out():
    assert codes(forfeits.check, cup(disqualifications="round,athlete\n2,3")) == []
    assert codes(forfeits.check, cup(disqualifications="round,athlete\n1,3")) == [
        "played_after_exclusion"
    ]
    assert codes(forfeits.check, cup("1,3,black,", "red")) == ["played_after_exclusion"]
