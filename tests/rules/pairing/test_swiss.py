from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from analytics.rulebook.pairing import PairingRules
from analytics.rules.pairing.repeats import tables_with_repeats
from analytics.rules.pairing.seating import Unit, compatriot_sides
from analytics.rules.pairing.swiss import seat


def field(wins, **by_number):
    """Units "1", "2"… in order; each keyword maps a unit's number to that attribute."""
    return [
        Unit(
            str(number),
            **{"entrant": str(number), "won": won}
            | {name: values[number] for name, values in by_number.items() if number in values},
        )
        for number, won in enumerate(wins, 1)
    ]


def seated(units, seats=2, round=2, **rules):
    seating = seat(units, PairingRules(**rules), seats=seats, round=round)
    tables = [" ".join(unit.id for unit in table) for table in seating.tables]
    return tables + [f"bye {unit.id}" for unit in seating.byes]


def of_countries(letters):
    return field([0] * len(letters), country=dict(enumerate(letters, 1)))


def test_the_top_half_meets_the_bottom_half():
    assert seated(field([0] * 6)) == ["1 4", "2 5", "3 6"]


def test_where_partners_change_each_table_takes_one_from_each_quarter():
    assert seated(field([0] * 8), seats=4) == ["1 3 5 7", "2 4 6 8"]


def test_a_group_that_does_not_fill_its_tables_passes_its_last_down():
    assert seated(field([1] * 5 + [0] * 5)) == ["1 3", "2 4", "5 8", "6 9", "7 10"]
    assert seated(field([1] * 6 + [0] * 6), seats=4) == ["1 2 3 4", "5 7 9 11", "6 8 10 12"]


def test_a_group_too_small_for_a_table_is_passed_down_whole():
    assert seated(field([3, 2, 1, 1, 1, 0, 0, 0]), seats=4) == ["1 2 3 4", "5 6 7 8"]


def test_the_lowest_who_has_had_no_bye_takes_it():
    assert seated(field([1, 1, 0])) == ["1 2", "bye 3"]
    assert seated(field([1, 1, 1], byes={3: 1})) == ["1 3", "bye 2"]


def test_once_everybody_has_had_a_bye_the_lowest_with_the_fewest_takes_it():
    assert seated(field([2, 2, 2], byes={1: 1, 2: 1, 3: 2})) == ["1 3", "bye 2"]


def test_as_many_as_three_athletes_have_a_bye():
    units = field([1] * 7, byes={6: 1})
    assert seated(units, seats=4) == ["1 2 3 6", "bye 4", "bye 5", "bye 7"]


def test_in_round_one_a_compatriot_gives_way_to_the_next_partner():
    units = of_countries("VDVPABCE")
    assert seated(units, seats=4, round=1) == ["1 4 5 7", "2 3 6 8"]
    assert seated(units, seats=4, round=2) == ["1 3 5 7", "2 4 6 8"]
    assert seated(units, seats=4, round=1, separate_countries=False) == ["1 3 5 7", "2 4 6 8"]


def test_athletes_change_halves_only_when_nothing_else_parts_compatriots():
    assert seated(of_countries("VVDD"), seats=4, round=1) == ["1 3 2 4"]
    assert seated(of_countries("VDVD"), seats=4, round=1) == ["1 2 3 4"]


@given(st.integers(1, 8).flatmap(lambda n: st.text("VVVDDP", min_size=4 * n, max_size=4 * n)))
def test_round_one_has_the_fewest_compatriot_partners_that_the_field_allows(letters):
    tables = seat(of_countries(letters), PairingRules(), seats=4, round=1).tables
    assert compatriot_sides(tables) == max(0, max(Counter(letters).values()) - len(letters) // 2)
    assert len({unit for table in tables for unit in table}) == len(letters)


def test_a_rematch_is_avoided_only_on_request():
    units = field([1] * 6, opponents={1: {"4"}, 4: {"1"}})
    assert seated(units) == ["1 4", "2 5", "3 6"]
    assert seated(units, avoid_rematches=True) == ["1 5", "2 4", "3 6"]


def test_a_repeated_partner_is_avoided_only_on_request():
    units = field([1] * 8, partners={1: {"3"}, 3: {"1"}})
    assert seated(units, seats=4, avoid_rematches=True) == ["1 3 5 7", "2 4 6 8"]
    assert seated(units, seats=4, avoid_repeated_partners=True) == ["1 4 5 7", "2 3 6 8"]


def test_team_mates_are_kept_from_meeting_only_on_request():
    units = field([0] * 4, entrant={1: "A", 3: "A"})
    assert seated(units) == ["1 3", "2 4"]
    assert seated(units, avoid_team_mates=True) == ["1 4", "2 3"]


def test_an_earlier_table_gives_way_when_the_last_would_be_a_rematch():
    units = field([2, 2, 1, 1, 0, 0], opponents={5: {"6"}, 6: {"5"}})
    assert seated(units, avoid_rematches=True) == ["1 2", "3 6", "4 5"]


@given(st.sets(st.sampled_from(list(combinations("123456", 2)))))
def test_a_small_field_has_a_rematch_only_if_every_seating_has(met):
    opponents = {n: {a if b == str(n) else b for a, b in met if str(n) in (a, b)} for n in range(7)}
    rules = PairingRules(avoid_rematches=True)
    tables = seat(field([2, 2, 1, 1, 1, 0], opponents=opponents), rules, seats=2, round=3).tables
    fresh = set(combinations("123456", 2)) - met
    possible = any(len({*a, *b, *c}) == 6 for a, b, c in combinations(fresh, 3))
    assert (not tables_with_repeats(tables, rules)) == possible


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2), st.sampled_from("ABC")), max_size=40),
    st.sampled_from([2, 4]),
    st.integers(1, 2),
    st.booleans(),
)
def test_everyone_is_seated_exactly_once(records, seats, round, avoiding):
    units = [
        Unit(str(number), team, team, won, byes)
        for number, (won, byes, team) in enumerate(sorted(records, reverse=True))
    ]
    seating = seat(units, PairingRules(avoid_team_mates=avoiding), seats=seats, round=round)
    assert Counter(unit for table in (*seating.tables, seating.byes) for unit in table) == Counter(
        units
    )
    assert {len(table) for table in seating.tables} <= {seats}
    assert len(seating.byes) < seats
