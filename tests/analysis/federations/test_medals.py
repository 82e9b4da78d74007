from analytics.analysis.federations.medals import medal_table, medal_table_notices, medals
from analytics.analysis.participation import bonuses
from tests.building import calculate, championship, match

ATHLETES = """
    athlete,name,federation
    A,Ana,VEN
    B,Beto,VEN
    C,Cira,CUW
    D,Dino,ABH
"""
PAIRS = "entrant,athlete\nP1,A\nP1,B\nP2,C\nP2,D"
POINTS = {"place_points": [100, 60, 40, 20], "participation_bonus": 10}


def placed(places, **more):
    listed = [{"entrant": entrant, "place": place} for entrant, place in places.items()]
    return championship(places=listed, athletes=ATHLETES, **more)


def pairs(*matches, **more):
    return championship(
        *matches, event={"modality": "pairs"}, entries=PAIRS, athletes=ATHLETES, **more
    )


def table(facts, **ranking):
    return medal_table(calculate(facts, ranking=POINTS | ranking))[:, :6].rows()


def notices(facts):
    return [notice.code for notice in medal_table_notices(calculate(facts, ranking=POINTS))]


def test_a_pair_wins_one_medal_for_each_federation_in_it():
    assert table(pairs(match(1, "P1", "P2", 200, 90))) == [
        ("VEN", 2, 1, 0, 0, 220),
        ("ABH", 1, 0, 1, 0, 70),
        ("CUW", 1, 0, 1, 0, 70),
    ]


def test_federations_level_on_medals_and_points_share_a_place():
    calculation = calculate(pairs(match(1, "P1", "P2", 200, 90)))
    assert medal_table(calculation)["place"].to_list() == [1, 2, 2]


def test_a_shared_second_place_gives_two_silvers_and_no_bronze():
    won = medals(calculate(placed({"A": 1, "B": 2, "C": 2, "D": 4})))
    assert won.select("entrant", "medal").rows() == [
        ("A", "gold"),
        ("B", "silver"),
        ("C", "silver"),
    ]


def test_one_gold_outranks_any_silvers_and_points():
    assert [row[0] for row in table(placed({"D": 1, "A": 2, "B": 3}))] == ["ABH", "VEN"]


def test_points_separate_federations_level_on_medals():
    assert table(placed({"A": 1, "B": 2, "C": 4, "D": 5}))[1:] == [
        ("CUW", 1, 0, 0, 0, 30),
        ("ABH", 1, 0, 0, 0, 10),
    ]


def test_a_level_with_no_weight_gives_medals_but_no_points():
    facts = placed({"A": 1, "C": 2}, level="friendly")
    assert table(facts) == [("VEN", 1, 1, 0, 0, 0), ("CUW", 1, 0, 1, 0, 0)]
    assert notices(facts) == ["no_points_at_level"]


def test_an_unfinished_event_gives_nothing_though_its_athletes_took_part():
    facts = championship(match(1, "A B", "C D", 200, 90), event={"rounds": 2}, athletes=ATHLETES)
    assert table(facts) == [("ABH", 1, 0, 0, 0, 0), ("CUW", 1, 0, 0, 0, 0), ("VEN", 2, 0, 0, 0, 0)]
    assert notices(facts) == ["unfinished_event"]


def test_an_entrant_absent_from_every_round_wins_no_medal_and_is_not_counted():
    facts = pairs(match(1, "P1", "P2", incident={"P2": "absent"}))
    assert table(facts) == [("VEN", 2, 1, 0, 0, 220)]


def test_a_published_team_with_unknown_members_wins_for_the_federation_named():
    places = "entrant,place,federation\nLlanos,1,VEN\nNadie,2,"
    facts = championship(event={"modality": "teams"}, places=places)
    assert table(facts) == [("VEN", 0, 1, 0, 0, 0)]
    assert notices(facts) == ["medal_without_federation"]


def test_an_expelled_individual_passes_the_medal_down_and_earns_nothing():
    facts = placed({"C": 1, "A": 2}, cards="round,athlete,card\n1,C,black")
    assert table(facts) == [("VEN", 1, 1, 0, 0, 110), ("CUW", 1, 0, 0, 0, 0)]


def test_a_pair_keeps_its_medals_when_one_member_is_expelled():
    facts = pairs(match(1, "P1", "P2", 90, 200), cards="round,athlete,card\n1,C,black")
    assert table(facts)[:2] == [("ABH", 1, 1, 0, 0, 110), ("CUW", 1, 1, 0, 0, 0)]


def two_events():
    events = "event,modality\none,individual\ntwo,individual"
    return championship(events=events, places="event,entrant,place\none,A,1\ntwo,A,2")


def test_points_are_those_earned_there_whatever_the_ranking_drops():
    assert table(two_events(), best_results=1, window_months=1) == [("VEN", 1, 1, 1, 0, 180)]


def test_the_bonus_comes_once_an_event_or_once_a_championship():
    def bonus(per):
        calculation = calculate(two_events(), ranking=POINTS | {"bonus_per": per})
        return bonuses(calculation).select("athlete", "events", "bonus").rows()

    assert bonus("event") == [("A", 2, 20)]
    assert bonus("championship") == [("A", 2, 10)]


def test_tenths_of_a_point_add_up_exactly():
    facts = placed({"A": 4, "B": 5, "C": 6})
    points = {"place_points": [0, 0, 0, 0.1, 0.2, 0.3], "participation_bonus": 0}
    totals = medal_table(calculate(facts, ranking=points))
    assert totals.select("place", "points").rows() == [(1, 0.3), (1, 0.3)]
