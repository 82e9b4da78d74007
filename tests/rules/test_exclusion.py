import pytest

from tests.building import calculate, championship, match

# Left alone, they finish 1, 3, 2, 4.
PLAYED = match(1, "1 2", "3 4", 200, 100), match(2, "1 3", "2 4", 200, 50)
AS_PLAYED = [("1", 1), ("3", 2), ("2", 3), ("4", 4)]
WITHOUT_3 = [("1", 1), ("2", 2), ("4", 3), ("3", None)]


def places(table):
    return table.select("entrant", "place").rows()


def card(colour, by_accumulation=False, expels=False):
    shown = {"by_accumulation": by_accumulation, "expels": expels}
    return {"cards": [{"round": 2, "athlete": "3", "card": colour, **shown}]}


def appeal(sanction, decision):
    lodged = {"lodged": "2025-06-02", "decision": decision}
    return {"appeals": [{"athlete": "3", "sanction": sanction, **lodged}]}


DISQUALIFIED = {"disqualifications": "round,athlete\n2,3"}


@pytest.mark.parametrize(
    ("sanction", "expected"),
    [
        (card("black"), WITHOUT_3),
        (card("red"), AS_PLAYED),
        (card("black", by_accumulation=True), AS_PLAYED),
        (card("black", by_accumulation=True, expels=True), WITHOUT_3),
        ({"cards": "athlete,card\n3,red\n3,yellow"}, AS_PLAYED),
        (DISQUALIFIED, WITHOUT_3),
        (card("black") | appeal("black", "revoked"), AS_PLAYED),
        (card("black") | appeal("black", "confirmed"), WITHOUT_3),
        (card("black") | appeal("black", None), WITHOUT_3),
        (DISQUALIFIED | appeal("disqualification", "revoked"), AS_PLAYED),
        (DISQUALIFIED | card("black") | appeal("black", "revoked"), WITHOUT_3),
    ],
)
def test_whoever_is_put_out_is_listed_last_and_earns_nothing(sanction, expected):
    calculation = calculate(championship(*PLAYED, **sanction))
    assert places(calculation.classification) == expected
    earning = calculation.placings.select("athlete", "place").rows()
    assert earning == [(athlete, place) for athlete, place in expected if place]


def test_the_table_of_an_earlier_round_still_places_them():
    calculation = calculate(championship(*PLAYED, **card("black")))
    assert ("3", 3) in places(calculation.from_results(1))
    assert ("3", None) in places(calculation.from_results(2))


def test_those_below_move_up_in_a_published_table_too():
    table = [{"entrant": entrant, "place": place} for entrant, place in AS_PLAYED]
    assert (
        places(calculate(championship(places=table, **card("black"))).classification) == WITHOUT_3
    )


def test_a_pair_keeps_its_place_and_only_the_offender_loses_the_points():
    cup = championship(
        match(1, "P", "Q", 0, 200),
        event={"modality": "pairs"},
        entries="entrant,athlete\nP,1\nP,2\nQ,3\nQ,4",
        **card("black"),
    )
    calculation = calculate(cup)
    assert places(calculation.classification) == [("Q", 1), ("P", 2)]
    assert calculation.placings.select("athlete", "place").rows() == [("4", 1), ("1", 2), ("2", 2)]


def test_an_expulsion_leaves_earlier_awards_standing():
    cup = championship(
        events="event,modality,order\nfirst,individual,1\nsecond,individual,2",
        places="event,entrant,place\nfirst,3,1\nsecond,3,1",
        cards="event,athlete,card\nsecond,3,black",
    )
    assert calculate(cup).placings.select("event", "place").rows() == [("first", 1)]
