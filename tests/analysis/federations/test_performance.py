import pytest

from analytics.analysis.federations.performance import card_rates, meetings, performance
from tests.building import bye, calculate, championship, match


def athletes(**federations):
    return [
        {"athlete": athlete, "name": athlete, "federation": federation}
        for federation, members in federations.items()
        for athlete in members.split()
    ]


def of_ven(*matches, ven="A B", cuw="W X Y Z", **more):
    facts = championship(*matches, athletes=athletes(VEN=ven, CUW=cuw), **more)
    return performance(calculate(facts)).filter(federation="VEN").row(0, named=True)


def width(row):
    return row["win_rate_high"] - row["win_rate_low"]


def test_only_matches_decided_by_play_count():
    row = of_ven(
        match(1, "A W", "X Y", 200, 150),
        bye(1, "B"),
        match(2, "A W", "X Y", incident={"X": "absent"}),
        match(3, "B W", "X Y", 100, 200),
        match(4, "B W", "X Y"),
    )
    assert (row["played"], row["won"], row["win_rate"]) == (2, 1, 0.5)
    assert row["effectiveness_per_match"] == (50 - 100) / 2


def test_a_fixed_pair_plays_one_match_not_two_and_gives_no_interval_alone():
    entries = "entrant,athlete\nP1,A\nP1,B\nP2,X\nP2,Y"
    played = (match(1, "P1", "P2", 200, 0), match(2, "P1", "P2", 0, 200))
    row = of_ven(*played, event={"modality": "pairs"}, entries=entries)
    assert (row["played"], row["win_rate_low"], row["win_rate_high"]) == (2, None, None)


def apart(*records):
    """Each athlete of VEN, at tables of their own, wins (1) and loses (0) as their record says."""
    matches = [
        match(number, f"V{athlete} W", "X Y", 200 * won, 200 * (1 - won))
        for athlete, record in enumerate(records)
        for number, won in enumerate(record, 1)
    ]
    return of_ven(*matches, ven=" ".join(f"V{athlete}" for athlete in range(len(records))))


def test_the_interval_is_wider_where_the_same_athletes_do_all_the_winning():
    assert width(apart(*[[1] * 4, [0] * 4] * 3)) > width(apart(*[[1, 0, 1, 0]] * 6)) + 0.15


def test_the_interval_is_wider_where_the_results_come_from_shared_tables():
    ven = " ".join(f"V{number}" for number in range(12))
    shared = [match(1, f"V{2 * n} V{2 * n + 1}", "X Y", 200 * (n % 2), 100) for n in range(6)]
    assert width(of_ven(*shared, ven=ven)) > width(apart(*[[0], [1]] * 6)) + 0.05


def test_independent_results_give_students_interval():
    row = apart([1], [1], [1], [0])
    # Effectiveness 200, 200, 200 and -200: mean 100, standard error 100, t(3) = 3.182.
    assert row["effectiveness_per_match_high"] == pytest.approx(100 + 318.2, abs=0.1)


def test_a_perfect_record_still_leaves_doubt():
    row = apart([1, 1], [1, 1], [1, 1])
    assert row["win_rate_low"] < 0.5
    assert row["win_rate_high"] == 1


def test_federations_meet_once_a_table_unless_one_sits_on_both_sides():
    facts = championship(
        match(1, "A B", "X Y", 200, 0),
        match(2, "A X", "B K", 0, 200),
        athletes=athletes(VEN="A B", CUW="X Y", ABH="K"),
    )
    assert meetings(calculate(facts))[:, :5].rows() == [
        ("ABH", "CUW", 1, 1, 0),
        ("CUW", "ABH", 1, 0, 1),
        ("CUW", "VEN", 1, 0, 1),
        ("VEN", "CUW", 1, 1, 0),
    ]


def test_the_card_rate_leaves_out_warnings_revoked_cards_and_accumulation():
    facts = championship(
        match(1, "A B", "X Y", 200, 0),
        match(2, "A B", "X Y", 200, 0),
        athletes=athletes(VEN="A B", CUW="X Y"),
        cards="""
            round,athlete,card,by_accumulation
            1,A,yellow,false
            1,B,warning,false
            2,A,red,true
            2,X,yellow,false
        """,
        appeals="round,athlete,sanction,decision,lodged\n2,X,yellow,revoked,2025-06-02",
    )
    rates = card_rates(calculate(facts))
    assert rates[:, :4].rows() == [("CUW", 4, 0, 0), ("VEN", 4, 1, 25)]
    # The tabled Poisson upper limits for no event and for one.
    assert rates["cards_per_hundred_high"].to_list() == pytest.approx(
        [3.689 * 25, 5.572 * 25], abs=0.02
    )
