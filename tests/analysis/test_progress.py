from analytics.analysis.progress import close_places, match_sheets, progress
from tests.building import bye, calculate, championship, match

PAIRS = {"modality": "pairs"}


def test_progress_is_the_table_after_each_round_that_has_a_result():
    played = (match(1, "P", "Q", 200, 150), match(2, "P", "Q", 0, 200), match(3, "P", "Q"))
    table = progress(calculate(championship(*played, event=PAIRS)))
    assert table.select("round", "place", "entrant", "effectiveness").rows() == [
        (1, 1, "P", 50),
        (1, 2, "Q", -50),
        (2, 1, "Q", 150),
        (2, 2, "P", -150),
    ]


def test_a_plain_log_has_matches_but_no_progress():
    calculation = calculate(championship(match(None, "P", "Q", 200, 150), event=PAIRS))
    assert progress(calculation).is_empty()
    assert match_sheets(calculation)["result"].to_list() == ["won", "lost"]


def test_a_match_names_the_partner_and_the_opponents():
    sheets = match_sheets(calculate(championship(match(1, "A B", "C D", 200, 150))))
    assert sheets.filter(unit="B").select("partner", "opponents", "points_for").rows() == [
        ("Athlete A", "Athlete C / Athlete D", 200)
    ]


def test_a_forfeit_never_says_why():
    facts = championship(
        match(1, "P", "Q", incident={"Q": "red"}),
        match(2, "P", "Q", incident={"Q": "absent"}),
        match(3, "P", "Q", incident={"P": "sheet_error"}),
        bye(4, "Q"),
        match(5, "P", "Q"),
        event=PAIRS,
    )
    sheets = match_sheets(calculate(facts))
    assert sheets.filter(unit="Q")["result"].to_list() == [*["forfeit"] * 3, "bye", "pending"]
    assert sheets.filter(unit="P")["result"].to_list()[:3] == ["walkover", "walkover", "forfeit"]
    assert not {"incident", "penalty"} & set(sheets.columns)


def test_a_substitute_is_named_from_their_own_round():
    facts = championship(
        match(1, "P", "Q", 200, 0),
        match(2, "P", "Q", 200, 0),
        event=PAIRS,
        entries="entrant,athlete\nP,A\nP,B",
        athletes="athlete,name,federation\nA,Ana,VEN\nB,Beto,VEN\nS,Sol,VEN",
        substitutions="athlete,substitute,from_round\nB,S,2",
    )
    sheets = match_sheets(calculate(facts))
    assert sheets.filter(unit="Q")["opponents"].to_list() == ["Ana / Beto", "Ana / Sol"]


def test_a_close_place_is_one_that_games_won_did_not_decide():
    calculation = calculate(
        championship(
            match(1, "A", "Z", 200, 50),
            match(1, "B", "Y", 215, 80),
            match(1, "C", "X", 200, 80),
            event=PAIRS,
        )
    )
    assert close_places(calculation.classification, calculation.rules["cup"]).rows() == [
        (1, "A", "B", "effectiveness", 30),
        (2, "B", "C", "points_for", 15),
        (4, "X", "Y", "level", None),
        (4, "Y", "Z", "effectiveness", 30),
    ]
