"""The further tie-breaks: opponents' wins, head to head and fewest points against."""

from tests.building import bye, calculate, championship, match

PAIRS = {"modality": "pairs"}


def table(criteria, *matches, column, **more):
    classified = calculate(championship(*matches, **more), classification={"criteria": criteria})
    return dict(classified.classification.select("entrant", column).iter_rows())


def buchholz(*matches, **more):
    return table(["won", "opponents_won"], *matches, column="opponents_won", **more)


def head_to_head(*matches, **more):
    return table(["won", "head_to_head"], *matches, column="head_to_head", **more)


def teams(**members):
    entries = [
        {"entrant": athlete, "athlete": athlete, "team": team}
        for team, athletes in members.items()
        for athlete in athletes.split()
    ]
    return {"event": {"modality": "teams"}, "entries": entries}


# P wins twice, Q and R once each, and S never. Q met P and R; R met S and Q.
SWISS = (
    match(1, "P", "Q", 200, 0),
    match(1, "R", "S", 200, 0),
    match(2, "P", "S", 200, 0),
    match(2, "Q", "R", 200, 199),
)


def test_opponents_wins_add_up_the_wins_of_every_pair_met():
    assert buchholz(*SWISS, event=PAIRS) == {"P": 1, "Q": 3, "R": 1, "S": 3}


def test_a_tie_break_counts_only_where_it_stands_in_the_criteria():
    def places(*criteria):
        return table(list(criteria), *SWISS, column="place", event=PAIRS)

    assert places("won", "opponents_won", "effectiveness") == {"P": 1, "Q": 2, "R": 3, "S": 4}
    assert places("won", "effectiveness", "opponents_won") == {"P": 1, "R": 2, "Q": 3, "S": 4}


def test_an_opponent_met_twice_counts_twice_and_a_bye_adds_nothing():
    played = (match(1, "P", "Q", 200, 0), match(2, "P", "Q", 200, 0), bye(3, "Q"))
    assert buchholz(*played, event=PAIRS) == {"P": 2, "Q": 4}


def test_a_forfeit_is_a_meeting_but_a_pending_table_is_not():
    played = (match(1, "P", "Q", incident={"Q": "absent"}), match(2, "P", "R"))
    assert buchholz(*played, event=PAIRS) == {"P": 0, "Q": 1, "R": 0}


def test_where_partners_change_both_opponents_count_and_the_partner_does_not():
    played = (match(1, "A B", "C D", 200, 0), match(2, "A C", "B D", 200, 0))
    # Wins: A 2, B 1, C 1, D 0. A met C, D, B, D; B met C, D, A, C.
    assert buchholz(*played) == {"A": 2, "B": 4, "C": 4, "D": 6}


def test_a_team_counts_the_opposing_teams_wins_for_each_seat_even_against_itself():
    played = (match(1, "A B", "C D", 200, 0),)
    # X has 2 wins. A and B each face X and Y; C and D each face X twice.
    assert buchholz(*played, **teams(X="A B C", Y="D")) == {"X": 2 + 2 + 4, "Y": 4}


def test_head_to_head_counts_only_meetings_of_entrants_who_are_level_so_far():
    assert head_to_head(*SWISS, event=PAIRS) == {"P": 0, "Q": 1, "R": -1, "S": 0}


def test_head_to_head_looks_at_every_earlier_criterion():
    criteria = ["won", "effectiveness", "head_to_head"]
    assert set(table(criteria, *SWISS, column="head_to_head", event=PAIRS).values()) == {0}


def test_a_level_entrant_who_met_neither_stands_between_the_winner_and_the_loser():
    places = table(["won", "head_to_head"], *SWISS, bye(1, "T"), column="place", event=PAIRS)
    assert places == {"P": 1, "Q": 2, "T": 3, "R": 4, "S": 5}


def test_three_who_beat_one_another_in_a_circle_stay_level():
    played = (match(1, "P", "Q", 200, 0), match(2, "Q", "R", 200, 9), match(3, "R", "P", 200, 5))
    assert head_to_head(*played, event=PAIRS) == {"P": 0, "Q": 0, "R": 0}


def test_where_partners_change_a_win_counts_against_each_level_opponent():
    played = (match(1, "A E", "B C", 200, 0), match(2, "B C", "F G", 200, 0), bye(2, "E"))
    assert head_to_head(*played) == {"A": 2, "B": -1, "C": -1, "E": 0, "F": 0, "G": 0}


def test_a_winner_whose_penalty_costs_the_game_has_not_beaten_anyone():
    played = (match(1, "A B", "C D", 200, 190, penalty={"A": 20}),)
    assert head_to_head(*played) == {"A": 0, "B": 0, "C": 0, "D": 0}


def test_team_mates_who_meet_add_nothing_to_head_to_head():
    played = (match(1, "A", "B", 200, 0), match(1, "C", "D", 200, 0), match(2, "A", "C", 200, 0))
    level = (*played, bye(2, "D"))
    assert head_to_head(*level, **teams(X="A B", Y="C D")) == {"X": 1, "Y": -1}


def test_fewer_points_against_is_better():
    played = (match(1, "P", "Q", 200, 51), match(1, "R", "S", 210, 50))
    places = table(["won", "points_against"], *played, column="place", event=PAIRS)
    assert places == {"R": 1, "P": 2, "Q": 3, "S": 4}
