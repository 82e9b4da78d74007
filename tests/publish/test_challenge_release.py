import pytest

from analytics.publish.challenge import contents, figures
from analytics.publish.manifest import plain
from analytics.rulebook.loading import built_in
from tests.challenge.building import stored, week_facts

TABLE = "A:200 B:150 C:100 D:50"
BOOK = built_in("dcs")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("contents") / "store.duckdb"
    stored(path, week_facts(f"{TABLE}:expelled"))
    wrong = week_facts(TABLE.replace("50", "52"), id="w2", date="2025-01-18")
    return stored(path, wrong, week_facts("A B C D", id="w3", date="2025-01-25"))


def test_later_weeks_leave_an_earlier_weeks_figures_alone(store):
    assert plain(figures(store, BOOK, 2, "w1")) == plain(figures(store, BOOK, 1, "w1"))


def test_breaches_and_unfinished_weeks_hold_a_release_back(store):
    assert contents(store, BOOK, "en", "w1").holds == ()
    latest = contents(store, BOOK, "en")
    assert (latest.subject, set(latest.holds)) == ("w3", {"series_findings", "unfinished_week"})


def test_a_releases_figures_name_no_expulsion(store):
    assert figures(store, BOOK, 1, "w1")["bracket/w1"]["incident"][-1] == "forfeit"
