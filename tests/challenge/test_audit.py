from datetime import datetime, timedelta

import pytest

from analytics.challenge.audit import audit
from tests.challenge.building import GOING_OUT, LOCK, SATURDAY, plays, roster, week

FIRST = "A:200 B:150 C:100 D:50 | E:20 F:205 G:90 H:95"
TABLE = "A:200 B:150 C:100 D:50"
OPENS, CLOSES = datetime(2025, 1, 9, 14), datetime(2025, 1, 11, 5)
STARTS, SECOND = datetime(2025, 1, 11, 17), timedelta(seconds=1)


def found(*rounds, **more):
    return [
        (finding.code, finding.values.get("member")) for finding in audit(week(*rounds, **more))
    ]


def test_a_week_played_by_the_rules_has_no_findings():
    assert found(FIRST, "A:100 B:200 F:50 H:150") == []


@pytest.mark.parametrize(
    ("table", "is_breach"),
    [
        ("A:200 B:150", True),
        ("A:200 B:150 C:late D:late", True),
        ("A:200 B:150 C:100", False),
        ("A:90 B:50 C:20:quit D:10:quit", False),
        ("A:0:d1 B:0 C:late D:late", False),
    ],
)
def test_a_game_played_one_on_one_is_a_breach(table, is_breach):
    assert found(table) == [("one_on_one", None)] * is_breach


def test_a_wrong_player_advancing_is_found_with_the_one_left_out():
    findings = found(FIRST, "A:100 C:200 F:50 H:150")
    assert findings == [("wrong_advance", "C"), ("missing_player", "B")]


def test_a_player_who_quit_and_comes_back_is_a_re_entry():
    findings = found(FIRST.replace("A:200", "A:100:quit"), "A:100 B:200 F:50 H:150")
    assert findings == [("re_entry", "A"), ("missing_player", "C")]


def test_a_player_beaten_two_rounds_before_is_a_re_entry():
    first = "E:200 F:150 G:100 H:50 | A:bye B:bye C:bye D:bye I:bye J:bye"
    second = "A:200 B:150 C:100 D:50 | E:200 F:150 I:100 J:50"
    assert found(first, second, "A:200 B:150 E:100 G:50")[0] == ("re_entry", "G")


def test_a_player_who_never_signed_up_is_a_substitute():
    assert found(FIRST, "A:100 B:200 F:50 P:150")[:2] == [
        ("substitute", "P"),
        ("missing_player", "H"),
    ]
    assert found(TABLE, signups="ABCE") == [("substitute", "D"), ("missing_player", "E")]


def test_a_bye_that_was_not_recorded_is_found():
    findings = found("C:200 D:150 E:100 F:50", TABLE, signups="ABCDEF")
    assert {("skipped_rounds", "A"), ("missing_player", "A")} <= set(findings)


def test_a_later_round_after_a_table_with_no_scores_is_found():
    assert found("A B C D | E:20 F:205 G:90 H:95", "A B F H") == [("no_scores", None)]


@pytest.mark.parametrize(
    ("date", "findings"),
    [("2019-01-01", [("banned", "D")]), (SATURDAY, [("banned", "D")]), ("2025-01-12", [])],
)
def test_a_ban_is_permanent_from_its_date(date, findings):
    assert found(TABLE, listed=roster(bans=[("D", date)])) == findings


def test_a_ban_for_what_happened_that_day_is_no_breach():
    assert found(f"{TABLE}:expelled", listed=roster(bans=[("D", SATURDAY)])) == []


@pytest.mark.parametrize(
    ("dates", "is_member"),
    [
        ({"joined": SATURDAY}, True),
        ({"joined": "2025-01-12"}, False),
        ({"until": SATURDAY}, True),
        ({"until": "2025-01-10"}, False),
        ({"member": "Z"}, False),
    ],
)
def test_a_player_must_be_a_member_on_the_day(dates, is_member):
    listed = roster([*"ABC", {"member": "D", "name": "Player D", **dates}])
    assert found(TABLE, listed=listed) == ([] if is_member else [("not_a_member", "D")])


