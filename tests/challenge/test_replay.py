from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.challenge.board import Tile, read_tile
from analytics.challenge.replay import compared, replay
from analytics.facts.challenge import PLAYS, RESULTS, TILES_LEFT
from analytics.rulebook.challenge import ChallengeRules
from analytics.sample.challenge_game import Game
from tests.building import rows
from tests.challenge.building import GOING_OUT, LOCK, SEAT_1_LOWEST, replayed, results


def ends(*hands):
    result = replayed(*hands)
    assert result.faults == []
    return result.plays.filter(hand=len(hands))["ends_total"].to_list()


def scored(*hands, **settings):
    return replayed(*hands, **settings).plays["scored"].to_list()


def faults(*hands, **more):
    return [(fault.code, fault.lines) for fault in replayed(*hands, **more).faults]


def ending(*hands, **more):
    return replayed(*hands, **more).hands.select("ending", "winner", "pips", "award").row(-1)


def test_the_spinner_counts_both_halves_until_both_its_sides_are_covered():
    assert ends("1 6-6 lead, 2 6-4 W, 3 4-1 W, 4 6-2 E") == [12, 16, 13, 3]


def test_a_double_at_an_end_counts_both_halves_until_it_is_played_on():
    assert ends("1 6-6 lead, 2 6-4 W, 3 6-2 E, 4 4-4 W, 1 4-1 W") == [12, 16, 6, 10, 3]


def test_the_spinners_further_arms_count_only_once_played_on():
    assert ends("1 6-6 lead, 2 6-4 W, 3 6-2 E, 4 6-1 N, 1 6-5 S, 2 5-5 S")[2:] == [6, 7, 12, 17]


@pytest.mark.parametrize("before", ["1 6-6 lead", "1 6-6 lead, 2 6-4 W, 3 4-1 W"])
def test_the_further_arms_stay_closed_until_both_sides_are_covered(before):
    assert [code for code, _ in faults(f"{before}, 4 6-3 N")] == ["arm_closed"]


def test_a_lead_has_its_first_half_to_the_west():
    assert ends(GOING_OUT, "1 5-2 lead, 2 5-1 W") == [7, 3]
    assert faults(GOING_OUT, "1 2-5 lead, 2 5-1 W") == [("no_match", (10,))]


def test_the_first_double_is_the_spinner_even_if_it_was_not_led():
    opening = "1 5-2 lead, 2 2-2 E, 3 5-5 W"
    assert ends(GOING_OUT, f"{opening}, 4 2-1 E, 1 2-4 N") == [7, 9, 14, 11, 15]
    assert faults(GOING_OUT, f"{opening}, 4 5-1 W, 1 5-4 N") == [("arm_closed", (13,))]


def test_a_seat_scores_nothing_until_one_play_makes_ten():
    five, ten = "1 6-6 lead, 2 6-4 W, 3 6-1 E", "4 4-4 W, 3 1-2 E"
    assert scored(f"{five}, {ten}, 4 4-3 W") == [0, 0, 0, 0, 10, 0]
    assert scored(f"{five}, {ten}, 3 4-3 W") == [0, 0, 0, 0, 10, 5]


def test_two_fives_do_not_add_up_to_the_ten():
    assert scored("1 6-6 lead, 2 6-4 W, 3 6-1 E, 3 6-0 N") == [0, 0, 0, 0]


def test_a_seat_stays_on_the_board_for_the_whole_game():
    assert scored(GOING_OUT, "1 4-1 lead")[-1] == 5


def test_the_points_to_get_on_the_board_and_the_multiple_are_settings():
    hand = "1 6-6 lead, 2 6-4 W, 3 6-1 E"
    assert scored(hand, on_board=5) == [0, 0, 5]
    assert scored(hand, multiple=4) == [12, 16, 0]


@pytest.mark.parametrize(("last", "pips", "award"), [("3-1", 107, 105), ("3-0", 108, 110)])
def test_going_out_scores_the_opponents_pips_to_the_nearest_five(last, pips, award):
    assert ending(GOING_OUT.replace("3-3", last)) == ("out", 1, pips, award)


