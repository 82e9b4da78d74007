from hashlib import sha256

import pytest

from analytics.rules.pairing.next_round import NextRound
from tests.building import bye, calculate, championship, match

PAIRS = {"modality": "pairs"}


def coming(*championships, event="main", **sections):
    archive = calculate(*championships, **sections)
    return NextRound(archive, archive.narrowed("cup", event))


def tables(next_round):
    seats = next_round.seats.group_by("table", maintain_order=True).agg("entrant")
    return [" ".join(entrants) for entrants in seats["entrant"]]


def notices(next_round):
    return {notice.code.removeprefix("pairing."): notice.values for notice in next_round.notices}


def pairs(*names, **seeds):
    return [
        {"entrant": name, "athlete": f"{name}{member}", "seed": seeds.get(name)}
        for name in names
        for member in (1, 2)
    ]


def test_round_one_is_ordered_by_seed_then_by_the_ranking():
    past = championship(
        id="past", end="2024-06-01", places="entrant,place\nD1,1\nB1,2\nC1,3\nC2,4\nA1,5"
    )
    cup = championship(event=PAIRS, entries=pairs(*"ABCD", A=1))
    # A is seeded; C's two members have more points than D's one.
    next_round = coming(past, cup)
    assert tables(next_round) == ["A D", "C B"]
    assert "drawn" not in notices(next_round)


def test_a_later_championship_does_not_order_round_one():
    cup = championship(event=PAIRS, entries=pairs(*"ABCDEF"))
    later = championship(id="later", end="2025-06-02", places="entrant,place\nF1,1\nE1,2\nD1,3")
    assert tables(coming(cup, later)) == tables(coming(cup))


@pytest.mark.parametrize("draw", [1, 2])
def test_the_draw_can_be_repeated_by_anyone_whatever_the_order_of_rows(draw):
    order = sorted("ABCDEF", key=lambda name: sha256(f"{draw}/cup/main/{name}".encode()).digest())
    for listed in ("ABCDEF", "FDBECA"):
        cup = championship(event=PAIRS, entries=pairs(*listed))
        next_round = coming(cup, pairing={"draw": draw})
        assert tables(next_round) == [f"{order[i]} {order[i + 3]}" for i in range(3)]
        assert notices(next_round)["drawn"] == {"draw": str(draw)}


def test_entrants_level_on_every_criterion_are_ordered_by_seed():
    played = (match(1, "A", "B", 200, 50), match(1, "C", "D", 200, 50))
    cup = championship(*played, event=PAIRS, entries=pairs(*"ABCD", D=1, C=2, B=3, A=4))
    assert tables(coming(cup)) == ["C A", "D B"]


def test_groups_go_by_wins_even_where_the_classification_does_not():
    played = (match(1, "A", "B", 120, 110), match(1, "C", "D", 200, 190))
    cup = championship(*played, event=PAIRS)
    assert tables(coming(cup, classification={"criteria": ["points_for"]})) == ["C A", "D B"]


def test_an_event_without_entries_seats_the_eligible_athletes():
    athletes = """athlete,name,federation,gender,birth_date
        turns_18_next_day,A,VEN,female,2007-06-02
        turns_18,B,VEN,female,2007-06-01
        permitted,C,DOM,female,2012-01-01
        too_young,D,DOM,female,2012-01-01
        boy,E,DOM,male,2009-01-01
        unknown,F,PAN,,"""
    cup = championship(
        event={"category": "u18", "gender": "female"},
        athletes=athletes,
        permissions="athlete,category\npermitted,u18\nturns_18,u18",
    )
    assert coming(cup).field.playing == ["permitted", "turns_18_next_day", "unknown"]
    assert notices(coming(cup))["unentered"] == {"count": 3}


ROUND_1 = (match(1, "A", "B", 200, 50), match(1, "C", "D", 200, 90))


@pytest.mark.parametrize(("from_round", "playing"), [(2, "ABC"), (3, "ABCD")])
def test_a_withdrawal_counts_from_its_round(from_round, playing):
    cup = championship(*ROUND_1, event=PAIRS, withdrawals=f"entrant,from_round\nD,{from_round}")
    assert coming(cup).field.playing == list(playing)


@pytest.mark.parametrize(
    ("sanction", "playing"),
    [
        ({"cards": "round,athlete,card\n1,D1,black"}, "ABC"),
        ({"cards": "round,athlete,card\n1,D1,red"}, "ABCD"),
        ({"cards": "round,athlete,card,by_accumulation\n1,D1,black,true"}, "ABCD"),
        ({"disqualifications": "round,athlete\n1,D1"}, "ABC"),
        (
            {
                "disqualifications": "round,athlete\n1,D1",
                "substitutions": "athlete,substitute,from_round\nD1,S,2",
            },
            "ABCD",
        ),
    ],
)
def test_a_pair_with_a_member_put_out_plays_on_only_with_a_substitute(sanction, playing):
    cup = championship(*ROUND_1, event=PAIRS, entries=pairs(*"ABCD"), **sanction)
    assert coming(cup).field.playing == list(playing)