def test_with_no_roster_the_audit_says_so_once():
    assert found(TABLE, listed=roster("")) == [("no_roster", None)]


@pytest.mark.parametrize(
    ("times", "code"),
    [
        ({"signed_up": OPENS}, None),
        ({"signed_up": OPENS - SECOND}, "early_sign_up"),
        ({"signed_up": CLOSES}, None),
        ({"signed_up": CLOSES + SECOND}, "late_sign_up"),
        ({"logged_in": STARTS}, None),
        ({"logged_in": STARTS + SECOND}, "late_arrival"),
    ],
)
def test_sign_up_and_arrival_must_be_on_time(times, code):
    assert found(TABLE, signups=[{"member": "A", **times}, *"BCD"]) == (
        [(code, "A")] if code else []
    )


def test_a_late_sign_up_who_was_not_seated_is_only_noted():
    signups = [*"ABCD", {"member": "E", "signed_up": CLOSES + SECOND}]
    assert found(TABLE, signups=signups) == [("turned_away", "E")]


@pytest.mark.parametrize(
    ("score", "code"), [(52, "not_a_multiple"), (5, "below_the_board"), (10, None), (0, None)]
)
def test_a_score_is_a_multiple_of_five_and_never_just_five(score, code):
    assert found(f"A:200 B:150 C:100 D:{score}") == ([(code, "D")] if code else [])


def test_only_one_player_can_reach_the_goal_which_is_a_setting():
    assert found("A:205 B:200 C:100 D:50") == [("several_at_goal", None)]
    assert found("A:205 B:200 C:100 D:50", goal=205) == []


@pytest.mark.parametrize(
    ("table", "settings", "is_early"),
    [
        ("A:195:m44 B:150 C:100 D:50", {}, True),
        ("A:195:m45 B:150 C:100 D:50", {}, False),
        ("A:195:m44 B:150 C:100 D:50", {"minutes": 40}, False),
        ("A:200:m20 B:150 C:100 D:50", {}, False),
        ("A:195:m20 B:150 C:100 D:50:quit", {}, True),
        ("A:195:m20 B:150 C:100:quit D:50:quit", {}, False),
        ("A:195:m20 B:150 C:100:quit D:50:quit", {"quits_to_end": 3}, True),
    ],
)
def test_a_game_ends_at_the_goal_at_the_time_limit_or_when_two_quit(table, settings, is_early):
    assert found(table, **settings) == ([("ended_early", None)] if is_early else [])


def test_an_unsettled_tie_names_the_lines_of_all_who_are_level():
    [finding] = audit(week(FIRST.replace("C:100", "C:150")))
    assert (finding.code, finding.lines) == ("unsettled_tie", (3, 4))


def test_a_draw_with_no_tie_and_seats_out_of_order_are_noted():
    assert found(f"{TABLE}:d1") == [("needless_draw", "D")]
    assert found(TABLE, signups="ABDC") == [("seat_order", "C")]


def test_a_challenge_on_another_day_is_noted_and_the_day_is_a_setting():
    assert found(TABLE, date="2025-01-12") == [("other_day", None)]
    assert found(TABLE, date="2025-01-12", start_day="sunday") == []


@pytest.mark.parametrize(
    ("hand", "score", "code"),
    [
        (GOING_OUT, 140, None),
        (GOING_OUT, 145, "log_differs"),
        (GOING_OUT, 240, "log_differs"),
        (LOCK, 110, "log_falls_short"),
        (LOCK, 20, "log_differs"),
    ],
)
def test_a_score_must_agree_with_as_much_of_the_log_as_there_is(hand, score, code):
    findings = found(f"A:{score} B:0:quit C:0:quit D:0", log=plays(hand, game="R1T1"))
    assert findings == ([(code, "A")] if code else [])


@pytest.mark.parametrize(("score", "code"), [(200, "log_falls_short"), (195, "log_differs")])
def test_a_log_of_only_the_first_hand_of_a_game_played_to_the_goal_is_no_breach(score, code):
    findings = found(f"A:{score} B:50 C:0:quit D:0", log=plays(GOING_OUT, game="R1T1"))
    assert findings == [(code, "A"), (code, "B")]
