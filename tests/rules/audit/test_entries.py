import pytest

from analytics.rules.audit import completeness, entries
from tests.building import championship
from tests.rules.audit.auditing import athlete, codes, found, podium, table_of_four


def entered(category, born, start="2025-06-01", **more):
    people = [athlete("1", birth_date=born)]
    days = {"start": start, "end": f"{start[:4]}-12-30"}
    return podium("1", event={"category": category}, athletes=people, **days, **more)


@pytest.mark.parametrize(
    ("younger", "older", "year"),
    [("u12", "u15", 2013), ("u15", "u18", 2010), ("u18", "open", 2007)],
)
def test_a_birthday_on_the_first_day_moves_an_athlete_up_and_one_the_day_after_does_not(
    younger, older, year
):
    assert codes(entries.check, entered(younger, f"{year}-06-02")) == []
    assert codes(entries.check, entered(younger, f"{year}-06-01")) == ["too_old"]
    assert codes(entries.check, entered(older, f"{year}-06-02")) == [
        "young_for_under_18" if older == "u18" else "permission_missing"
    ]
    assert codes(entries.check, entered(older, f"{year}-06-01")) == []


@pytest.mark.parametrize("born", ["2011-01-01", "2015-01-01"])
def test_under_18_has_no_lower_age_that_could_block_a_release(born):
    [finding] = found(entries.check, entered("u18", born))
    assert finding["severity"] == "warning"
    assert codes(entries.check, entered("u18", born, permissions="athlete,category\n1,u18")) == []


def test_someone_born_on_29_february_comes_of_age_on_1_march():
    assert codes(entries.check, entered("u18", "2008-02-29", "2026-02-28")) == []
    assert codes(entries.check, entered("u18", "2008-02-29", "2026-03-01")) == ["too_old"]
    assert codes(entries.check, entered("u12", "2012-02-29", "2024-02-28")) == []
    assert codes(entries.check, entered("u12", "2012-02-29", "2024-02-29")) == ["too_old"]


@pytest.mark.parametrize(
    ("setting", "category", "year"),
    [("u15_from_age", "u12", 2013), ("u18_from_age", "u15", 2010), ("open_from_age", "u18", 2007)],
)
def test_the_ages_are_settings(setting, category, year):
    a_year_more = {setting: 2025 - year + 1}
    assert codes(entries.check, entered(category, f"{year}-06-01"), eligibility=a_year_more) == []


def test_a_permission_opens_just_the_older_category_that_it_names():
    def permitted(category, event):
        cup = entered(event, "2011-01-01", permissions=f"athlete,category\n1,{category}")
        return codes(entries.check, cup)

    assert permitted("open", "open") == []
    assert permitted("u18", "open") == ["permission_missing"]
    assert permitted("u12", "u12") == ["too_old"]


def test_one_person_under_two_ids_is_a_warning():
    old = podium("7", id="old", end="2023-01-01", athletes=[athlete("7", name="Irene Muñoz Lara")])
    [finding] = found(
        entries.check, old, podium("1", athletes=[athlete("1", name="IRENE MUNOZ LARA")])
    )
    assert (finding["code"], finding["severity"]) == ("possible_duplicate", "warning")
    assert {finding["athlete"], finding["other"]} == {"1", "7"}


def test_what_is_not_recorded_is_no_breach():
    assert codes(entries.check, podium("1", event={"category": "u12", "gender": "female"})) == []


def test_a_birth_date_from_another_championship_counts():
    earlier = entered("open", "1990-01-01", "2020-01-01", id="old")
    [finding] = found(entries.check, podium("1", event={"category": "u18"}), earlier)
    assert (finding["code"], finding["age"], finding["lines"]) == ("too_old", 35, [2])


@pytest.mark.parametrize(
    ("event", "expected"), [("female", ["wrong_gender"]), ("male", []), ("mixed", [])]
)
def test_an_event_for_one_gender_admits_no_other(event, expected):
    cup = podium("1", event={"gender": event}, athletes=[athlete("1", gender="male")])
    assert codes(entries.check, cup) == expected


def test_a_disqualification_settles_a_breach():
    assert codes(entries.check, entered("u12", "1990-01-01", disqualifications="athlete\n1")) == []


def three_events(**more):
    return championship(
        events="event,modality,order\nc,individual,1\nb,individual,2\na,individual,3",
        places="event,entrant,place\na,1,1\nb,1,1\nc,1,1",
        **more,
    )


def test_a_direct_black_card_bars_later_events_and_not_earlier_ones():
    [finding] = found(entries.check, three_events(cards="event,athlete,card\nb,1,black"))
    assert (finding["code"], finding["event"], finding["expelled_from"]) == ("barred", "a", "b")


def test_black_by_accumulation_and_disqualification_bar_nothing():
    accumulated = three_events(cards="event,athlete,card,by_accumulation\nb,1,black,true")
    assert codes(entries.check, accumulated) == []
    assert codes(entries.check, three_events(disqualifications="event,athlete\nb,1")) == []


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("2024-06-01,2025-05-31", []),
        ("2024-06-01,2025-06-01", ["suspended"]),
        ("2025-06-01,2026-06-01", ["suspended"]),
        ("2025-06-02,2026-06-01", []),
    ],
)
def test_a_suspension_counts_from_its_first_day_to_its_last(period, expected):
    earlier = podium("1", id="old", end="2024-05-01", suspensions=f"athlete,start,end\n1,{period}")
    assert codes(entries.check, podium("1"), earlier) == expected


def test_a_suspension_does_not_undo_the_championship_that_brought_it():
    cup = podium("1", suspensions="athlete,start,end\n1,2025-06-01,2026-05-31")
    assert codes(entries.check, cup) == []


@pytest.mark.parametrize(("suspended", "expected"), [("5", []), ("4", ["suspended"])])
def test_an_entry_that_was_rightly_never_seated_is_no_finding(suspended, expected):
    period = f"athlete,start,end\n{suspended},2024-06-01,2026-06-01"
    earlier = podium(suspended, id="old", end="2024-05-01", suspensions=period)
    cup = championship(table_of_four(), entries=[{"entrant": n, "athlete": n} for n in "12345"])
    assert codes(entries.check, cup, earlier) == expected
    assert codes(completeness.check, cup, earlier) == (
        ["entrants_never_seated"] if expected else []
    )


@pytest.mark.parametrize(("decided", "expected"), [("06-01", []), ("06-02", ["suspended"])])
def test_a_suspension_bars_until_the_day_on_which_its_card_is_revoked(decided, expected):
    earlier = podium(
        "1",
        id="old",
        end="2025-05-01",
        cards="athlete,card\n1,black",
        suspensions="athlete,start,end\n1,2025-05-02,2026-05-01",
        appeals=f"athlete,sanction,lodged,decided,decision\n1,black,2025-05-02,2025-{decided},revoked",
    )
    assert codes(entries.check, podium("1"), earlier) == expected
