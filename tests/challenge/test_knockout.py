from datetime import date, datetime

import pytest

from analytics.challenge.frames import bracket, places
from analytics.challenge.seating import next_round, table_sizes
from analytics.challenge.week import schedule
from analytics.rulebook.challenge import ChallengeRules
from tests.challenge.building import SATURDAY, roster, week

FIRST = "A:200 B:150 C:100 D:50 | E:20 F:205 G:90 H:95"
FINAL = "A:100 B:200 F:50 H:150"
SECOND_TABLE = "E:20 F:205 G:90 H:95"


def advancing(table, **settings):
    return "".join(sorted(week(f"{table} | {SECOND_TABLE}", **settings).rounds[0].advancing))


def seated(played):
    return [(seat.table, seat.seat, seat.member) for seat in next_round(played).seats]


def why_not(played):
    seating = next_round(played)
    assert seating.seats == []
    return seating.notices[0].code


def test_the_top_two_of_each_table_advance_and_how_many_is_a_setting():
    assert advancing("A:200 B:150 C:100 D:50") == "ABFH"
    assert advancing("A:200 B:150 C:100 D:50", advance=1) == "AF"


def test_the_last_table_decides_four_places_and_the_others_share_their_rounds():
    assert week(FIRST, FINAL).places == {"B": 1, "H": 2, "A": 3, "F": 4, **dict.fromkeys("CDEG", 5)}


def test_those_out_a_round_earlier_share_the_place_below_all_who_went_further():
    first = "C:200 D:150 E:100 F:50 | G:200 H:150 I:100 J:50 | K:200 L:150 M:100 N:50"
    rounds = (f"{first} | A:bye B:bye", "A:200 B:150 C:100 D:50 | G:200 H:150 K:100 L:50")
    found = week(*rounds, "A:200 B:150 G:100 H:50").places
    assert (found["C"], found["L"], found["E"], found["N"]) == (5, 5, 9, 9)


def test_a_draw_settles_a_tie_for_second():
    assert advancing("A:200 B:150 C:150:d1 D:50") == "ACFH"


def test_a_draw_never_outranks_a_score():
    assert advancing("A:200 B:150 C:145:d1 D:50") == "ABFH"


@pytest.mark.parametrize(
    ("table", "unsettled"),
    [
        ("A:200 B:150 C:150 D:50", "BC"),
        ("A:200 B:150:d1 C:150:d1 D:50", "BC"),
        ("A:150:d1 B:150 C:150 D:50", "BC"),
        ("A:150:d1 B:150:d2 C:150 D:50", ""),
        ("A:150 B:150 C:100 D:50", ""),
        ("A:200 B:150 C:50 D:50", ""),
        ("A:200 B:150 C:150:quit D:50", ""),
    ],
)
def test_before_the_final_a_tie_matters_only_across_the_cut(table, unsettled):
    assert week(f"{table} | {SECOND_TABLE}").rounds[0].undecided == set(unsettled)


def test_every_tie_in_the_final_needs_a_draw():
    assert week(FIRST, "A:200 B:150 F:50 H:50").places == {}
    assert week(FIRST, "A:200 B:150 F:50 H:50:d1").places["F"] == 4


def test_if_two_quit_the_other_two_advance_with_the_higher_score_first():
    played = week(f"A:120:quit B:10 C:90:quit D:35 | {SECOND_TABLE}")
    assert played.rounds[0].tables[0].positions == {"D": 1, "B": 2, "A": 3, "C": 4}
    assert played.rounds[0].advancing == set("BDFH")


@pytest.mark.parametrize("incident", ["quit", "disconnected", "late", "expelled"])
def test_whoever_is_gone_is_out_for_the_week_even_with_a_seat_to_spare(incident):
    assert advancing(f"A:150:{incident} B:10:quit C:20:quit D:0") == "DFH"


def test_whoever_leaves_the_final_is_placed_after_those_who_stay():
    found = week(FIRST, "A:190:disconnected B:100 F:50 H:0").places
    assert [found[member] for member in "BFHA"] == [1, 2, 3, 4]


def test_a_late_player_has_no_place_that_week_and_may_play_the_next():
    played = week(FIRST.replace("D:50", "D:late"), FINAL)
    assert "D" not in places(played)["member"]
    assert (1, 4, "D") in seated(week(signups="ABCD", date="2025-01-18"))


def test_an_expelled_player_has_no_place_and_only_the_other_finalists_move_up():
    table = places(week(FIRST, "A:100:expelled B:200 F:50 H:150"))
    assert table["place"].to_list() == [1, 2, 3, 5, 5, 5, 5, None]
    assert table["member"][-1] == "A"


@pytest.mark.parametrize("gone", ["B:late", "B:50:expelled"])
def test_a_player_who_gets_no_place_does_not_lift_those_out_a_round_earlier(gone):
    first = "C:200 D:150 E:100 F:50 | G:200 H:150 I:100 J:50 | K:200 L:150 M:100 N:50"
    second = f"A:200 {gone} C:100 D:50 | G:200 H:150 K:100 L:50"
    found = week(f"{first} | A:bye B:bye", second, "A:200 C:150 G:100 H:50").places
    assert (found.get("B"), found["D"], found["E"]) == (None, 5, 9)


def test_a_beaten_player_gains_no_place_by_being_marked_gone_in_the_next_round():
    found = week(FIRST, f"{FINAL} | C:quit:away").places
    assert (found["C"], found["D"]) == (5, 5)