def test_the_rounding_is_a_setting():
    assert ending(GOING_OUT, rounding=10) == ("out", 1, 105, 110)


def test_an_award_is_in_the_total_but_not_in_the_plays_own_points():
    result = replayed(GOING_OUT)
    assert result.plays["scored"].to_list() == [0, 0, 0, 0, 20, 15, 0]
    assert result.totals.row(0) == ("1", 1, 35, 105, 140, True)


def test_going_out_before_scoring_earns_nothing_but_still_opens_the_next_hand():
    blank = "1 6-6 lead, 1 6-1 W, 1 1-1 W, 1 1-2 W, 1 2-2 W, 1 2-0 W, 1 0-0 W"
    assert ending(blank) == ("out", 1, 138, 0)
    assert faults(blank, "1 3-1 lead") == []


def test_the_play_that_goes_out_may_be_the_one_that_gets_on_the_board():
    hand = "1 6-6 lead, 1 6-1 W, 1 1-1 W, 1 1-2 W, 1 2-2 W, 1 2-0 W, 1 0-3 W"
    assert ending(hand) == ("out", 1, 135, 135)


def test_the_sole_lowest_hand_wins_a_lock():
    assert ending(LOCK, left=SEAT_1_LOWEST) == ("lock", 1, 83, 85)


def test_the_lowest_hand_gets_nothing_if_it_has_not_scored():
    second, first, *others = SEAT_1_LOWEST
    assert ending(LOCK, left=(first, second, *others)) == ("lock", 2, 83, 0)


def test_a_level_lock_scores_nothing():
    one_less = ("0-0 0-5 1-1 1-3", "0-4 0-2 1-2 0-3", *SEAT_1_LOWEST[2:])
    assert ending(LOCK, left=one_less) == ("lock", 1, 79, 80)
    level = ("0-0 0-5 1-1 1-4", "0-4 0-2 1-2 0-3", "1-3 1-5 2-2 2-4 2-5", SEAT_1_LOWEST[3])
    assert ending(LOCK, left=level) == ("level_lock", None, None, 0)


@pytest.mark.parametrize("left", [(), SEAT_1_LOWEST[:3]])
def test_a_lock_is_not_scored_without_every_seats_tiles(left):
    result = replayed(LOCK, left=left)
    assert result.hands["award"].to_list() == [None]
    assert [doubt.code for doubt in result.doubts] == ["lock_unscored"]
    assert not result.totals["complete"].any()


def test_an_empty_seat_cannot_win_a_lock_but_its_tiles_count():
    second, first, *others = SEAT_1_LOWEST
    assert ending(LOCK, left=(first, "", *others), empty=[2]) == ("lock", 1, 74, 75)
    assert ending(LOCK, left=(first, second, *others), empty=[2]) == ("lock", 1, 74, 75)


@pytest.mark.parametrize(
    ("tiles", "code"),
    [
        ("0-0 0-2 1-1", "tiles_left_count"),
        ("0-0 0-2 1-1 6-6", "left_but_played"),
        ("0-0 0-2 1-1 5-5", "left_twice"),
        ("0-0 0-2 1-1 7-1", "not_a_tile"),
    ],
)
def test_tiles_left_must_agree_with_the_log(tiles, code):
    assert [found for found, _ in faults(LOCK, left=(tiles, *SEAT_1_LOWEST[1:]))] == [code]


def test_tiles_left_of_a_hand_that_is_not_in_the_log_are_a_fault():
    assert faults(LOCK, left=["0-0"], left_in=2) == [("no_such_hand", (2,))]


def test_the_first_hand_opens_with_the_double_six_which_is_a_setting():
    assert faults("3 5-5 lead") == [("wrong_first_lead", (2,))]
    assert faults("3 5-5 lead", opening_double=5) == []


def test_whoever_went_out_opens_the_next_hand():
    assert faults(GOING_OUT, "1 2-1 lead") == []
    assert faults(GOING_OUT, "2 6-6 lead") == [("wrong_opener", (9,))]


