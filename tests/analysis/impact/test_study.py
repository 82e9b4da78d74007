import pytest

from analytics import DominorankError, load_rulebook
from analytics.rules import calculation
from analytics.shipped import shipped
from tests.analysis.impact.histories import (
    DIFFERENCE,
    close_event,
    placed,
    proposal,
    replay,
    seasons,
    study,
)
from tests.building import championship, match

BONUS_20 = "[ranking]\nparticipation_bonus = 20\n"


def codes(one):
    return {notice.code: dict(notice.values) for notice in one.notices}


@pytest.mark.parametrize(
    "text",
    ["", "extends = 'idf'\n[ranking]\nparticipation_bonus = 10.0\nadopted = true"],
)
def test_a_proposal_that_sets_nothing_new_changes_nothing(text):
    empty = study(text, close_event(), close_event("old", "difference", end="2024-01-01"))
    assert empty.changes == []
    assert empty.ranking.select("places_gained", "points_gained").unique().rows() == [(0, 0)]


def test_a_proposal_lies_over_the_baselines_own_points_table():
    ranking = study(f'extends = "idf"\n{BONUS_20}', *seasons()).ranking
    assert ranking.head(3).select(ranking.columns[:5]).rows() == [
        ("C", 2, 1, 100, 130),
        ("A", 1, 2, 110, 120),
        ("B", 3, 3, 90, 110),
    ]


def test_extending_the_working_folders_rulebook_proposes_nothing():
    proposal(DIFFERENCE, "dominorank.toml")
    history = replay(close_event(), baseline=load_rulebook())
    assert history.study(proposal('extends = "dominorank.toml"')).changes == []


def test_a_classification_key_is_a_change_if_any_championship_was_played_otherwise():
    old = close_event("old", "difference", end="2024-01-01")
    found = study('[classification]\neffectiveness = "goal"', old, close_event())
    assert [(change.before, change.after) for change in found.changes] == [
        (("difference", "goal"), "goal")
    ]
    assert found.events.summary.select("championship", "moved").rows() == [("old", 8), ("cup", 0)]


def test_a_proposal_leaves_a_championship_the_rules_that_it_does_not_set():
    found = study("[classification]\nbye_points = 0", close_event(played_under="difference"))
    assert found.events.summary["champion_after"].item() == "Athlete E; Athlete F"


def test_a_new_effectiveness_changes_champions_medals_and_the_ranking():
    found = study(DIFFERENCE, close_event())
    assert found.events.moved_within(3).select("entrant", "place_before", "place_after").rows() == [
        ("E", 3, 1),
        ("F", 3, 1),
        ("A", 1, 3),
        ("B", 1, 3),
    ]
    medals = found.events.medals.select("federation", "gold_gained", "bronze_gained")
    assert medals.rows() == [("DOM", 2, -2), ("VEN", -2, 2)]
    overview = found.overview.select("leader", "leader_changes", "new_champions", "up", "down")
    assert overview.row(0) == ("Athlete E; Athlete F", True, 1, 4, 4)


def test_unfinished_and_later_events_are_not_replayed():
    history = replay(
        close_event("open", event={"rounds": 2}),
        close_event(),
        close_event("late", end="2026-01-01"),
    )
    found = history.study(proposal(DIFFERENCE))
    assert found.events.summary["championship"].to_list() == ["cup"]


def test_tie_breaks_count_neighbours_separated_and_left_level():
    found = study('[classification]\ncriteria = ["won", "opponents_won"]', close_event())
    assert found.tie_breaks.filter(scope="events").drop("scope").rows() == [
        ("won", 1, 6, 1, 6),
        ("opponents_won", None, None, 0, 6),
        ("effectiveness", 2, 4, None, None),
        ("points_for", 0, 4, None, None),
    ]


def test_the_rankings_countback_is_a_tie_break_too():
    # Without a bonus B and C have 70 with a second place each, and C a third. E and F are level.
    found = study("[ranking]\nparticipation_bonus = 0", *seasons())
    assert found.tie_breaks.drop("scope").rows() == [
        ("points", 5, 1, 4, 2),
        ("countback", 0, 1, 1, 1),
    ]