def test_the_first_table_to_be_typed_in_is_not_taken_for_the_final():
    played = week("A:200 B:150 C:100 D:50", signups="ABCDEFGH")
    assert (played.finished, played.places, why_not(played)) == (False, {}, "players_missing")


def test_a_final_that_lacks_a_player_gives_no_places():
    assert week(FIRST, "A:100 B:200 F:50").places == {}


def test_a_seated_table_with_no_scores_is_pending():
    played = week(FIRST, "A B F H")
    assert bracket(played).filter(round=2)["outcome"].to_list() == ["pending"] * 4
    assert why_not(played) == "tables_waiting"


def test_the_first_round_is_seated_by_the_time_of_signing_up():
    signups = [
        {"member": member, "signed_up": datetime(2025, 1, 10, 12, 60 - minute)}
        for minute, member in enumerate("ABCDEFGH", 1)
    ]
    found = seated(week(signups=signups))
    assert found[:5] == [(1, 1, "H"), (1, 2, "G"), (1, 3, "F"), (1, 4, "E"), (2, 1, "D")]


def test_a_later_round_seats_those_who_advance_in_sign_up_order_not_by_score():
    assert seated(week(FIRST, signups="HGFEDCBA")) == [(1, n, m) for n, m in enumerate("HFBA", 1)]


def test_the_earliest_to_sign_up_take_the_byes():
    seats = next_round(week(signups="ABCDEF")).seats
    assert [seat.member for seat in seats if seat.incident == "bye"] == ["A", "B"]
    assert [seat.member for seat in seats if seat.table] == ["C", "D", "E", "F"]


@pytest.mark.parametrize(
    ("field", "sizes"),
    [(3, [3]), (5, [3]), (6, [4]), (7, [4, 3]), (8, [4, 4]), (9, [3]), (22, [4, 4, 4])],
)
def test_a_field_is_cut_to_the_next_size_that_fills_its_tables(field, sizes):
    assert table_sizes(field, 2) == sizes


def test_only_the_first_round_needs_byes_or_an_empty_seat():
    for field in range(5, 300):
        sizes = table_sizes(field, 2)
        left = field - sum(sizes) + 2 * len(sizes)
        assert sum(sizes) <= field and min(sizes) >= 3 and sizes.count(3) <= 1
        assert set(table_sizes(left, 2)) == {4} and sum(table_sizes(left, 2)) == left


@pytest.mark.parametrize("advance", [1, 3])
def test_every_round_shrinks_the_field_however_many_advance(advance):
    for field in range(5, 100):
        sizes = table_sizes(field, advance)
        assert sum(sizes) <= field and all(max(advance, 2) < size <= 4 for size in sizes)


def test_seating_says_that_two_players_may_not_play_one_on_one():
    assert [notice.code for notice in next_round(week(signups="AB")).notices] == ["one_on_one"]
    assert next_round(week(signups="ABC")).notices == []


def test_the_banned_and_non_members_are_not_seated_and_a_notice_says_why():
    seating = next_round(week(signups="ABCDEZ", listed=roster(bans=[("B", "2020-01-01")])))
    assert [seat.member for seat in seating.seats] == list("ACDE")
    codes = [notice.code for notice in seating.notices]
    assert codes == ["turned_away.banned", "turned_away.not_a_member"]


def test_a_player_banned_between_rounds_is_not_seated_again():
    played = week(FIRST, listed=roster(bans=[("A", SATURDAY)]))
    assert seated(played) == [(1, 1, "B"), (1, 2, "F"), (1, 3, "H"), (None, None, "A")]


def test_nothing_is_seated_after_the_final_or_from_no_sign_ups():
    assert why_not(week(FIRST, FINAL)) == "week_finished"
    assert why_not(week(signups="")) == "nobody_to_seat"


@pytest.mark.parametrize(
    ("day", "times"),
    [
        (date(2025, 1, 11), ["01-09 14:00", "01-11 05:00", "01-11 17:00"]),
        (date(2025, 7, 12), ["07-10 13:00", "07-12 04:00", "07-12 16:00"]),
    ],
)
def test_the_schedule_follows_each_zones_own_clock(day, times):
    assert [f"{moment:%m-%d %H:%M}" for moment in schedule(day, ChallengeRules())] == times


@pytest.mark.parametrize(
    ("setting", "value", "which", "moment"),
    [
        ("sign_up_opens_day", "monday", "opens", "01-06 14:00"),
        ("sign_up_opens", "7:30", "opens", "01-09 15:30"),
        ("sign_up_closes_day", "thursday", "closes", "01-10 05:00"),
        ("sign_up_closes", "20:00", "closes", "01-11 04:00"),
        ("sign_up_zone", "America/Caracas", "opens", "01-09 10:00"),
        ("start", "13:00", "starts", "01-11 18:00"),
        ("start_zone", "UTC", "starts", "01-11 12:00"),
    ],
)
def test_each_time_and_zone_is_a_setting(setting, value, which, moment):
    times = schedule(date(2025, 1, 11), ChallengeRules(**{setting: value}))
    assert f"{getattr(times, which):%m-%d %H:%M}" == moment


@pytest.mark.parametrize(
    "setting", [{"start": "noon"}, {"start_zone": "Mars/Base"}, {"advance": 4}]
)
def test_an_impossible_setting_is_refused(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ChallengeRules(**setting)
