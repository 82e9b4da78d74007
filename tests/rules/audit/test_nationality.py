import pytest

from analytics.rules.audit.entries import check_nationality
from tests.rules.audit.auditing import athlete, codes, entries, found, podium, register


def pair(second, level="world", guest=False):
    members = [row | {"guest": guest} for row in entries(P="1 2")]
    people = [athlete("1"), second]
    return podium("P", level=level, event={"modality": "pairs"}, entries=members, athletes=people)


def test_a_pair_at_a_world_championship_has_one_nationality():
    assert codes(check_nationality, pair(athlete("2"))) == []
    [finding] = found(check_nationality, pair(athlete("2", "PAN")))
    assert (finding["code"], finding["nationalities"]) == ("mixed_nationalities", ["PAN", "VEN"])
    assert finding["lines"] == [2, 3]


def test_guests_and_other_levels_may_mix():
    assert codes(check_nationality, pair(athlete("2", "PAN"), guest=True)) == []
    assert codes(check_nationality, pair(athlete("2", "PAN"), level="regional")) == []


def test_nationality_decides_and_not_federation():
    assert codes(check_nationality, pair(athlete("2", "PAN", nationality="VEN"))) == []
    assert codes(check_nationality, pair(athlete("2", nationality="PAN"))) == [
        "mixed_nationalities"
    ]


def test_a_second_nationality_will_do():
    acquired = register(
        nationalities=[{"athlete": "2", "date": "2020-01-01", "nationality": "VEN"}]
    )
    assert codes(check_nationality, pair(athlete("2", nationality="PAN")), acquired) == []


def test_a_team_is_judged_whole_and_not_pair_by_pair():
    cup = podium(
        "T",
        event={"modality": "teams"},
        entries=[row | {"team": "T"} for row in entries(P="1 2", Q="3 4")],
        athletes=[athlete("1"), athlete("2"), athlete("3", "PAN"), athlete("4", "PAN")],
    )
    assert [finding["entrant"] for finding in found(check_nationality, cup)] == ["T"]


def moved(before="world", now="world", **more):
    old = podium(
        "1", id="old", end="2023-01-01", level=before, athletes=[athlete("1", "PAN")], **more
    )
    return old, podium("1", level=now)


def records(day, country="VEN"):
    row = {"athlete": "1", "date": day}
    return register([row | {"federation": country}], [row | {"nationality": country}])


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (records("2025-06-01"), []),
        (records("2025-06-02"), ["country_changed", "transfer_missing"]),
        (records("2024-01-01", "CUW"), ["country_changed", "transfer_missing"]),
    ],
)
def test_a_new_country_must_be_recorded_by_the_first_day(record, expected):
    assert codes(check_nationality, *moved(), record) == expected


@pytest.mark.parametrize(
    ("day", "is_new"), [("2010-05-05", False), ("2023-01-01", False), ("2023-01-02", True)]
)
def test_the_nationality_must_be_newer_than_the_last_appearance_for_the_old_country(day, is_new):
    assert ("country_changed" not in codes(check_nationality, *moved(), records(day))) == is_new


def test_going_back_to_a_first_country_takes_a_new_nationality_too():
    first = podium("1", id="first", end="2020-01-01")
    assert "country_changed" in codes(check_nationality, first, *moved(), records("2019-01-01"))


def test_only_world_championships_tie_an_athlete_to_a_country():
    assert codes(check_nationality, *moved(before="regional")) == ["transfer_missing"]
    assert codes(check_nationality, *moved(now="regional")) == ["transfer_missing"]


def test_a_guest_represented_no_country():
    guest = [{"entrant": "1", "athlete": "1", "guest": True}]
    assert "country_changed" not in codes(check_nationality, *moved(entries=guest))


def test_a_later_change_of_country_is_no_fault_of_this_championship():
    later = podium("1", id="new", end="2027-01-01", athletes=[athlete("1", "PAN")])
    assert codes(check_nationality, podium("1"), later, records("2026-01-01", "PAN")) == []


def test_playing_for_the_old_federation_after_a_transfer_is_reported():
    [finding] = found(check_nationality, podium("1"), records("2025-01-01", "PAN"))
    assert (finding["code"], finding["other_rows"]) == ("transfer_missing", ["transfers.csv:2"])
