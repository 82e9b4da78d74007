"""What the pages say of editions, balances and movement. Figures are worked out by hand."""

from datetime import date
from pathlib import Path

import polars as pl
import pytest

from analytics import Archive
from analytics.facts.document import Document, Facts
from analytics.facts.register import ADJUSTMENTS, BALANCES, ID, KIND
from analytics.reporting.exhibits import Table
from analytics.reporting.published import LISTS
from analytics.store.store import Store
from tests.building import championship, rows, rulebook, store_with
from tests.reporting.showing import cells, published, text

pytestmark = pytest.mark.slow

TABLE = {"place_points": [100, 60, 30], "participation_bonus": 10, "window_months": 24}
OLD = championship(id="old", end="2024-06-01", places="entrant,place\nA,1\nB,2\nC,3")
NEW = championship(id="new", end="2025-06-01", places="entrant,place\nC,1\nB,2\nA,3")
YOUTH = championship(
    id="youth", end="2025-01-01", event={"category": "u18"}, places="entrant,place\nB,1"
)
TAKEN_OVER = Facts(
    {
        BALANCES: rows(
            BALANCES,
            "date,athlete,name,federation,points,category\n"
            "2024-12-31,A,Ana,VEN,500,open\n2024-12-31,Z,Zoe,CUB,200,open",
            register=ID,
        ),
        ADJUSTMENTS: rows(
            ADJUSTMENTS,
            "date,athlete,points,reason,category\n2025-02-01,A,-15,Late entry fee,open\n"
            "2025-02-01,B,-5,Black card at the last championship,open",
            register=ID,
        ),
    }
)


def archive_of(*facts, **ranking):
    store = Store(Path("store.duckdb"))
    if championships := [one for one in facts if one is not TAKEN_OVER]:
        store_with(store.path, *championships)
    if len(championships) < len(facts):
        register = Document(KIND, ID, TAKEN_OVER)
        store.commit([register], after=store.revision(), action="import", reason=None)
    return Archive(store.path, rules=rulebook(ranking=TABLE | ranking))


def test_a_change_of_rules_is_told_beside_the_arrows_and_apart_from_play():
    # From 2025 only the last six months count. Under the old rules A and C would have 150 each,
    # ahead of B's 140. Now C has 110, B 70 and A 40.
    edition = {"from": date(2025, 1, 1), "window_months": 6}
    page = published(archive_of(OLD, NEW, editions=[edition]), "ranking", **last_list("A B C"))
    moves = cells(page, "ranking-open", "athlete", "moved", "by_play", "by_expiry", "by_rules")
    assert moves == [
        ("C", "▲ 2", "▲ 2", "=", "="),
        ("B", "=", "▼ 1", "=", "▲ 1"),
        ("A", "▼ 2", "=", "=", "▼ 2"),
    ]
    [listed] = [one for one in page if isinstance(one, Table) and one.data == "ranking-open"]
    assert "edition of 1 January 2025" in listed.note
    assert "The rules have changed" in listed.note


def last_list(order):
    listed = [
        dict.fromkeys(LISTS)
        | {"as_of": "2024-06-01", "category": "open", "athlete": one, "place": at}
        for at, one in enumerate(order.split(), 1)
    ]
    pl.DataFrame(listed).write_json("lists.json")
    return {"previous": "lists.json"}


def test_under_unchanged_rules_a_list_shows_its_edition_and_only_one_arrow():
    page = published(archive_of(OLD, NEW), "ranking")
    assert "Rules: original edition." in text(page)
    assert "have changed" not in text(page)
    assert cells(page, "ranking-open", "by_play")[0] == (0,)  # in the data, but not shown


def test_a_list_names_the_championships_that_it_counts():
    archive = archive_of(OLD, YOUTH, NEW)
    assert cells(published(archive, "ranking"), "ranking-championships", "name") == [
        ("new",),
        ("old",),
    ]
    later = published(archive, "ranking", as_of="2026-07-01")
    assert cells(later, "ranking-championships", "name") == [("new",)]
    assert (later[0].subtitle, later[0].kicker) == ("As of 1 July 2026", "")


