"""Behind and ahead of a list: its steps, its explanation, its movement and its outlook."""

from datetime import date
from decimal import Decimal
from itertools import permutations
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import (
    Archive,
    DominorankError,
    compare_lists,
    count_results,
    import_files,
    rank_results,
    value_results,
)
from analytics.analysis.movement import rules_mark
from analytics.reporting.tables import cell_texts, table
from analytics.rules.ranking.ordering import qualify
from tests.building import rulebook, store_with
from tests.rules.ranking_lists import POINTS, placed

HALF_AT_A_YEAR = [{"months": 12, "weight": Decimal("0.5")}]
OLD, NEW = placed("old", A=1, B=2, C=3, end="2024-06-01"), placed("new", C=1, B=2)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def archive_of(*cups, **ranking):
    store = store_with(Path("store.duckdb"), *cups) if cups else "store.duckdb"
    return Archive(store, rules=rulebook(ranking=POINTS | ranking))


def by_steps(archive, placings=None, revalue=lambda valued: valued):
    rules = archive.rulebook
    valued = revalue(value_results(archive.placings() if placings is None else placings, rules))
    return rank_results(count_results(valued, rules, "2025-06-01", archive.other_points()), rules)


def test_the_steps_arrive_at_the_official_list_and_are_marked_as_a_what_if():
    thirds = placed("thirds", A=1, B=1, D=1, end="2025-01-01")
    archive = archive_of(OLD, NEW, thirds, shared_places="split", ageing=HALF_AT_A_YEAR)
    listed, columns = by_steps(archive), ("place", "athlete", "name", "points", "events")
    assert listed.select(columns).equals(archive.ranking().select(columns))
    assert listed["what_if"].all()
    assert compare_lists(archive.ranking(), listed)["what_if"].all()


def test_a_step_may_be_filtered_or_replaced_and_its_list_given_to_impact():
    archive = archive_of(OLD, NEW)
    without = by_steps(archive, archive.placings().filter(pl.col("championship") != "old"))
    assert without.select("athlete", "points").rows() == [("C", 110), ("B", 70)]
    inverse = by_steps(archive, revalue=lambda rows: rows.with_columns(result=6 / pl.col("place")))
    assert inverse.select("athlete", "points").rows() == [("C", 28), ("B", 26), ("A", 16)]
    moved = archive.impact(without).filter(athlete="A")
    assert moved.select("place_before", "place_after").row(0) == (3, None)
    assert archive.impact_notices(without)[0].code == "impact_by_hand"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda rows: rows.with_columns(weight=3.0), "'result' was not"),
        (lambda rows: rows.with_columns(level_weight=3.0), "'result' was not"),
        (lambda rows: rows.drop("bonus"), "lacks the columns: bonus"),
        (lambda rows: rows.with_columns(result=pl.col("result") / 0), "a number in every row"),
    ],
)
def test_a_spoilt_step_gets_a_plain_message(spoil, words):
    with pytest.raises(DominorankError, match=words):
        by_steps(archive_of(OLD, NEW), revalue=spoil)


def test_a_change_to_the_ledger_that_misses_its_points_is_refused():
    archive = archive_of(OLD, NEW)
    valued = value_results(archive.placings(), archive.rulebook)
    ledger = count_results(valued, archive.rulebook, "2025-06-01")
    with pytest.raises(DominorankError, match="'points' was not"):
        rank_results(ledger.with_columns(counted=False), archive.rulebook)


@pytest.mark.parametrize("which", [{"as_of": "2024-06-01"}, {"gender": "female"}])
def test_a_list_of_ones_own_is_compared_only_with_its_like(which):
    archive = archive_of(OLD, NEW)
    with pytest.raises(DominorankError, match="Your list is for"):
        archive.impact(by_steps(archive), **which)


def test_a_what_if_says_so_in_a_page_and_at_the_terminal(run):
    shown = table(by_steps(archive_of(OLD, NEW)), ["place", "name"], title="Mine")
    assert (shown.title, all(shown.values["what_if"])) == ("What-if: Mine", True)
    write("motion.toml", "[ranking]\nper_win = 1")
    ranking = ("ranking", "--store", "store.duckdb")
    assert "what-if" in run(*ranking, "--rules", "motion.toml").err
    assert "what-if" not in run(*ranking).err


def test_a_plain_frame_keeps_its_years_and_small_numbers(run):
    query = "select 2025 as year, 0.00042 as p; -- a comment"
    shown = table(archive_of(OLD).sql(query))
    assert [cell_texts(shown, column) for column in shown.columns] == [["2025"], ["0.00042"]]
    assert "0.00042" in run("sql", query, "--store", "store.duckdb").out


