import threading

import numpy as np
import pytest

from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import Batch, batches, run
from analytics.errors import DominorankError
from analytics.rulebook.pairing import FormatRules
from tests.building import rulebook


def plan_of(*formats, modality="pairs", entrants=16, events=1000, seed=1, **classification):
    books = [rulebook(format=one, classification=classification) for one in formats or [{}]]
    named = {str(number): book for number, book in enumerate(books)}
    return Plan(rulebooks=named, modality=modality, entrants=entrants, events=events, seed=seed)


def play(plan, spread=0.25, **how):
    return run(plan, plan.systems(MatchModel(), spread), **how)


def figure(played, measure, rules="0"):
    return played.filter(measure=measure, rules=rules).row(0, named=True)


def assert_near(estimate, expected):
    assert abs(estimate["value"] - expected) < 3.5 * estimate["error"]


@pytest.mark.parametrize(("modality", "entrants"), [("pairs", 9), ("individual", 14)])
def test_among_equals_the_title_is_a_lottery_and_the_table_says_nothing(modality, entrants):
    played = play(plan_of(modality=modality, entrants=entrants, events=1500), spread=0.0)
    assert_near(figure(played, "strongest_wins"), 1 / entrants)
    assert_near(figure(played, "strongest_medal"), 3 / entrants)
    assert_near(figure(played, "rank_correlation"), 0)


@pytest.mark.parametrize(("modality", "entrants"), [("pairs", 2), ("individual", 4)])
def test_at_a_single_table_the_strongest_wins_as_the_log_odds_say(modality, entrants):
    athletes = np.random.default_rng(3).normal(0, 0.25, (200_000, 4))
    advantage = athletes @ [1, 1, -1, -1]
    if modality == "pairs":
        expected = np.mean(1 / (1 + np.exp(-np.abs(advantage))))
    else:  # the two winners share the title
        own = np.where(athletes.argmax(axis=1) < 2, advantage, -advantage)
        expected = np.mean(1 / (1 + np.exp(-own))) / 2
    played = play(plan_of({"rounds": 1}, modality=modality, entrants=entrants, events=20_000))
    assert_near(figure(played, "strongest_wins"), expected)
    assert figure(played, "title_shared")["value"] == (modality == "individual")


def test_wins_alone_leave_the_title_shared_whenever_the_first_two_are_level():
    played = play(plan_of(criteria=["won"], events=200))
    level = figure(played, "title_on_tie_break")["value"]
    assert figure(played, "title_shared")["value"] == level > 0.1


def test_a_seed_gives_the_same_figures_with_any_number_of_workers():
    plan = plan_of({"rounds": 3}, {"rounds": 2}, entrants=33, events=3500)
    assert len(batches(plan)) > 3
    assert play(plan, workers=1).equals(play(plan, workers=3))


def test_the_error_is_how_much_the_figures_vary_between_seeds():
    plans = [plan_of({"rounds": 4}, {"rounds": 3}, events=60, seed=seed) for seed in range(40)]
    systems = plans[0].systems(MatchModel(), 0.25)
    runs = [figure(run(plan, systems), "rank_correlation", "1") for plan in plans]
    for value, error in (("value", "error"), ("change", "change_error")):
        stated = np.mean([one[error] for one in runs])
        assert np.std([one[value] for one in runs]) == pytest.approx(stated, rel=0.25)


def test_an_empty_proposal_changes_nothing_and_has_no_error():
    changes = play(plan_of({}, {}, events=50)).filter(rules="1")
    assert {*changes["change"], *changes["change_error"]} == {0}


def test_common_random_numbers_make_a_difference_surer_than_two_separate_runs():
    played = play(plan_of({}, {"goal": 300}))
    before, after = (figure(played, "strongest_wins", rules) for rules in "01")
    assert after["change_error"] < 0.85 * np.hypot(before["error"], after["error"])


@pytest.mark.parametrize(
    ("change", "measure", "sign"),
    [
        ({"rounds": 7}, "rank_correlation", -1),
        ({"goal": 300}, "rank_correlation", 1),
        ({"minutes": 20}, "timed_out", 1),
        ({"minutes_per_hand": 4.2}, "playing_hours", 1),
        ({"minutes_between_rounds": 5}, "event_hours", -1),
    ],
)
def test_each_format_setting_has_its_effect(change, measure, sign):
    effect = figure(play(plan_of({}, change, events=500)), measure, "1")
    assert sign * effect["change"] > 3 * effect["change_error"] + 1e-6


def test_a_large_event_lasts_its_time_limits_and_the_pauses_between_them():
    played = play(plan_of(entrants=400, events=20))
    assert figure(played, "event_hours")["value"] == pytest.approx((15 * 40 + 14 * 10) / 60, 0.02)


@pytest.mark.parametrize(
    ("given", "minutes", "hands"),
    [({}, 40, 10), ({"goal": 300}, 55, 14), ({"goal": 300, "minutes": 41}, 41, 11)],
)
def test_the_time_limit_follows_the_goal_unless_it_is_set(given, minutes, hands):
    rules = FormatRules(**given)
    assert (rules.time_limit, rules.most_hands) == (minutes, hands)


def test_progress_counts_every_event():
    done = []
    play(plan_of({"rounds": 2}, events=2500), progress=done.append)
    assert len(done) > 1
    assert sum(done) == 2500


def test_an_interruption_leaves_the_rest_unplayed_and_no_thread_running(monkeypatch):
    plan, threads, played = plan_of({"rounds": 2}, events=100_000), threading.active_count(), []
    sums = Batch.sums
    monkeypatch.setattr(Batch, "sums", lambda *given: played.append(1) or sums(*given))

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(plan, workers=2, progress=interrupt)
    assert len(played) < len(batches(plan)) / 2
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ({"entrants": 4000}, {"entrants": 4001}),
        ({"entrants": 2}, {"entrants": 1}),
        ({"entrants": 4, "modality": "individual"}, {"entrants": 3, "modality": "individual"}),
        ({"events": 2}, {"events": 1}),
        ({"entrants": 1000, "events": 666_666}, {"entrants": 1000, "events": 666_667}),
    ],
)
def test_a_plan_past_a_limit_is_refused_before_anything_is_played(allowed, refused):
    plan_of(**allowed)
    with pytest.raises(DominorankError):
        plan_of(**refused)


def test_totals_too_large_to_pack_are_refused_rather_than_overflowing():
    plan = plan_of(entrants=4000, bye_points=10**6, bye_effectiveness=10**6)
    with pytest.raises(DominorankError, match="bye_points"):
        play(plan)
