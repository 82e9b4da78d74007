from pathlib import Path

import ipywidgets as widgets
import pytest

from analytics import Archive, import_files
from analytics.desk import files
from tests.desk.cups import NAMES, csv_files, tables, workbook
from tests.desk.user import User

REASON = "Reason for the correction. It is kept, and may be published."


@pytest.fixture
def user():
    return User()


def cup(**changes):
    return {"copa.xlsx": workbook(tables(**changes))}


def places():
    return dict(Archive().standings("copa", "individual").select("name", "place").rows())


def test_a_fault_is_told_as_at_the_terminal_beside_its_row_and_nothing_is_stored(user, run):
    faulty = cup(first_table=(200, "15o"))
    Path("copa.xlsx").write_bytes(faulty["copa.xlsx"])
    place, _colon, message = run("check", "copa.xlsx").err.strip().partition(": ")
    user.drop(faulty)
    assert f"{place} {message}" in user.text
    assert user.tables == [[["2", "individual", "1", "1", "1", "2", "3", "4", "200", "15o"]]]
    assert not user.all(widgets.Button, "Confirm and store")
    assert Archive().revision == 0


def test_csv_files_may_come_one_by_one_and_a_mended_one_replaces_its_namesake(user):
    first = csv_files(tables(first_table=(200, "15o")))
    athletes = first.pop("atletas.csv")
    user.drop(first)
    user.drop({"atletas.csv": athletes})
    assert "15o" in user.text
    user.drop({"resultados.csv": csv_files(tables())["resultados.csv"]})
    user.click("Confirm and store")
    assert places()["Elena Soto"] == 1


def test_the_order_of_dates_is_chosen_from_a_list_and_no_flag_is_named(user):
    user.drop(cup(day="03/04/2026"))
    assert "--" not in user.text
    user.fill("The dates give", "Day, then month")
    user.click("Confirm and store")
    assert str(Archive().championships()["start"].item()) == "2026-04-03"


def test_what_a_column_means_is_remembered_until_it_is_forgotten(user):
    sheets = tables()
    sheets["atletas"][0][2] = "Viene de"
    user.drop({"copa.xlsx": workbook(sheets)})
    user.fill("The column 'Viene de' is", "Federation")
    user.click("Cancel")
    later = User()
    later.store({"copa.xlsx": workbook(sheets)})
    assert Archive().ranking()["federation"].n_unique() == 4
    later.click("Forget")
    later.drop({"copa.xlsx": workbook(sheets)})
    assert later.all(widgets.Dropdown, "The column 'Viene de' is")


@pytest.mark.parametrize(("answer", "athletes"), [("The same person", 8), ("Someone new", 9)])
def test_who_is_who_is_settled_with_a_click(user, answer, athletes):
    user.store(cup())
    user.drop(cup(id="otra", day="2026-05-02", names=["A. Pérez", *NAMES[1:]], ids=False))
    assert "Ana Pérez · VEN" in user.text
    assert "--" not in user.text
    user.click(answer, "Confirm and store")
    assert Archive().ranking().height == athletes


def test_a_correction_shows_its_effects_needs_a_reason_and_can_be_undone(user):
    user.store(cup())
    user.drop(cup(first_table=(200, 20)))
    rows, moved, _ranking = user.tables
    assert [row[1:] for row in rows] == [["Points", "150", "20"]] * 2
    assert [row[1:] for row in moved[:2]] == [["Ana Pérez", "3", "1"], ["Luis Gómez", "3", "1"]]
    user.click("Confirm and store")
    assert "Write its reason" in user.text
    assert Archive().revision == 1
    user.fill(REASON, "Table 1 was mistyped")
    user.click("Confirm and store")
    assert places()["Ana Pérez"] == 1
    user.click("History and backup")
    assert "Table 1 was mistyped" in user.text
    user.click("Undo…")
    user.fill(REASON, "It was right")
    user.click("Confirm and store")
    assert (Archive().revision, places()["Ana Pérez"]) == (3, 3)


def test_a_double_click_stores_once(user):
    user.drop(cup())
    button = user.button("Confirm and store")
    button.click()
    button.click()
    assert Archive().revision == 1
    assert "Stored as revision 1." in user.text