def test_explain_shows_the_multiplication_and_every_balance_and_adjustment(run):
    archive_of(placed("old", A=1, end="2023-06-01"), placed("new", A=2, level="regional"))
    write("balances.csv", "date,athlete,name,federation,points\n2024-01-01,A,Athlete A,VEN,300")
    write("adjustments.csv", "date,athlete,points,reason\n2025-02-01,A,-20,Late fee")
    import_files(["balances.csv", "adjustments.csv"], store="store.duckdb", reason="Taken over")
    write(
        "dominorank.toml",
        "[ranking]\nplace_points = [100, 60]\nageing = [{ months = 12, weight = 0.5 }]",
    )
    rows = Archive("store.duckdb").explain("A").select("kind", "status", "points").rows()
    assert rows == [
        ("balance", "counted", 150),
        ("result", "counted", 55),
        ("adjustment", "counted", -20),
        ("result", "in_balance", 0),
    ]
    shown = run("explain", "A", "--store", "store.duckdb").out
    for working in ("60 × 0.5 for the level + 25 bonus", "300 × 0.5 for its age", "Late fee"):
        assert working in shown


def causes(archive, **arguments):
    moved = archive.movement("new", **arguments)
    assert moved.select(pl.sum_horizontal("^by_.*$") == pl.col("moved")).to_series().all()
    rows = moved.select("athlete", "by_expiry", "by_play", "by_rules").rows()
    return {athlete: tuple(parts) for athlete, *parts in rows}, moved["rules_changed"][0]


def test_movement_is_parted_into_expiry_play_and_rules():
    # A leads on a result that then expires. C passes B by play, and a new table turns that round.
    cups = (placed("gone", A=1, end="2023-06-01"), placed("old", B=2, C=3, A=4, end="2024-06-01"))
    new = placed("new", C=1, B=2, start="2025-05-20")
    edition = {"from": date(2025, 5, 20), "place_points": [61, 60]}
    archive = archive_of(*cups, new, window_months=24, editions=[edition])
    assert causes(archive) == ({"B": (1, -1, 1), "C": (1, 1, -1), "A": (-2, 0, 0)}, True)
    assert causes(archive_of(window_months=24))[1] is False


def test_a_rulebook_that_was_edited_since_the_published_list_is_a_change_of_rules():
    before = archive_of(placed("old", A=1, B=2, end="2024-06-01"), placed("new", C=4))
    day = date(2024, 6, 1)
    published = before.ranking(as_of=day).with_columns(
        as_of=day, rules_mark=pl.lit(rules_mark(before.rulebook.ranking, day))
    )
    assert (
        causes(archive_of(place_points=[Decimal("100.0"), 60, 40, 20]), previous=published)[1]
        is False
    )
    parts, changed = causes(archive_of(place_points=[50, 60]), previous=published)
    assert (parts["A"], parts["B"], changed) == ((0, 0, -1), (0, 0, 1), True)


def test_points_to_lose_come_with_their_days_and_with_what_takes_their_room():
    cups = (placed("old", A=1, end="2024-09-01"), placed("new", A=3))
    ageing = [{"months": 12, "weight": Decimal("0.8")}]
    archive = archive_of(*cups, window_months=18, best_results=1, ageing=ageing)
    rows = archive.expiring("A").select("date", "championship", "change", "points_lost").rows()
    assert rows == [
        (date(2025, 9, 1), "old", "ages", 20),
        (date(2026, 3, 1), "old", "expires", 90),
        (date(2026, 3, 1), "new", "counts", -40),
        (date(2026, 6, 1), "new", "ages", 8),
    ]
    assert archive.expiring(months=2).is_empty()


@pytest.mark.parametrize(
    ("athlete", "rank", "level", "answer"),
    [
        # C has 160, B 140 and A 110. Level with C, A shares the lead.
        ("A", 1, "world", ("place", 3, 1)),
        ("A", 2, "world", ("place", 4, 2)),
        ("A", 1, "regional", ("place", 1, 1)),
        ("A", 3, "world", ("already", None, 3)),
        ("D", 4, "world", ("taking_part", 9, 4)),
        ("D", 2, "world", ("out_of_reach", None, 3)),
    ],
)
def test_the_lowest_place_that_an_athlete_needs(athlete, rank, level, answer):
    youth = placed("youth", D=1, event={"category": "u18"})
    needs = archive_of(OLD, placed("new", C=1, B=2, E=None), youth).needed(
        athlete, rank, on="2025-12-01", level=level, entrants=9
    )
    assert needs.select("outcome", "place", "rank").row(0) == answer
    assert "Nobody else earns anything" in needs["assumptions"].item()