def test_the_double_six_opens_if_the_winner_has_left():
    assert faults(GOING_OUT, "2 6-6 lead", left=[""], empty=[1], left_in=2) == []
    found = faults(GOING_OUT, "2 5-5 lead, 3 5-6 W, 4 6-6 W", left=[""], empty=[1], left_in=2)
    assert found == [("wrong_lead_after_leaving", (9,))]


@pytest.mark.parametrize("left", [(), SEAT_1_LOWEST])
def test_the_double_six_opens_after_a_lock_whoever_won_it(left):
    assert faults(LOCK, "3 6-6 lead", left=left) == []
    assert faults(LOCK, "1 5-5 lead", left=left) == [("wrong_lead_after_lock", (12,))]


@pytest.mark.parametrize(
    ("before", "code"), [("1 6-6 lead", "hand_unfinished"), ("", "hands_missing")]
)
def test_an_opener_is_not_judged_after_a_gap_in_the_log(before, code):
    result = replayed(before, "2 5-5 lead")
    assert (result.faults, [doubt.code for doubt in result.doubts]) == ([], [code])


def test_a_player_may_lose_a_turn_while_holding_a_playable_tile():
    assert faults("1 6-6 lead, 3 6-1 W, 2 6-2 E") == []


LINE = ["6-6 lead", "6-5 W", "5-4 W", "4-3 W", "3-2 W", "2-1 W", "1-0 W"]


def turns(written, results=None):
    """One legal hand, whose turns are written "MOVE:SEAT …". Gives its faults and its doubts."""
    names = ("move", "seat", "tile", "arm")
    log = [
        dict(zip(names, [*turn.split(":"), *play.split()], strict=True))
        for turn, play in zip(written.split(), LINE, strict=False)
    ]
    log = rows(PLAYS, log, game="R1T1", hand=1)
    result = replay(log, rows(TILES_LEFT, []), ChallengeRules(), results)
    return [[(f.code, f.lines) for f in flaws] for flaws in (result.faults, result.doubts)]


@pytest.mark.parametrize(
    "written", ["1:3 2:4 3:1 4:2 5:3", "1:1 2:2 4:4 5:1 9:1", "1:1 2:4 3:3 5:1", "1:1 2:2 3:3 5:1"]
)
def test_turns_go_round_the_table_either_way_and_a_pass_takes_a_move_number(written):
    assert turns(written) == [[], []]


def test_a_play_out_of_turn_is_refused_once_where_passes_are_numbered():
    assert turns("1:1 2:2 4:4 5:1 6:3 7:3 8:4") == [[("out_of_turn", (6,))], []]


@pytest.mark.parametrize(
    ("written", "lines"), [("1:1 2:1", (3,)), ("1:1 2:2 3:4 4:1 5:2 6:3 7:1", (4, 8))]
)
def test_a_skipped_seat_is_only_doubted_where_passes_may_be_unrecorded(written, lines):
    assert turns(written) == [[], [("turn_skipped", lines)]]


def test_turns_skip_an_empty_seat_which_the_results_or_the_log_show():
    three = "1:1 2:2 3:3 4:1 5:2 7:1"
    assert turns(three, rows(RESULTS, results("A:0 B:0 C:0"))) == [[], []]
    assert turns(three) == [[], [("seat_taken_as_empty", (2,))]]


WITHOUT_THE_SIX = "1 5-5 lead, 2 5-4 W, 3 4-6 W, 1 5-1 E"


def test_another_tile_opens_if_an_empty_seat_was_dealt_the_double_six():
    marked = replayed(WITHOUT_THE_SIX, left=[None, None, None, ""], empty=[4])
    assert (marked.faults, marked.doubts) == ([], [])
    assert marked.plays["scored"].to_list() == [10, 0, 0, 0]
    unmarked = replayed(WITHOUT_THE_SIX)
    assert (unmarked.faults, [d.code for d in unmarked.doubts]) == ([], ["seat_taken_as_empty"])
    assert faults(LOCK, WITHOUT_THE_SIX, left=[None, None, None, ""], empty=[4], left_in=2) == []