def test_an_athletes_page_shows_their_balance_and_adjustment():
    page = published(archive_of(OLD, NEW, TAKEN_OVER), "athlete", athlete="A")
    ledger = cells(page, "athlete-points", "championship_name", "points", "status")
    assert ledger == [
        ("Balance taken over", "500", "counted"),
        ("new", "40", "counted"),
        ("Adjustment", "−15", "counted"),
        ("old", "0", "in_balance"),
    ]
    assert "Late entry fee" in text(page)
    assert "525 points: 30 for places, 10 for taking part, 500 from a balance and -15" in text(page)


@pytest.mark.parametrize("notebook", ["ranking", "athlete", "method"])
def test_a_store_of_nothing_but_balances_has_its_pages(notebook):
    page = text(published(archive_of(TAKEN_OVER), notebook))
    assert "31 December 2024" in page
    assert ("Zoe" in page) == (notebook != "method")


def test_an_athletes_page_says_which_points_will_age_and_expire():
    archive = archive_of(OLD, NEW, ageing=[{"months": 18, "weight": 0.5}])
    [coming] = [
        one
        for one in published(archive, "athlete", athlete="A")
        if isinstance(one, Table) and "points_after" in one.values
    ]
    told = zip(*(coming.values[one] for one in ("date", "change", "points_after")), strict=True)
    assert list(told) == [("2025-12-01", "ages", 60), ("2026-06-01", "expires", 0)]


def test_the_data_of_athletes_points_adds_up_to_each_list():
    page = published(archive_of(OLD, YOUTH, NEW), "athlete", athlete="B")
    ledger = cells(page, "athlete-points", "category", "points")
    assert ledger == [("open", "70"), ("open", "70"), ("u18", "110")]
    assert all(name for (name,) in cells(page, "athlete-points", "name"))


def test_an_athletes_page_shows_each_weight_in_use_with_all_its_decimals():
    weights = {"level_weight": {"world": 0.5}, "modality_weight": {"individual": 0.75}}
    page = published(archive_of(NEW, **weights), "athlete", athlete="C")
    shown = cells(page, "athlete-points", "level_weight", "modality_weight", "weight", "points")
    assert shown == [("0.5", "0.75", "0.375", "47.5")]


def test_the_method_has_the_settings_of_the_lists_own_edition():
    edition = {"from": date(2025, 1, 1), "place_points": [7, 5], "minimum_events": 2}
    archive = archive_of(OLD, NEW, editions=[edition])
    before, after = (published(archive, "method", championship=one) for one in ("old", "new"))
    assert cells(before, "points-table", "table_points") == [("100",), ("60",), ("30",)]
    assert cells(after, "points-table", "table_points") == [("7",), ("5",)]
    earlier = cells(after, "points-table-until-2024-12-31", "table_points")
    assert earlier == [("100",), ("60",), ("30",)]
    assert "Earlier editions" not in text(before)
    assert "settings of the edition of 1 January 2025" in text(after)
    assert "Events needed to be listed" in text(after)


def test_the_bonus_is_that_of_the_championships_first_day():
    edition = {"from": date(2025, 1, 1), "participation_bonus": 3}
    archive = archive_of(OLD, NEW, editions=[edition])
    assert "earns 10 points" in text(published(archive, "bonuses", championship="old"))
    assert "earns 3 points" in text(published(archive, "bonuses", championship="new"))


def test_the_worked_example_refuses_steps_that_miss_the_official_list(monkeypatch):
    archive = archive_of(OLD, NEW)
    placings = archive.placings().filter(championship="new")
    monkeypatch.setattr(archive, "placings", lambda **_: placings)
    with pytest.raises(AssertionError):
        published(archive, "ranking")


def test_an_adjustments_reason_is_left_out_if_it_tells_of_a_sanction():
    page = published(archive_of(OLD, NEW, TAKEN_OVER), "athlete", athlete="B")
    assert ("Adjustment", "−5") in cells(page, "athlete-points", "championship_name", "points")
    assert "card" not in text(page)