def test_a_stale_confirmation_is_refused_and_shown_afresh(user):
    user.drop(cup())
    Path("other.xlsx").write_bytes(workbook(tables(first_table=(200, 20))))
    import_files("other.xlsx")
    user.click("Confirm and store")
    assert Archive().revision == 1
    assert "Nothing was stored" in user.text
    assert user.tables[0][0][1:] == ["Points", "20", "150"]


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"PK\x03\x04 torn", bytes(range(256))])
def test_a_file_that_is_no_table_gets_a_message(user, content):
    user.drop({"copa.xlsx": content})
    assert user.page.select_one(".note.fault").text.startswith("copa.xlsx")
    assert Archive().revision == 0


def test_too_much_is_refused_and_not_kept(user, monkeypatch):
    monkeypatch.setattr(files, "MOST_MEGABYTES", 1)
    user.drop({"copa.csv": bytes(1_000_001)})
    assert "up to 1 MB" in user.text
    assert not files.RECEIVED.exists()


def test_names_of_files_and_athletes_stay_text(user):
    name = "<img src=x> {0} & $a$"
    user.drop({"../../<b>copa.xlsx": workbook(tables(names=[name, *NAMES[1:]]))})
    assert name in user.text
    assert not user.page("img")
    assert [file.parent.parent for file in Path().rglob("*.xlsx")] == [files.RECEIVED]


def test_a_stored_workbook_comes_back_unchanged_and_a_backup_is_a_store(user):
    user.store(cup())
    user.drop({"again.xlsx": user.download("Download its workbook").read_bytes()})
    assert "copa: unchanged" in user.text
    user.click("History and backup")
    copies = [user.download("Make a backup"), *files.BACKUPS.iterdir()]
    assert [Archive(copy).ranking().height for copy in copies] == [8, 8]


def test_an_athlete_stored_twice_is_joined_from_the_history(user):
    user.store(cup())
    user.drop(cup(id="otra", day="2026-05-02", names=["A. Pérez", *NAMES[1:]], ids=False))
    user.click("Someone new", "Confirm and store", "History and backup")
    user.click("Look for athletes who are stored twice", "The same person", "Confirm and store")
    assert Archive().ranking().height == 8


def test_publishing_offers_the_latest_championship_and_shows_its_audit(user):
    user.store(cup())
    user.click("Publish")
    unfinished = tables(id="otra", day="2026-05-02")
    unfinished["pruebas"][1][2] = 2
    user.store({"otra.xlsx": workbook(unfinished)})
    user.click("Publish")
    assert user.all(widgets.Dropdown, "What to publish")[0].value == "otra"
    assert user.page.select_one(".fault").text.startswith("Blocking")


def test_every_page_opens_in_an_empty_folder_and_writes_nothing(user):
    for page in user.screen.pages:
        user.click(page.title)
        assert user.page.h2.text == page.title
        assert not user.page.select(".fault")
    assert not any(Path().iterdir())


def test_a_broken_rulebook_is_a_message_on_every_page(user):
    user.store(cup())
    Path("dominorank.toml").write_text("[ranking]\nper_wim = 1\n", encoding="utf-8")
    for page in user.screen.pages:
        user.click(page.title)
        assert "dominorank.toml, line 2" in user.text


def test_the_language_is_chosen_on_the_screen_and_kept(user, monkeypatch):
    monkeypatch.setenv("DOMINORANK_LANG", "")
    user.click("Español")
    monkeypatch.setenv("DOMINORANK_LANG", "")
    assert "Mesa de control" in User().text


def with_other_ids():
    """A later championship, at which Ana Pérez alone has another id."""
    sheets = tables(id="otra", day="2026-05-02")
    sheets["atletas"][1][0] = sheets["resultados"][1][3] = 91
    return {"otra.xlsx": workbook(sheets)}


def test_a_name_left_unsettled_is_warned_of_and_the_audit_says_where_to_join_it(user):
    user.store(cup())
    user.drop(with_other_ids())
    assert "You have not said who Ana Pérez (VEN) is." in user.text
    user.click("Confirm and store", "Publish")
    assert "join them under History and backup" in user.text


def test_the_register_is_named_in_words(user):
    user.store(cup())
    user.drop(with_other_ids())
    user.click("The same person")
    assert "You have not said" not in user.text
    assert "names would change" not in user.text
    assert "Register of athletes: " in user.text
    user.click("Confirm and store", "History and backup")
    assert "Loaded: otra, Register of athletes" in user.text


def test_a_name_that_would_change_in_the_ranking_is_shown(user):
    user.store(cup())
    user.drop(cup(id="otra", day="2026-05-02", names=["A. Pérez", *NAMES[1:]], ids=False))
    user.click("The same person")
    assert [["Ana Pérez", "A. Pérez"]] in user.tables