@pytest.mark.parametrize(
    ("hand", "left"),
    [
        (f"{WITHOUT_THE_SIX}, 2 6-6 W", [None, None, None, ""]),
        (WITHOUT_THE_SIX, [None, "6-6 0-0 0-1 0-2 0-3 0-4", None, ""]),
        (WITHOUT_THE_SIX, [None, None, None, "0-0 0-1 0-2 0-3 0-4 0-5 0-6"]),
    ],
)
def test_the_double_six_still_opens_a_table_of_three_if_a_player_has_it(hand, left):
    assert faults(hand, left=left, empty=[4]) == [("wrong_first_lead", (2,))]


def test_a_tile_played_twice_names_both_lines_either_way_round():
    assert faults("1 6-6 lead, 2 6-4 W, 3 4-6 W") == [("played_twice", (3, 4))]


def test_nothing_may_be_played_after_a_seat_goes_out():
    assert faults(f"{GOING_OUT}, 2 3-1 W") == [("after_going_out", (9,))]


def test_a_hand_has_one_lead_and_starts_with_it():
    assert faults("1 6-6 lead, 2 6-1 lead") == [("second_lead", (3,))]
    assert faults("1 6-6 W, 2 6-1 E") == [("no_lead", (2,))]


@pytest.mark.parametrize("following", ["4 6-2 E", "4 3-2 E", "4 3-2 W", "4 4-2 W"])
def test_one_slip_is_reported_once_however_play_went_on(following):
    assert faults(f"1 6-6 lead, 2 6-4 W, 3 4-3 E, {following}") == [("no_match", (4,))]


def test_a_second_illegal_play_in_the_same_hand_is_reported_too():
    found = faults("1 6-6 lead, 2 5-4 W, 3 6-1 E, 4 3-2 E")
    assert found == [("no_match", (3,)), ("no_match", (5,))]


def test_play_after_the_goal_is_pointed_out():
    assert replayed(GOING_OUT, "1 5-5 lead", goal=145).doubts == []
    assert [d.code for d in replayed(GOING_OUT, "1 5-5 lead", goal=140).doubts] == ["after_goal"]


@pytest.mark.parametrize("text", ["6-4", "6|4", "6 - 4", "[6:4]", "64", "6–4"])
def test_a_tile_may_be_written_in_ways_that_survive_a_spreadsheet(text):
    assert str(read_tile(text)) == str(Tile(6, 4))


@pytest.mark.parametrize("text", ["7-1", "6", "04-Jun", "2025-06-04", "6.4"])
def test_what_a_spreadsheet_made_of_a_tile_is_not_guessed_back(text):
    assert read_tile(text) is None


def test_totals_are_compared_with_the_recorded_result():
    recorded = rows(RESULTS, results("A:145 B:0"), game="1")
    table = compared(replayed(GOING_OUT).totals, recorded, 200)
    assert table["difference"].to_list() == [5, 0, None, None]


@given(
    seed=st.integers(0, 10**6),
    rules=st.builds(
        ChallengeRules,
        on_board=st.sampled_from([10, 0, 15]),
        multiple=st.sampled_from([5, 3]),
        rounding=st.sampled_from([5, 10, 1]),
    ),
    leaving=st.sampled_from([{}, {}, {2: 1}, {1: 2, 3: 3}]),
)
def test_generated_legal_games_replay_to_the_scores_they_were_played_to(seed, rules, leaving):
    game = Game(Random(seed), rules, {1: 0, 2: 0.3, 3: 0.6, 4: 1}).play(leaving)
    names = ("hand", "move", "seat", "tile", "arm")
    log = rows(PLAYS, [dict(zip(names, play, strict=False)) for play in game.plays], game="g")
    held = [dict(zip(("hand", "seat", "tiles", "empty"), h, strict=True)) for h in game.tiles_left]

    result = replay(log, rows(TILES_LEFT, held, game="g"), rules)

    assert (result.faults, result.doubts) == ([], [])
    assert result.plays.select("ends_total", "scored").rows() == [p[5:] for p in game.plays]
    assert dict(result.totals.select("seat", "total").rows()) == game.scores
