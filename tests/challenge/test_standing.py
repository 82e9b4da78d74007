from analytics.challenge.leaderboard import all_leaderboards, all_places
from analytics.facts.document import Facts
from analytics.rulebook.loading import built_in
from tests.challenge.building import week_facts


def test_places_and_leaderboards_are_listed_for_every_week_and_season():
    old = week_facts("A:200 B:150 C:100 D:50", id="old", date="2024-12-28")
    facts = Facts.concat([old, week_facts("A:50 B:100 C:150 D:200")])
    assert all_places(facts).filter(member="A").rows() == [("old", "A", 1), ("w1", "A", 4)]
    boards = all_leaderboards(facts, built_in("dcs")).filter(member="A")
    assert boards.select("season", "place", "points").rows() == [("2024", 1, 105), ("2025", 4, 55)]
    assert all_leaderboards(Facts(), built_in("dcs")).is_empty()
