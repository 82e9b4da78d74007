from datetime import date

import pytest

from analytics.rules.audit import appeals
from tests.building import championship
from tests.rules.audit.auditing import codes, podium, table_of_four

RED = "round,athlete,card\n1,3,red"


def appealed(incident="red", **details):
    """The championship ends on 1 June 2025."""
    appeal = {"round": 1, "athlete": "3", "sanction": "red", "lodged": "2025-06-02", **details}
    return championship(table_of_four(incident={"3": incident}), cards=RED, appeals=[appeal])


def test_an_appeal_is_in_time_on_day_15_and_late_on_day_16():
    assert codes(appeals.check, appealed(lodged="2025-06-16", decision="confirmed")) == []
    late = appealed(lodged="2025-06-17", decision="confirmed")
    assert codes(appeals.check, late) == ["appeal_late"]
    assert codes(appeals.check, late, discipline={"appeal_days": 16}) == []


def test_an_open_appeal_is_overdue_on_day_61():
    assert codes(appeals.check, appealed(), day=date(2025, 8, 1)) == ["appeal_open"]
    assert codes(appeals.check, appealed(), day=date(2025, 8, 2)) == ["appeal_overdue"]
    longer = {"decision_days": 61}
    assert codes(appeals.check, appealed(), day=date(2025, 8, 2), discipline=longer) == [
        "appeal_open"
    ]


@pytest.mark.parametrize(("day", "late"), [("2025-08-01", False), ("2025-08-02", True)])
def test_a_decision_is_in_time_on_day_60(day, late):
    cup = appealed(decided=day, decision="confirmed")
    assert codes(appeals.check, cup, day=date(2026, 1, 1)) == ["appeal_decided_late"] * late


@pytest.mark.parametrize("slip", [{"round": 2}, {"athlete": "4"}, {"sanction": "yellow"}])
def test_an_appeal_must_name_a_recorded_sanction(slip):
    assert codes(appeals.check, appealed(decision="revoked", **slip)) == ["appeal_unmatched"]


@pytest.mark.parametrize(
    ("incident", "decided", "expected"),
    [
        ("red", {"forfeit": "stands"}, []),
        (None, {"forfeit": "stands"}, ["forfeit_not_kept"]),
        ("red", {}, ["forfeit_undecided"]),
        ("red", {"round": None}, ["forfeit_undecided"]),
        (None, {}, []),
        ("red", {"forfeit": "replaced"}, ["forfeit_not_replaced"]),
        (None, {"forfeit": "replaced", "points_for": 100, "points_against": 200}, []),
        (None, {"forfeit": "replaced", "points_for": 101}, ["forfeit_not_replaced"]),
        (None, {"forfeit": "replaced", "points_against": 201}, ["forfeit_not_replaced"]),
    ],
)
def test_the_results_must_follow_a_revocation(incident, decided, expected):
    assert codes(appeals.check, appealed(incident, decision="revoked", **decided)) == expected


@pytest.mark.parametrize(
    ("outcome", "expected"),
    [
        (",", ["protest_open"]),
        ("2025-06-03,rejected", []),
        ("2025-06-03,", ["decision_missing", "protest_open"]),
    ],
)
def test_a_protest_is_open_until_it_has_a_decision(outcome, expected):
    cup = podium("1", protests=f"lodged,decided,decision\n2025-06-01,{outcome}")
    assert codes(appeals.check, cup) == expected
