import numpy as np
import polars as pl
import pytest

from analytics.analysis.simulation.calibration import FEWEST_SCORES, calibrate
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.outcomes import LUCKS, tabulate
from analytics.rulebook.pairing import FormatRules


def play(advantage=0.0, count=20_000, model=None, **rules):
    random = np.random.default_rng(7)
    return (model or MatchModel()).play(random, np.full(count, advantage), **rules)


def losers(played):
    return np.minimum(played.points_a, played.points_b)


def winners(played):
    return np.maximum(played.points_a, played.points_b)


def a_wins(played):
    return np.mean(played.points_a > played.points_b)


def tables(played, goal=200):
    scores = {"points_a": played.points_a, "points_b": played.points_b}
    return pl.DataFrame(scores).with_columns(goal=goal)


def test_the_default_losers_score_like_those_of_club_play():
    scores = losers(play())
    assert scores.mean() == pytest.approx(98, abs=3)
    assert scores.std() == pytest.approx(62, abs=3)
    assert np.mean(scores == 0) == pytest.approx(0.10, abs=0.01)


def test_an_untimed_match_ends_with_the_hand_that_reaches_the_goal():
    played = play(goal=100)
    assert losers(played).max() == 99
    assert winners(played).min() == 100
    assert winners(played).max() <= 99 + 168


def test_when_time_runs_out_only_level_sides_play_one_hand_more():
    played = play(most_hands=2)
    hands = played.hands_a + played.hands_b
    assert set(hands) == {2, 3}
    assert np.mean(hands == 3) < 0.01
    assert (played.points_a != played.points_b).all()


@pytest.mark.parametrize("advantage", [-1.0, 0.0, 0.5])
def test_an_advantage_is_the_log_odds_of_winning_to_200(advantage):
    assert a_wins(play(advantage)) == pytest.approx(1 / (1 + np.exp(-advantage)), abs=0.012)


def test_a_longer_goal_favours_the_stronger_side_about_as_the_root_of_its_length():
    short, long = (a_wins(play(0.8, 60_000, goal=goal)) for goal in (200, 300))
    ratio = np.log(long / (1 - long)) / np.log(short / (1 - short))
    assert ratio == pytest.approx(np.sqrt(300 / 200), abs=0.07)


@pytest.mark.parametrize(
    ("edge", "goal", "most_hands"), [(0, 200, 10), (-2, 200, 10), (1, 300, 14)]
)
def test_the_table_of_outcomes_agrees_with_playing_hand_by_hand(edge, goal, most_hands):
    outcomes = tabulate(MatchModel(), 0.25, goal, most_hands)
    drawn = outcomes.draw(np.full(LUCKS, edge, np.float32), np.arange(LUCKS, dtype=np.uint16))
    a, b = outcomes.matches.points_a[drawn], outcomes.matches.points_b[drawn]
    played = play(2 * 0.25 * edge, 60_000, goal=goal, most_hands=most_hands)
    assert np.mean(a > b) == pytest.approx(a_wins(played), abs=0.007)
    assert a.mean() == pytest.approx(played.points_a.mean(), rel=0.01)
    assert np.minimum(a, b).std() == pytest.approx(losers(played).std(), rel=0.02)
    clocks, hands = outcomes.clocks[drawn], played.hands_a + played.hands_b
    assert np.abs(clocks).mean() == pytest.approx(hands.mean(), rel=0.015)
    assert np.mean(clocks < 0) == pytest.approx(np.mean(winners(played) < goal), abs=0.01)
    assert (np.diff(1 * (a > b)) >= 0).all()


def test_calibration_finds_the_hands_behind_the_scores_of_timed_matches():
    truth = MatchModel(hand_mean=36, hand_shape=3)
    played = play(count=8_000, model=truth, goal=300, most_hands=14)
    fit = calibrate(tables(played, 300), 0, FormatRules())
    assert fit.model.hand_mean == pytest.approx(36, rel=0.15)
    assert fit.modelled.mean() == pytest.approx(losers(played).mean(), abs=3)
    assert not fit.fits_badly


def test_too_few_scores_leave_the_default_model():
    scores = tables(play(count=FEWEST_SCORES, model=MatchModel(hand_mean=25)))
    few, enough = (calibrate(rows, 0, FormatRules()) for rows in (scores[1:], scores))
    assert (few.is_fitted, few.model) == (False, MatchModel())
    assert enough.is_fitted
    assert enough.model.hand_mean < 40


def test_scores_that_no_hands_could_give_are_a_bad_fit():
    same = pl.DataFrame({"points_a": [200] * 500, "points_b": 100, "goal": 200})
    assert calibrate(same, 0, FormatRules()).fits_badly
