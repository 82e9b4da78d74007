from analytics.analysis.federations.turnout import entries, growth
from tests.building import calculate, championship


def held(id, end, level="world", event=(), **federations):
    athletes = [
        {"athlete": athlete, "name": athlete, "federation": federation}
        for federation, members in federations.items()
        for athlete in members
    ]
    places = [{"entrant": one["athlete"], "place": 1} for one in athletes]
    return championship(id=id, end=end, level=level, event=event, athletes=athletes, places=places)


def history(**first):
    return calculate(
        held("first", "2021-06-01", VEN="AB", CUW="X", **first),
        held("between", "2022-06-01", "regional", VEN="C"),
        held("second", "2023-06-01", VEN="ACDX"),
        held("later", "2024-06-01", VEN="E"),
    )


def test_growth_compares_championships_of_one_level_and_stops_at_the_one_asked_for():
    table = growth(history(), "second", by_federation=False)
    assert table.select("championship", "athletes", "newcomers", "returners", "change").rows() == [
        ("first", 3, 3, 0, None),
        ("between", 1, 1, 0, None),
        ("second", 4, 1, 3, 1),
    ]


def test_an_athlete_who_changes_federation_is_a_returner_and_one_that_stays_away_has_none():
    table = growth(history(), "second", by_federation=True).filter(championship="second")
    assert table.select("federation", "athletes", "returners", "change").rows() == [
        ("CUW", 0, 0, -1),
        ("VEN", 4, 3, 2),
    ]


def test_a_table_of_only_the_top_of_the_field_is_no_basis_for_growth():
    def change(field_size):
        calculation = history(event={"field_size": field_size})
        return growth(calculation, "second", by_federation=False)["change"][-1]

    assert (change(3), change(4)) == (1, None)


def test_an_athlete_counts_once_in_each_category_and_once_in_the_total():
    facts = championship(
        events="event,modality,category\na,individual,open\nb,individual,open\nc,individual,u18",
        athletes="athlete,name,federation,gender\nA,Ana,VEN,female\nB,Beto,VEN,",
        places="event,entrant,place\na,A,1\nb,A,1\nc,A,1\na,B,2",
    )
    assert entries(calculate(facts)).drop("federation").rows() == [
        (None, 2, 1, 0, 1),
        ("u18", 1, 1, 0, 0),
        ("open", 2, 1, 0, 1),
    ]


def test_one_regions_championship_is_not_measured_against_anothers():
    calculation = calculate(
        held("americas", "2021-06-01", "regional", VEN="AB"),
        held("eurasia", "2022-06-01", "regional", ABH="K"),
        held("again", "2023-06-01", "regional", VEN="AB", CUW="X"),
    )
    table = growth(calculation, "again", by_federation=False)
    assert table.select("compared_with", "change").rows()[1:] == [(None, None), ("americas", 1)]