def test_pairings_are_in_doubt_from_the_round_after_the_order_first_differs():
    def event(id, *scores):
        rounds = [
            table
            for round, score in enumerate(scores, 1)
            for table in (
                match(round, "A B", "C D", 200, 140),
                match(round, "E F", "G H", score, 150),
            )
        ]
        return championship(*rounds, id=id)

    found = study(DIFFERENCE, event("middle", 200, 260, 200), event("last", 200, 260))
    assert found.events.pairings.select("championship", "first_round").rows() == [("middle", 3)]
    assert codes(found)["impact_pairings"] == {"count": 1}


def test_each_change_is_replayed_alone():
    found = study(f"{BONUS_20}window_months = 6\n[format]\ngoal = 300", *seasons())
    assert found.each_change.select("setting", "leader", "dropped", "not_replayed").rows() == [
        ("ranking.participation_bonus", "Athlete C", 0, 0),
        ("ranking.window_months", "Athlete F", 3, 0),
        ("format.goal", None, None, 1),
    ]


def test_gains_are_grouped_by_championships_attended():
    gains = study(BONUS_20, *seasons()).gains("championships")
    assert gains.select("championships", "athletes", "up", "down", "mean_points_gained").rows() == [
        (1, 5, 0, 1, 10),
        (2, 1, 0, 0, 20),
        (3, 1, 1, 0, 30),
    ]


def test_gains_are_grouped_by_federation_and_by_each_categorys_own_list():
    found = study(
        DIFFERENCE, close_event(), placed("youth", "2025-01-01", "XY", event={"category": "u15"})
    )
    # E and F gain two places and G and H lose two; in VEN it is the reverse.
    assert found.gains("federation").select("federation", "up", "down").rows() == [
        ("DOM", 2, 2),
        ("VEN", 2, 2),
    ]
    assert found.gains("category").select("category", "athletes", "same").rows() == [
        ("u15", 2, 2),
        ("open", 8, 0),
    ]


def test_what_the_records_cannot_show_is_said_only_where_it_matters():
    history = replay(close_event(), placed("old", "2020-01-01", "AB", event={"field_size": 3}))

    def gaps(text):
        found = codes(history.study(proposal(text)))
        return {code for code in found if code.startswith("impact_")}

    assert gaps(DIFFERENCE) == {"impact_places_only"}
    assert gaps(BONUS_20) == {"impact_top_only"}
    assert gaps("[ranking]\nper_win = 1") == {"impact_top_only", "impact_only_with"}
    assert gaps("[format]\nrounds = 7") == {"impact_not_replayed_format"}
    assert gaps("[discipline]\nappeal_days = 7") == {"impact_not_replayed_other"}


def test_a_change_of_points_classifies_nothing_again(monkeypatch):
    history = replay(close_event())
    assert history.study(proposal("")).ranking.height == 8
    monkeypatch.setattr(calculation, "classify", None)
    assert set(history.study(proposal(BONUS_20)).ranking["points_gained"]) == {10}


def test_every_shipped_example_changes_a_rule_and_says_that_it_is_an_example():
    past = replay(close_event(), baseline=load_rulebook())
    files = sorted((shipped("data") / "proposals").glob("*.toml"))
    studies = {found.proposal.name: found for found in past.studies([f.stem for f in files])}
    assert all(found.changes and found.proposal.example for found in studies.values())
    assert all(file.read_text(encoding="utf-8").startswith("# AN EXAMPLE") for file in files)
    doubled = studies["double-bonus"].changes[0]
    assert doubled.after == 2 * doubled.before[0]


def test_a_section_of_the_other_competition_is_refused_with_its_line():
    with pytest.raises(DominorankError, match=r"motion.toml, line 2: \[challenge\]"):
        study("# A comment\n[challenge]\ngoal = 150", close_event())
