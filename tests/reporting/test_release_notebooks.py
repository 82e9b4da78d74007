"""The release's notebooks on small and odd stores. Their cells run in this process."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import pytest

from analytics import Archive
from analytics.reporting.exhibits import Podium, Table
from analytics.reporting.outline import walk
from analytics.reporting.published import LISTS
from tests.building import bye, championship, match, store_with
from tests.reporting.showing import cells, published, text

pytestmark = pytest.mark.slow

NOTEBOOKS = ("front", "classification", "ranking", "bonuses", "federations", "method", "athlete")
FOLDER = TemporaryDirectory()
RELEASED = Path(__file__).parents[1] / "released" / "notebooks"
ODD_NAME = "<b>=1+1{x}"
ATHLETES = f"""
    athlete,name,federation,gender,birth_date
    A,{ODD_NAME},VEN,female,1987-03-29
    B,Beto,VEN,male,1987-03-29
    C,Cira,CUW,female,
    D,Дино,X/Y,,
    S,Sol,VEN,female,
"""
PAIRS = {"entries": "entrant,athlete\nP,A\nP,B\nQ,C\nQ,D", "athletes": ATHLETES}
FIRST, SECOND = match(1, "A B", "C D", 200, 50), match(2, "A C", "B D", 200, 120)

STORES = {
    "played": lambda: [
        championship(
            id="old", end="2024-06-01", places="entrant,place\nD,1\nA,2", athletes=ATHLETES
        ),
        championship(
            FIRST,
            SECOND,
            match(3, "A D", "B C", incident={"D": "red"}),
            athletes=ATHLETES,
            cards="round,athlete,card\n3,D,black",
        ),
    ],
    "top of a youth field": lambda: [
        championship(
            event={"category": "u15", "field_size": 40},
            places="entrant,place\nA,1\nB,1\nC,",
            athletes=ATHLETES,
        )
    ],
    "unfinished": lambda: [
        championship(
            FIRST,
            bye(1, "S"),
            match(2, "S C", "B D"),
            bye(2, "A"),
            event={"rounds": 5},
            athletes=ATHLETES,
        )
    ],
    "not begun": lambda: [championship(match(1, "A B", "C D"), athletes=ATHLETES)],
    "unknown team": lambda: [
        championship(
            event={"modality": "teams"}, places="entrant,place,federation\nLlanos,1,VEN\nOtro,2,"
        )
    ],
    "teams": lambda: [
        championship(event={"modality": "teams"}, places="entrant,place\nP,1\nQ,2", **PAIRS)
    ],
    "plain log at no weight": lambda: [
        championship(
            match(None, "P", "Q", 200, 9), level="club", event={"modality": "pairs"}, **PAIRS
        )
    ],
    "substitute": lambda: [
        championship(
            match(1, "P", "Q", 200, 9),
            match(2, "P", "Q", incident={"Q": "absent"}),
            event={"modality": "pairs"},
            substitutions="athlete,substitute,from_round\nB,S,2",
            withdrawals="entrant,from_round\nQ,2",
            **PAIRS,
        )
    ],
}


@cache
def archive_of(store):
    return Archive(store_with(Path(FOLDER.name, f"{store}.duckdb"), *STORES[store]()))


@cache
def show(store, notebook, **parameters):
    """Every exhibit of a notebook, for all of its subjects."""
    return published(archive_of(store), notebook, **parameters)


@pytest.mark.parametrize("store", STORES)
def test_every_notebook_copes_and_shows_no_birth_date(store):
    for notebook in NOTEBOOKS:
        exhibits = show(store, notebook)
        assert exhibits[0].kind == "title"
        assert "1987" not in text(one for one in exhibits if one.kind != "figure")


def test_a_page_in_spanish_uses_the_sports_own_words():
    page = text(show("plain log at no weight", "classification", lang="es"))
    assert "1 de 1 partidas ganadas" in page
    assert "Efectividad" in page


def test_an_expelled_athlete_is_only_said_to_be_unplaced_and_to_have_forfeited():
    page = show("played", "classification")
    assert cells(page, "classification-main", "place", "name")[-1] == ("unplaced", "Дино")
    assert ("D", "Forfeit") in cells(page, "matches", "unit", "result")
    assert not {"red", "black", "card", "penalty"} & set(text(page).replace('"', " ").split())


def test_the_table_says_why_an_entrant_is_below_the_one_above():
    # Beto has +150, -80 and +200; Cira has -150, +80 and +200.
    table = cells(show("played", "classification"), "classification-main", "tie_break", "margin")
    assert table[:3] == [("", ""), ("", ""), ("effectiveness", "140")]


def test_each_athlete_of_a_pair_on_the_podium_leads_to_their_own_page():
    [podium] = [one for one in show("plain log at no weight", "front") if isinstance(one, Podium)]
    page = podium._repr_mimebundle_()["text/html"]
    assert {one.link.subject for one in podium.medallists[1].athletes} == {"C", "D"}
    assert "Cira / Дино" in page


def test_each_member_of_a_team_on_the_podium_leads_to_their_own_page():
    [podium] = [one for one in show("teams", "front") if isinstance(one, Podium)]
    second = podium.medallists[1]
    assert (second.name, [one.link.subject for one in second.members]) == ("Q", ["C", "D"])
    assert "Cira / Дино" in podium._repr_mimebundle_()["text/html"]


def test_an_unfinished_event_has_no_podium_and_says_what_is_missing():
    page = show("unfinished", "classification")
    assert not any(isinstance(exhibit, Podium) for exhibit in page)
    assert "2 of 5. One table has no result yet." in text(page)


def test_a_published_top_of_the_field_says_so():
    page = text(show("top of a youth field", "classification"))
    assert "Only the final places" in page
    assert "3 of 40 entrants" in page
    assert f"{ODD_NAME} and Beto share first place." in page


def test_substitutes_and_withdrawals_are_marked():
    assert cells(show("substitute", "classification"), "classification-main", "remarks") == [
        ("Substitute from round 2",),
        ("Withdrawn from round 2 on",),
    ]


def test_with_no_open_category_the_ranking_opens_on_the_one_there_is():
    assert show("top of a youth field", "ranking")[0].text == "Ranking: Under 15"


def test_the_ranking_says_which_list_movement_is_measured_from(tmp_path):
    recalculated = show("played", "ranking")
    assert "recalculated for 31 May 2025" in text(recalculated)
    assert cells(recalculated, "ranking-open", "athlete", "moved")[0] == ("A", "▲ 1")

    listed = {"as_of": "2025-01-31", "category": "open", "athlete": "A", "place": 9}
    pl.DataFrame([dict.fromkeys(LISTS) | listed]).write_json(tmp_path / "lists.json")
    published = show("played", "ranking", previous=tmp_path / "lists.json")
    assert "last published list, of 31 January 2025" in text(published)
    assert cells(published, "ranking-open", "moved")[:2] == [("▲ 8",), ("new",)]


def test_the_bulletin_has_nothing_but_the_title_of_a_federations_own_page():
    exhibits = show("played", "federations")
    first_page = [exhibit.kind for exhibit in exhibits].index("title", 1)
    assert {one.kind for one in exhibits[first_page:] if one.bulletin} == {"title", "heading"}


def test_a_federations_medals_lead_to_the_athletes_who_won_them():
    tables = [one for one in show("substitute", "federations") if isinstance(one, Table)]
    winners = [one.values["athlete_ids"] for one in tables if "athlete_ids" in one.values]
    assert [sorted(ids) for [ids] in winners] == [["C", "D"], ["A", "B", "S"], ["C", "D"]]


def test_it_is_said_plainly_when_every_federation_won_a_medal():
    assert "Every federation won a medal." in text(show("substitute", "federations"))
    assert "Of the 3 federations, 2 won a medal." in text(show("played", "federations"))


def test_each_federations_total_entry_is_offered_as_data_beside_its_categories():
    page = show("played", "federations")
    assert cells(page, "federation-entries", "federation", "entered")[0] == ("VEN", "2")
    assert ("VEN", "Open") in cells(page, "federation-categories", "federation", "category")


def test_the_method_gives_only_the_rulings_that_apply():
    assert "A bye counts" in text(show("unfinished", "method"))
    assert "A bye counts" not in text(show("played", "method"))


def test_a_teams_members_lead_to_their_own_pages():
    page = show("teams", "classification")
    [table] = [one for one in page if isinstance(one, Table) and one.data == "classification-main"]
    [name] = [column for column in table.columns if column.name == "name"]
    assert table.values[name.under][0] == [ODD_NAME, "Beto"]
    assert table.values[name.under_link_by][0] == ["A", "B"]


def test_the_front_pages_count_of_athletes_leads_to_the_athletes():
    [figures] = [one for one in show("played", "front") if one.kind == "key_figures"]
    assert (figures.figures[0].value, figures.figures[0].link.page) == ("4", "athlete")


def test_a_section_with_nothing_to_show_loses_its_heading_and_its_prose():
    assert "Round by round" in text(show("played", "classification"))
    page = text(show("top of a youth field", "classification"))
    assert "Round by round" not in page
    assert "Did the leaders" not in page


@pytest.mark.parametrize("store", ["played", "unfinished", "unknown team"])
@pytest.mark.parametrize("notebook", NOTEBOOKS)
def test_a_released_notebook_still_shows_the_same_tables(store, notebook):
    def tables(exhibits):
        return [one for one in walk(exhibits) if isinstance(one, Table)]

    frozen = tables(published(archive_of(store), notebook, RELEASED))
    is_new = {"points_after", "level"}.intersection  # points about to expire; championships counted
    assert frozen == [one for one in tables(show(store, notebook)) if not is_new(one.values)]
