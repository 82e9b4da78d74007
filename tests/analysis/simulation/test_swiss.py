"""The NumPy twins of pairing and classification, held equal to the rules' own."""

from typing import get_args

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.analysis.simulation import swiss as seating
from analytics.analysis.simulation.invented import invented_championship
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import batches
from analytics.facts.championship import PLACES, RESULTS
from analytics.rulebook.classification import ClassificationRules, Criterion
from analytics.rulebook.pairing import PairingRules
from analytics.rules.calculation import Calculation
from analytics.rules.pairing import swiss
from analytics.rules.pairing.event import SwissEvent
from analytics.rules.pairing.seating import Unit
from tests.building import rulebook


@settings(max_examples=60)
@given(st.sampled_from([2, 4]), st.integers(4, 40), st.integers(1, 8), st.integers(0, 999))
def test_many_fields_at_once_are_seated_as_the_rules_seat_each(seats, entrants, groups, seed):
    random = np.random.default_rng(seed)
    won = -np.sort(-random.integers(groups, size=(3, entrants)))
    byes = random.integers(2, size=won.shape) + random.integers(2)
    resting = seating.takes_bye(byes, entrants % seats)
    numbers = np.tile(np.arange(entrants), (3, 1))
    playing, wins = (values[~resting].reshape(3, -1) for values in (numbers, won))
    seated = seating.seat(playing, wins[:, seats - 1 :: seats], seats)
    for event in range(3):
        field = [Unit(n, n, won=won[event, n], byes=byes[event, n]) for n in range(entrants)]
        expected = swiss.seat(field, PairingRules(), seats=seats, round=2)
        assert seated[event].T.tolist() == [[unit.id for unit in t] for t in expected.tables]
        assert np.flatnonzero(resting[event]).tolist() == [unit.id for unit in expected.byes]


def simulated(modality, entrants, rounds, seed=1, **classification):
    book = rulebook(classification=classification, format={"rounds": rounds})
    plan = Plan(rulebooks={"b": book}, modality=modality, entrants=entrants, events=3, seed=seed)
    (system,), (batch,) = plan.systems(MatchModel(), 0.25), batches(plan)
    events = batch.play(system, batch.strength(), keep_rounds=True)
    return Calculation(invented_championship(events, 3, "sim", book.classification), book)


@settings(max_examples=6)
@given(
    modality=st.sampled_from(["individual", "pairs"]),
    entrants=st.integers(4, 23),
    rounds=st.integers(1, 6),
    rules=st.fixed_dictionaries(
        {
            "criteria": st.lists(st.sampled_from(get_args(Criterion)), min_size=1, unique=True),
            "effectiveness": st.sampled_from(["goal", "goal_or_difference", "difference"]),
            "effectiveness_cap": st.sampled_from([0, 1, 100]),
            "cap_points_at_goal": st.booleans(),
            "bye_points": st.sampled_from([0, 100, 500]),
            "bye_effectiveness": st.sampled_from([-300, 0, 100]),
        }
    ),
)
def test_under_any_rules_the_engine_gives_the_simulators_places(modality, entrants, rounds, rules):
    assert_same_places(simulated(modality, entrants, rounds, **rules))


@pytest.mark.parametrize("criterion", get_args(Criterion)[1:])
def test_each_tie_break_orders_equal_wins_as_in_the_engine(criterion):
    assert_same_places(simulated("individual", 18, 5, criteria=["won", criterion]))


def assert_same_places(calculation):
    columns = ("event", "entrant", "place", "won")
    engine, simulator = calculation.from_results(), calculation.facts[PLACES]
    assert sorted(simulator.select(columns).rows()) == sorted(engine.select(columns).rows())


def test_the_comparison_above_varies_every_setting_that_a_simulated_table_can_meet():
    varied = {"criteria", "effectiveness", "effectiveness_cap", "cap_points_at_goal"}
    varied |= {"bye_points", "bye_effectiveness"}
    unvaried = ClassificationRules.model_fields.keys() - varied
    assert unvaried == {"no_show_points", "no_show_effectiveness"}


@pytest.mark.parametrize(
    ("modality", "entrants", "criteria"),
    [
        ("individual", 19, ["won", "effectiveness", "points_for"]),
        ("pairs", 11, ["won"]),
        ("pairs", 12, ["effectiveness", "opponents_won"]),
    ],
)
def test_every_round_of_a_simulated_event_is_what_pair_would_seat(modality, entrants, criteria):
    calculation = simulated(modality, entrants, 5, criteria=criteria).narrowed("sim", "event-2")
    ranking = pl.DataFrame(schema={"athlete": pl.String, "place": pl.Int64, "points": pl.Float64})
    event = SwissEvent(calculation, ranking)
    for number in range(2, 6):
        tables = event.round(number, event.entrants).seating.tables
        expected = {
            (unit.id, table, "ab"[2 * seat >= len(units)])
            for table, units in enumerate(tables, 1)
            for seat, unit in enumerate(units)
        }
        played = calculation.facts[RESULTS].filter(round=number).drop_nulls("table")
        assert set(played.select("entrant", "table", "side").rows()) == expected
