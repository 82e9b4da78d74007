import pytest

from analytics import Series
from analytics.challenge.badges import badge_ledger
from analytics.challenge.season import weeks_of
from analytics.errors import DominorankError
from analytics.facts.challenge import GIFTS
from analytics.facts.document import Facts
from analytics.rulebook.loading import built_in, overlaid
from analytics.rulebook.overlay import Overlay
from tests.challenge.building import roster, stored, week_facts

FIRST = "A:200 B:150 C:100 D:50:quit | E:20 F:205 G:90 H:95"
A_WINS = "A:200 B:150 C:100 D:50"
ELITE = {"elite_six": True}
POINTS = {
    "place_points": [40, 30, 20, 10, 4],
    "level_weight": {"weekly": 1, "elite_six": 2},
    "participation_bonus": 1,
}


def rules(**ranking):
    return overlaid(built_in("dcs"), [Overlay("test.toml", {"ranking": POINTS | ranking})])


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return stored(
        tmp_path_factory.mktemp("series") / "store.duckdb",
        week_facts("P:200 O:150 N:100 M:50", id="old", date="2024-12-28", signups="PONM"),
        week_facts(FIRST, "A:100 B:200 F:50 H:150", id="w1"),
        week_facts(A_WINS, id="w2", date="2025-01-18", about=ELITE),
        week_facts(A_WINS, id="w3", date="2025-01-25", about=ELITE),
        week_facts("A B C D", id="w4", date="2025-02-01", about=ELITE),
        listed=roster(gifts=[("w2", "2025-01-26", "A", "Friend"), ("w3", "2025-01-27", "A", "B")]),
    )


@pytest.fixture(scope="module")
def series(store):
    return Series(store, rules=rules())


def test_the_leaderboard_adds_weighted_place_points_and_the_bonus_over_one_season(series):
    table = series.leaderboard().select("place", "member", "points", "bonus", "weeks")
    assert table.rows()[:3] == [(1, "A", 183, 3, 3), (2, "B", 163, 3, 3), (3, "C", 87, 3, 3)]
    assert table.rows()[-2:] == [(7, "E", 5, 1, 1), (7, "G", 5, 1, 1)]
    assert series.leaderboard("2024")["member"].to_list() == list("PONM")


def test_the_leaderboard_of_a_date_leaves_out_later_weeks(series):
    assert series.leaderboard(as_of="2025-01-17").row(0)[:4] == (1, "B", "Player B", 41)


def test_tables_won_and_shared_places_follow_the_ranking_settings(store):
    points = Series(store, rules=rules(per_win=7, shared_places="split")).points().filter(week="w1")
    earned = dict(points.select("member", "points").rows())
    assert (earned["A"], earned["H"], earned["C"]) == (20 + 7 + 1, 30 + 1, 4 / 4 + 1)


def test_notices_say_that_points_are_an_example_and_which_weeks_are_unfinished(store, series):
    codes = [notice.code for notice in Series(store).leaderboard_notices()]
    assert codes == ["example_series_points", "unfinished_week"]
    assert [notice.values for notice in series.leaderboard_notices()] == [{"week": "w4"}]


def test_a_players_statistics_cover_the_finished_weeks(series):
    players = series.players().rows_by_key("member", named=True, unique=True)
    names = ("weeks", "titles", "finals", "played", "won", "advance_rate", "mean_score", "left")
    assert [players["A"][name] for name in names] == [3, 2, 3, 4, 3, 1, 175, 0]
    assert [players["D"][name] for name in names] == [3, 0, 2, 3, 0, 0, 50, 1]


def test_only_a_finished_elite_six_gives_a_badge_and_only_a_member_may_play_with_it(series):
    table = series.badges().select("badge", "winner", "holder", "may_play")
    assert table.rows() == [("w2", "A", "Friend", False), ("w3", "A", "A", True)]


def test_a_gift_that_does_not_stand_is_left_out_and_audited(series):
    assert series.gifts()["receiver"].to_list() == ["Friend"]
    assert series.audit("w3")["code"].to_list() == ["not_an_extra_badge"]
    assert [notice.code for notice in series.badges_notices()] == ["gifts_refused"]


@pytest.mark.parametrize(
    ("gift", "second", "refusal"),
    [
        (("w1", "2025-01-18", "A", "B"), {}, None),
        (("w1", "2025-01-17", "A", "B"), {}, "not_an_extra_badge"),
        (("w1", "2025-01-18", "A", "B"), {"about": ELITE | {"season": "x"}}, "not_an_extra_badge"),
        (("w2", "2025-01-18", "A", "B"), {"badges_kept": 2}, "not_an_extra_badge"),
        (("w2", "2025-01-17", "A", "B"), {}, "no_such_badge"),
        (("w2", "2025-01-18", "C", "B"), {}, "not_the_holder"),
    ],
)
def test_only_an_extra_badge_may_be_given_away_and_only_by_its_holder(gift, second, refusal):
    later = week_facts(A_WINS, id="w2", date="2025-01-18", **{"about": ELITE, **second})
    facts = Facts.concat([week_facts(A_WINS, about=ELITE), later, roster(gifts=[gift])])
    ledger = badge_ledger(weeks_of(facts), facts[GIFTS])
    assert next(iter(ledger.refused.values()), None) == refusal
    assert ledger.badges[gift[0]].holder == ("A" if refusal else "B")


def test_a_week_keeps_the_settings_that_it_was_played_under(store):
    changed = overlaid(built_in("dcs"), [Overlay("test.toml", {"challenge": {"advance": 1}})])
    assert Series(store, rules=changed).audit("w1").is_empty()


def test_an_unknown_week_is_named_even_with_no_store():
    with pytest.raises(DominorankError, match="no week 'w9'"):
        Series().places("w9")


def test_the_federations_rulebook_is_refused(store):
    with pytest.raises(DominorankError, match='extends = "dcs"'):
        Series(store, rules="idf")