def test_the_commands_that_look_ahead(run):
    archive_of(OLD, NEW)
    store = ("--store", "store.duckdb", "--format", "csv")
    assert [row["status"] for row in run("qualify", "--places", 2, *store).rows] == [
        *("qualified", "qualified", "reserve")
    ]
    losses = run("expiring", "A", "--months", 36, *store).rows
    assert [(row["date"], row["points_lost"]) for row in losses] == [("2028-06-01", "1025")]
    event = ("--on", "2025-12-01", "--entrants", 8, *store)
    # C has 1,800 and A 1,025, so A needs 775. Third place and the bonus give just that.
    assert (
        "needs at least place 3" in run("needed", "A", "--rank", 1, "--level", "world", *event).err
    )
    assert "no level 'wrld'" in run("needed", "A", "--rank", 1, "--level", "wrld", *event).err


@given(
    athletes=st.lists(st.tuples(st.integers(1, 3), st.sampled_from("XY")), min_size=1, max_size=5),
    places=st.integers(1, 4),
    quota=st.sampled_from([None, 1, 2]),
)
def test_tied_are_just_those_who_would_go_in_some_orders_of_a_shared_place(athletes, places, quota):
    athletes.sort()
    outcomes = []
    for turn in permutations(range(len(athletes))):
        gone = []
        for one in sorted(turn, key=lambda one: athletes[one][0]):
            compatriots = sum(athletes[other][1] == athletes[one][1] for other in gone)
            gone += [one] * (len(gone) < places and compatriots < (quota or places))
        outcomes.append(set(gone))
    listed = pl.DataFrame(athletes, schema=["place", "federation"], orient="row")
    statuses = qualify(listed, places, quota)["status"]
    sure, possible = set.intersection(*outcomes), set.union(*outcomes)
    assert set((statuses == "qualified").arg_true()) == sure
    assert set((statuses == "tied").arg_true()) == possible - sure


def test_those_passed_over_are_over_quota_and_those_after_the_last_place_in_reserve():
    listed = pl.DataFrame({"place": [1, 2, 3, 4], "federation": [*"XXYZ"]})
    statuses = qualify(listed, 2, 1)["status"].to_list()
    assert statuses == ["qualified", "over_quota", "qualified", "reserve"]


def points_after(archive, proposal):
    return dict(archive.impact(proposal).select("athlete", "points_after").rows())


def test_a_plain_proposal_rewrites_every_edition_and_a_dated_one_only_what_follows():
    archive = archive_of(OLD, NEW, editions=[{"from": date(2025, 1, 1), "place_points": [9, 8]}])
    table = {"place_points": [0.1, 0.2]}
    assert points_after(archive, {"ranking": table})["B"] == 20.4
    dated = {"ranking": {"editions": [{"from": date(2025, 2, 1), **table}]}}
    assert points_after(archive, dated)["B"] == 80.2
    assert archive.impact(dated, show="each-change")["since"].item() == date(2025, 2, 1)


@pytest.mark.parametrize(
    ("ranking", "code"),
    [
        ({"level_weight": {"world": 1, "regional.pairs": 0.5}}, "unmatched_key"),
        ({"modality_weight": {"teams": 0.5}}, "unmatched_key"),
        ({"editions": [{"from": "2025-06-02", "per_win": 1}]}, "impact_edition_ahead"),
    ],
)
def test_a_change_that_reaches_nothing_stored_brings_a_warning(ranking, code):
    assert archive_of(OLD, NEW).impact_notices({"ranking": ranking})[0].code == code


@pytest.mark.parametrize(
    ("sweep", "leaders"),
    [
        ("ranking.ageing.1.weight=1,0", "AC"),
        ("ranking.place_points.1=100,1", "AB"),
        ("ranking.best_per_level.world=1,0", "AC"),
        ("ranking.editions.2025-01-01.level_weight.regional=0.5,3", "AC"),
        ("ranking.editions.2025-06-02.level_weight.regional=0.5,3", "AA"),
        ("ranking.tie_breaks=countback,wins+countback", "AA"),
    ],
)
def test_any_one_value_of_the_formula_can_be_swept(sweep, leaders):
    cups = (placed("old", A=1, B=2, end="2024-06-01"), placed("new", C=1, B=4, level="regional"))
    archive = archive_of(*cups, ageing=[{"months": 12, "weight": 1}])
    assert [names[0][-1] for names in archive.sweep(sweep)["leader"]] == [*leaders]


@pytest.mark.parametrize(
    "name", ["new-table-from-2026", "by-field-size", "fading-with-age", "pairs-worth-less"]
)
def test_each_example_proposal_changes_points(name):
    event = {"modality": "pairs", "field_size": 64}
    archive = archive_of(OLD, placed("new", A=1, end="2026-01-01", event=event))
    assert (
        points_after(archive, name)["A"]
        == {
            "new-table-from-2026": 100 + 2000 + 20,
            "by-field-size": 100 + 110 + 20,
            "fading-with-age": 75 + 100 + 20,
            "pairs-worth-less": 100 + 75 + 20,
        }[name]
    )
