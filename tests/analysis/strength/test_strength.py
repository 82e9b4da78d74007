import numpy as np
import pytest
from scipy import sparse

from analytics.analysis.simulation.invented import invented_championship
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.plan import Plan
from analytics.analysis.simulation.run import batches
from analytics.analysis.strength import evidence
from analytics.analysis.strength.check import HeldOut, held_out
from analytics.analysis.strength.evidence import Evidence, evidence_from, played_out, seats_at
from analytics.analysis.strength.model import StrengthModel
from analytics.analysis.strength.posterior import Posterior
from analytics.analysis.strength.study import StrengthStudy
from tests.building import bye, calculate, championship, match, rulebook


def planted(spread, athletes=50, matches=2500, seed=0):
    """True strengths, and matches of four athletes at random that follow them."""
    random = np.random.default_rng(seed)
    truth = random.standard_normal(athletes)
    truth = spread * (truth - truth.mean()) / truth.std()
    design = random.permuted(np.tile([1.0, 1, -1, -1] + [0] * (athletes - 4), (matches, 1)), axis=1)
    a_won = random.random(matches) < 1 / (1 + np.exp(-design @ truth))
    return truth, Evidence(sparse.csr_array(design), np.where(a_won, 1.0, -1.0))


def test_planted_strengths_are_recovered_within_their_intervals():
    truth, matches = planted(0.5)
    model = StrengthModel(matches)
    found = model.estimates()
    assert np.corrcoef(truth, found.strength)[0, 1] > 0.93
    assert np.mean((found.low < truth) & (truth < found.high)) >= 0.9
    assert np.mean(found.high - found.low) < 0.8
    assert model.spread == pytest.approx(0.5, abs=0.05)
    assert held_out(matches).skill == "much"


def test_the_spread_is_that_of_true_strength_and_not_of_the_shrunken_estimates():
    model = StrengthModel(planted(0.3, athletes=150, matches=1200)[1])
    low, high = model.spread_interval
    assert 0 < low < 0.3 < high
    assert model.strength.std() < 0.8 * model.spread


@pytest.mark.parametrize("spread", [0, 0.5, 1])
def test_a_match_between_newcomers_has_an_even_chance_whatever_the_spread(spread):
    wins = sparse.kron(sparse.eye_array(10), [[1.0, 1, -1, -1]], format="csr")
    assert Posterior(spread * wins).log_likelihood() == pytest.approx(10 * np.log(0.5), abs=0.01)


@pytest.mark.parametrize("seed", range(2))
def test_coin_tosses_show_no_skill(seed):
    matches = planted(0, matches=1000, seed=seed)[1]
    model, check = StrengthModel(matches), held_out(matches)
    found = model.estimates()
    assert check.skill == "none"
    assert model.spread_interval[0] == 0
    assert (found.low < 0).all() and (found.high > 0).all()


def swiss(spread, count):
    book = rulebook()
    plan = Plan(rulebooks={"b": book}, modality="pairs", entrants=60, events=2, seed=1)
    (system,), (batch,) = plan.systems(MatchModel(), spread), batches(plan)
    events = batch.play(system, batch.strength()[[0, 0]], keep_rounds=True)
    return StrengthStudy(
        calculate(invented_championship(events, count, "sim", book.classification))
    )


def test_a_swiss_event_of_coin_tosses_shows_no_skill_though_winners_meet_winners():
    assert [notice.code for notice in swiss(0.0, 1).notices] == [
        "strength.skill_none",
        "strength.interval_withheld",
        "strength.invented_matches",
    ]


def test_the_spread_has_no_interval_after_one_swiss_event_and_has_one_after_two():
    assert swiss(1.0, 1).check.select("spread_low", "spread_high").row(0) == (None, None)
    low, high = swiss(1.0, 2).check.select("spread_low", "spread_high").row(0)
    assert 0.5 < low < 1 < high


def drawn(**more):
    random = np.random.default_rng(0)
    tables = [(r, four) for r in range(1, 21) for four in random.permutation(24).reshape(-1, 4)]
    scores = random.permuted([[200, 90]] * len(tables), axis=1).tolist()
    matches = [
        match(r, f"{a} {b}", f"{c} {d}", *score)
        for (r, (a, b, c, d)), score in zip(tables, scores, strict=True)
    ]
    return StrengthStudy(calculate(championship(*matches, **more)))