def test_an_expulsion_bars_later_events_but_not_earlier_ones():
    cup = championship(
        events="event,modality,order\nbefore,individual,1\nmain,individual,2\nafter,individual,3",
        athletes="athlete,name,federation\nA,A,VEN\nB,B,VEN",
        cards="round,athlete,card\n1,A,black",
    )
    assert coming(cup, event="before").field.playing == ["A", "B"]
    assert coming(cup, event="after").field.playing == ["B"]


@pytest.mark.parametrize(("end", "barred"), [("2025-06-01", ["A"]), ("2025-05-31", [])])
def test_an_athlete_suspended_on_the_first_day_is_not_seated(end, barred):
    past = championship(
        id="past", end="2024-05-01", suspensions=f"athlete,start,end\nA1,2024-05-01,{end}"
    )
    cup = championship(event=PAIRS, entries=pairs(*"ABC"))
    assert coming(past, cup).field.barred == barred


def test_someone_missing_from_the_last_round_is_seated_with_a_notice():
    next_round = coming(championship(*ROUND_1, event=PAIRS, entries=pairs(*"ABCDEF", E=1)))
    assert tables(next_round) == ["A C", "D E", "B F"]
    assert notices(next_round)["missed"] == {"entrants": ["E", "F"]}


def test_a_teams_pairs_are_seated_each_on_its_own_results():
    teams = {"A": "X", "B": "Y", "C": "X", "D": "Y"}
    entries = [{**row, "team": teams[row["entrant"]]} for row in pairs(*"ABCD")]
    cup = championship(*ROUND_1, event={"modality": "teams"}, entries=entries)
    assert tables(coming(cup)) == ["A C", "D B"]


def test_a_teams_reserve_takes_a_seat_when_the_athlete_replaced_leaves_it():
    entries = [{"entrant": one, "athlete": one, "team": "XY"[one in "CD"]} for one in "ABCDR"]
    about = {
        "event": {"modality": "teams"},
        "entries": entries,
        "substitutions": "athlete,substitute,from_round\nA,R,2",
    }
    assert coming(championship(**about)).field.playing == list("ABCD")
    later = coming(championship(match(1, "A B", "C D", 200, 0), **about))
    assert later.field.playing == list("BCDR")
    assert "missed" not in notices(later)


def test_a_reserve_entered_alone_is_not_seated_as_if_a_pair():
    entries = [{**row, "team": "XY"[row["entrant"] in "CD"]} for row in pairs(*"ABCD")]
    entries += [{"entrant": "R", "athlete": "R", "team": "X"}]
    next_round = coming(championship(event={"modality": "teams"}, entries=entries))
    assert sorted(next_round.seats["entrant"]) == list("ABCD")
    assert notices(next_round)["reserves"] == {"entrants": ["R"]}


def two_wins_clear():
    """A has won three matches, and the others one each."""
    return [
        match(round, *sides, 200, 150)
        for round, both in enumerate((("AB", "CD"), ("AC", "DB"), ("AD", "BC")), 1)
        for sides in both
    ]


@pytest.mark.parametrize(
    ("level", "rounds", "setting", "table"),
    [
        ("world", 4, True, 2),
        ("world", 5, True, 1),
        ("world", None, True, 1),
        ("regional", 4, True, 1),
        ("world", 4, False, 1),
    ],
)
def test_at_a_world_championship_a_leader_out_of_reach_plays_last(level, rounds, setting, table):
    cup = championship(*two_wins_clear(), level=level, event={**PAIRS, "rounds": rounds})
    next_round = coming(cup, pairing={"winner_at_last_table": setting})
    assert next_round.seats.filter(entrant="A")["table"].item() == table


@pytest.mark.parametrize(("for_bye", "winner"), [(199, "A"), (200, None)])
def test_a_leader_who_can_be_equalled_on_wins_may_be_out_of_reach_on_effectiveness(for_bye, winner):
    # At worst A ends with 2 wins and +200. At best C ends with 2 wins and its bye's figure.
    played = (match(1, "A", "B", 200, 0), bye(1, "C"), match(2, "A", "C", 200, 0))
    cup = championship(*played, match(2, "B", "D", 200, 150), event={**PAIRS, "rounds": 3})
    next_round = coming(cup, classification={"bye_effectiveness": for_bye})
    assert notices(next_round).get("winner", {}).get("entrant") == winner
