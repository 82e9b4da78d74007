import pytest

from analytics import DominorankError, Series
from analytics.reporting import ImpactReport, catalogue
from tests.analysis.impact.histories import DIFFERENCE, archive, close_event, proposal, seasons
from tests.challenge.building import stored, week_facts


def test_any_table_of_a_study_is_had_by_its_name():
    events = archive(close_event()).impact(proposal(DIFFERENCE), show="events")
    assert events["champion_after"].to_list() == ["Athlete E; Athlete F"]
    with pytest.raises(DominorankError, match="Did you mean 'events'"):
        archive(close_event()).impact("no-bonus", show="event")


def test_a_sweep_is_tried_on_top_of_a_proposal():
    # With a bonus of 20, C's three events outweigh A's title.
    past, generous = archive(*seasons()), proposal("[ranking]\nparticipation_bonus = 20")
    sweeps = (past.sweep("ranking.window_months=0", proposal=on) for on in (None, generous))
    assert [sweep["leader"][0][0] for sweep in sweeps] == ["Athlete A", "Athlete C"]
    notices = past.sweep_notices("classification.bye_points=0,50")
    assert [notice.code for notice in notices] == ["impact_places_only", "impact_reorders"]


def test_a_notice_about_just_one_of_the_lists_can_be_put_in_words():
    worlds = proposal("[ranking]\nlevel_weight = { world = 1 }", "worlds.toml")
    sentence = catalogue().notice(archive(*seasons()).impact_notices(worlds)[-1])
    assert sentence.startswith("Only with “worlds”: ")
    assert "left out" in sentence


def test_a_season_is_studied_through_the_series(tmp_path):
    series = Series(stored(tmp_path / "series.duckdb", week_facts("A:200 B:150 C:100 D:50")))
    second_wins = proposal("[ranking]\nplace_points = [1, 9]\n[challenge]\ngoal = 150")
    assert series.impact(second_wins).row(0)[:3] == ("B", 2, 1)
    assert "impact_not_replayed_other" in [one.code for one in series.impact_notices(second_wins)]
    assert series.sweep("ranking.per_win=0,5")["value"].to_list() == [0, 5]
    assert ImpactReport(series, [second_wins]).top_ten().height == 4
    with pytest.raises(DominorankError, match="takes a Series"):
        ImpactReport(archive(), [second_wins], season="2025")