def test_one_event_with_drawn_seats_keeps_its_interval():
    assert drawn().check["spread_high"].item() > 0


def test_a_stand_in_has_no_strength_but_the_others_keep_their_matches():
    people = [
        {"athlete": str(n), "name": str(n), "federation": "VEN", "stand_in": n == 7}
        for n in range(24)
    ]
    study = drawn(athletes=people)
    assert set(study.athletes["athlete"]) == {str(n) for n in range(24)} - {"7"}
    assert set(study.athletes["played"]) == {20}
    assert study.check["athletes"].item() == 23


def test_few_winners_picked_is_not_said_to_prove_that_luck_decides():
    study = drawn()
    vars(study)["held_out"] = HeldOut(1000, 0.55, 0.01, 0.03, 0.01)
    assert "does not measure how much luck decides" in str(study.notices[0])


def test_no_held_out_match_helps_to_predict_itself():
    # Each four meet in one run of matches, so only a leak could tell which side always wins.
    design = sparse.kron(sparse.eye_array(40), np.tile([1.0, 1, -1, -1], (10, 1)), format="csr")
    check = held_out(Evidence(design, np.ones(400)))
    assert (check.matches, check.accuracy, check.gain, check.skill) == (200, 0.5, 0, "none")


@pytest.mark.parametrize(
    ("accuracy", "gain", "skill"),
    [(0.7, 0.019, "none"), (0.599, 0.02, "little"), (0.6, 0.02, "much")],
)
def test_skill_takes_a_gain_beyond_its_error_and_much_takes_60_percent(accuracy, gain, skill):
    assert HeldOut(1000, accuracy, 0.01, gain, 0.01).skill == skill


def test_an_athlete_is_not_credited_with_a_strong_partners_wins():
    # A wins with anybody. B and C each lose without A, but B partners A far more often.
    matches = [match(1, "A B", "C D", 200, 50)] * 30 + [match(1, "A C", "B D", 200, 50)] * 6
    matches += [match(1, "A D", "B C", 200, 50)] * 6 + [match(1, "B E", "C F", 50, 200)] * 10
    matches += [match(1, "B F", "C E", 50, 200)] * 10
    found = StrengthStudy(calculate(championship(*matches))).athletes
    won, strength = (dict(found.select("athlete", name).rows()) for name in ("won", "strength"))
    assert won["B"] > won["C"]
    assert strength["A"] > strength["C"] > strength["B"]


def seats_of(*championships):
    calculation = calculate(*championships)
    return seats_at(played_out(calculation), calculation)


def test_byes_forfeits_and_pending_tables_are_no_evidence_and_a_penalty_changes_nothing():
    seats = seats_of(
        championship(
            match(1, "A B", "C D", 200, 190, penalty={"A": 40, "B": 40}),
            bye(1, "E"),
            match(2, "A C", "B D", 200, 10, incident={"D": "red"}),
            match(3, "A D", "B C", incident={"A": "absent"}),
            match(4, "A E", "B C"),
        )
    )
    found = evidence_from(seats)
    assert found.design.toarray().tolist() == [[1, 1, -1, -1]]
    assert found.outcome.tolist() == [1]


def test_matches_are_in_order_of_date_and_a_longer_goal_tells_more():
    later = championship(match(1, "A B", "C D", 9, 300), id="a", event={"goal": 300})
    earlier = championship(match(1, "A B", "C D", 200, 9), id="b", end="2020-01-01")
    found = evidence_from(seats_of(later, earlier))
    assert found.outcome.tolist() == [1, -1]
    assert found.design.toarray()[:, 0] == pytest.approx([1, np.sqrt(1.5)], abs=0.05)


def test_a_pair_under_one_id_varies_as_much_as_two_athletes():
    seats = seats_of(championship(match(1, "P", "Q", 200, 9), event={"modality": "pairs"}))
    assert (evidence_from(seats).design.toarray() ** 2).sum() == pytest.approx(4)


@pytest.mark.parametrize(("most", "athletes"), [(7, "ABCDEFG"), (6, "DEFG")])
def test_an_archive_of_too_many_athletes_gives_its_latest_matches(monkeypatch, most, athletes):
    monkeypatch.setattr(evidence, "MOST_ATHLETES", most)
    seats = seats_of(championship(match(1, "A B", "C D", 200, 9), match(2, "D E", "F G", 200, 9)))
    assert set(seats["athlete"]) == set(athletes)
