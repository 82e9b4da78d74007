from datetime import date

import ipywidgets as widgets
import polars as pl
import pytest
from pypdf import PdfReader

from analytics import Archive
from analytics.desk import files
from tests.desk.cups import FEDERATIONS, NAMES
from tests.desk.test_loading import REASON
from tests.desk.user import User

CUP = "copa-2026"
BOTH_TABLES = {"points 1 a": "200", "points 1 b": "150", "points 2 a": "90", "points 2 b": "210"}


def filled_form(modality="Individual", more=lambda number: ""):
    user = User()
    user.click("New championship")
    user.fill("Modality", modality)
    lines = (f"{NAMES[n]}\t{FEDERATIONS[n]}{more(n)}" for n in range(8))
    day = date(2026, 3, 14)
    values = {"Name": "Copa", "First day": day, "Last day": day, "Rounds": "2"}
    for label, value in (values | {"Athletes": "\n".join(["Nombre\tPaís", *lines])}).items():
        user.fill(label, value)
    return user


def paired(*form):
    user = filled_form(*form)
    user.click("Check", "Confirm and store", "Rounds", "Pair round 1")
    return user


def effectiveness(event="individual"):
    return Archive().standings(CUP, event)["effectiveness"].to_list()


@pytest.mark.parametrize(
    ("modality", "more", "expected"),
    [
        ("Individual", lambda n: "", [110, 110, 50, 50, -50, -50, -110, -110]),
        ("Pairs", lambda n: f";{n // 2 + 1}", [110, 50, -50, -110]),
        ("Teams", lambda n: f";Team {n // 4};{n // 2 % 2 + 1}", [60, -60]),
    ],
)
def test_from_the_form_to_a_table_and_the_next_round(modality, more, expected):
    user = paired(modality, more)
    assert not user.all(widgets.Button, "Pair round 2")
    user.type_scores(BOTH_TABLES)
    user.click("Confirm and store")
    assert effectiveness(modality.lower()) == expected
    assert [int(row[-2]) for row in user.tables[-1]] == expected
    user.drop({"round.xlsx": user.download("Sheet to fill in (Excel)").read_bytes()})
    assert f"{CUP}: unchanged" in user.text
    user.click("Cancel", "Pair round 2")
    assert "2 tables have no result yet." in user.text


def test_a_line_that_lacks_a_part_is_named_and_the_form_keeps_its_values():
    user = filled_form("Pairs", lambda n: "" if n == 2 else f";{n // 2}")
    user.click("Check")
    assert "Event 1, line 4" in user.text
    assert user.all(widgets.Text, "Name")[0].value == "Copa"


def test_the_form_never_replaces_a_stored_championship():
    paired()
    user = filled_form()
    user.click("Check")
    assert f"There is a championship '{CUP}' already." in user.text


def test_a_mistyped_score_is_refused_and_what_was_typed_stays():
    user = paired()
    user.type_scores(BOTH_TABLES | {"points 2 a": "9o"})
    assert user.text.count("'9o'") == 1
    user.click("Go back", "Ranking", "Rounds")
    assert [one["value"] for one in user.page.select(".points")] == ["200", "150", "9o", "210"]


def test_scores_that_are_stored_meanwhile_replace_what_was_typed():
    one, other = paired(), User()
    one.type_scores({"points 1 a": "7"}, submitted=False)
    other.click("Rounds")
    other.type_scores(BOTH_TABLES)
    other.click("Confirm and store")
    one.click("Rounds")
    assert [field["value"] for field in one.page.select(".points")] == [*BOTH_TABLES.values()]
    assert "Table 1 has been stored with another score" in one.text
    assert "another score" not in other.text


def test_two_tabs_share_a_round_and_neither_blanks_the_other():
    one, other = paired(), User()
    other.click("Rounds")
    for user, table in ((one, "1"), (other, "2")):
        user.type_scores({key: text for key, text in BOTH_TABLES.items() if table in key})
        user.click("Confirm and store")
    assert effectiveness() == [110, 110, 50, 50, -50, -50, -110, -110]


def test_a_correction_leaves_the_next_rounds_seats_as_they_were_printed():
    user = paired()
    user.type_scores(BOTH_TABLES)
    user.click("Confirm and store", "Pair round 2")
    seats = Archive().matches(CUP, "individual").filter(round=2)
    user.fill("Round", "1")
    user.type_scores({"points 1 a": "150", "points 1 b": "200"})
    user.fill(REASON, "The sides were swapped")
    user.click("Confirm and store")
    matches = Archive().matches(CUP, "individual")
    assert matches.filter(round=1, table=1, side="b")["result"].to_list() == ["won", "won"]
    assert matches.filter(round=2).equals(seats)


def test_a_filled_sheet_is_dropped_as_it_was_downloaded():
    user = paired()
    sheet = pl.read_excel(user.download("Sheet to fill in (Excel)"), drop_empty_cols=False)
    assert set(NAMES) <= {cell for row in sheet.rows() for cell in row}
    filled = sheet.with_columns(points_a=pl.Series([200, 90]), points_b=pl.Series([150, 210]))
    user.drop({"round.csv": filled.write_csv().encode()})
    user.click("Confirm and store")
    assert effectiveness() == [110, 110, 50, 50, -50, -50, -110, -110]


def test_a_pairing_from_a_stale_screen_is_refused():
    user, other = filled_form(), User()
    user.click("Check", "Confirm and store", "Rounds")
    other.click("Rounds", "Pair round 1")
    user.click("Pair round 1")
    assert "Look again" in user.text
    assert Archive().revision == 2


@pytest.mark.slow
def test_the_sheets_to_print_name_everyone():
    user = paired()
    user.click("Print the score sheets")
    slips = next(files.MADE.rglob("*.html")).read_text(encoding="utf-8")
    wall = " ".join(
        page.extract_text() for page in PdfReader(user.download("Wall sheet (PDF)")).pages
    )
    assert [name for name in NAMES if name not in slips or name not in " ".join(wall.split())] == []
