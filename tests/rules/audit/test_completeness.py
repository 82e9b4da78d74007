from analytics.rules.audit import completeness
from tests.building import bye, championship, match
from tests.rules.audit.auditing import codes, entries, found, podium, table_of_four

PAIRS = {"modality": "pairs"}


def two_tables(round):
    return table_of_four(round), match(round, "5 6", "7 8", 200, 50)


def test_a_whole_event_with_byes_gives_no_finding():
    second = match(2, "1 2", "3 5", 200, 0), bye(2, "4")
    cup = championship(table_of_four(), bye(1, "5"), *second, event={"rounds": 2})
    assert codes(completeness.check, cup) == []


def test_an_event_needs_results_or_places():
    assert codes(completeness.check, podium("1", "2", event={"rounds": 9})) == []
    assert codes(completeness.check, championship()) == ["event_without_results"]


def test_rounds_missing_in_the_middle_and_at_the_end_are_listed():
    cup = championship(table_of_four(1), table_of_four(3), event={"rounds": 4})
    [finding] = found(completeness.check, cup)
    assert (finding["code"], finding["rounds"]) == ("rounds_missing", [2, 4])
    assert (finding["severity"], finding["file"]) == ("blocking", "events.csv")


def test_a_gap_in_the_rounds_is_found_without_a_plan():
    [finding] = found(completeness.check, championship(table_of_four(1), table_of_four(3)))
    assert finding["rounds"] == [2]


def test_an_absurd_round_number_gives_one_finding_of_bounded_size():
    [finding] = found(
        completeness.check, championship(table_of_four(1), table_of_four(999_999_999))
    )
    assert (finding["rounds"][0], len(finding["rounds"])) == (2, 1001)


def test_a_round_more_than_planned_is_reported():
    cup = championship(table_of_four(1), table_of_four(2), event={"rounds": 1})
    assert codes(completeness.check, cup) == ["rounds_beyond_plan"]


def test_a_plain_log_has_no_rounds_to_miss():
    cup = championship(table_of_four(None), match(None, "1 2", "5 6", 200, 0))
    assert codes(completeness.check, cup) == []


def test_a_pending_table_blocks_and_names_its_lines():
    [finding] = found(completeness.check, championship(table_of_four(), match(1, "5 6", "7 8")))
    assert (finding["code"], finding["lines"]) == ("tables_pending", [6, 7, 8, 9])


def test_a_missing_table_blocks_even_when_it_is_the_last_of_the_last_round():
    [finding] = found(completeness.check, championship(*two_tables(1), table_of_four(2)))
    assert (finding["code"], finding["round"]) == ("tables_missing", 2)
    assert finding["entrants"] == ["5", "6", "7", "8"]


def test_two_fixed_pairs_make_a_table():
    played = match(1, "P", "Q", 200, 0), match(1, "R", "S", 200, 0), match(2, "P", "R", 200, 0)
    assert codes(completeness.check, championship(*played, event=PAIRS)) == ["tables_missing"]
    assert codes(completeness.check, championship(*played, bye(2, "Q"), event=PAIRS)) == [
        "entrants_missing"
    ]


def five_then_four(**more):
    later = table_of_four(2), table_of_four(3)
    return championship(table_of_four(1), bye(1, "5"), *later, **more)


def test_an_entrant_who_just_stops_is_reported_once():
    [finding] = found(completeness.check, five_then_four())
    assert (finding["code"], finding["round"], finding["entrants"]) == (
        "entrants_missing",
        2,
        ["5"],
    )


def test_a_withdrawal_excuses_its_own_round_and_not_the_one_before():
    def withdrawn(round):
        return codes(
            completeness.check, five_then_four(withdrawals=f"entrant,from_round\n5,{round}")
        )

    assert withdrawn(1) == ["played_after_withdrawal"]
    assert withdrawn(2) == []
    assert withdrawn(3) == ["entrants_missing"]


def test_an_expelled_athlete_is_not_missed():
    assert codes(completeness.check, five_then_four(cards="round,athlete,card\n1,5,black")) == []


def test_a_pair_that_was_entered_and_never_seated_is_reported_unless_withdrawn():
    def cup(**more):
        entered = entries(P="1 2", Q="3 4", R="5 6")
        return championship(match(1, "P", "Q", 200, 0), event=PAIRS, entries=entered, **more)

    [finding] = found(completeness.check, cup())
    assert (finding["code"], finding["entrants"]) == ("entrants_never_seated", ["R"])
    assert codes(completeness.check, cup(withdrawals="entrant,from_round\nR,1")) == []


def test_a_teams_reserve_and_a_substitution_leave_nobody_missing():
    teams = zip("123456", "AABBAB", strict=True)
    cup = championship(
        table_of_four(1),
        match(2, "1 5", "3 4", 200, 0),
        event={"modality": "teams"},
        entries=[{"entrant": one, "athlete": one, "team": team} for one, team in teams],
        substitutions="athlete,substitute,from_round\n2,5,2",
    )
    assert codes(completeness.check, cup) == []
