from datetime import date
from pathlib import Path

import pytest

from analytics import Archive, load_rulebook
from tests.desk.test_loading import cup
from tests.desk.user import User

RULES = Path("dominorank.toml")
OWN_RULES = """extends = "idf"

[ranking]
# Agreed by the assembly.
place_points = [40, 30, 20, 10]
level_weight = { regional = 1 }
participation_bonus = 0
"""


@pytest.fixture
def user():
    RULES.write_text(OWN_RULES, encoding="utf-8")
    user = User()
    user.store(cup())
    return user


def points(name):
    return Archive().ranking().filter(name=name)["points"].item()


def propose(user, bonus):
    user.click("Try a proposal")
    user.fill("Participation bonus", bonus)
    user.click("See who moves")


def test_an_old_list_is_taken_over_and_later_results_add_to_it(user):
    old = {"list.csv": "nombre;federación;puntos\nAna Pérez;VEN;100\nNora Paz;PAN;7,5".encode()}
    user.click("Ranking")
    user.drop(old)
    assert "Give the list's date first" in user.text
    user.fill("Date", date(2025, 12, 31))
    user.drop(old)
    user.click("Confirm and store")
    assert user.tables[0][0][:4] == ["1", "Ana Pérez", "VEN", "120"]
    assert points("Nora Paz") == 7.5


def test_a_namesake_in_an_old_list_is_told_apart_with_a_click(user):
    user.click("Ranking")
    user.fill("Date", date(2025, 12, 31))
    user.drop({"list.csv": "id;nombre;federación;puntos\nX9;Ana Pérez;VEN;100".encode()})
    user.click("Someone new", "Confirm and store")
    assert Archive().ranking().filter(name="Ana Pérez")["points"].to_list() == [100, 20]


def test_a_proposal_shows_who_moves_and_changes_nothing(user):
    propose(user, "2,5")
    assert ["Elena Soto", "VEN", "1", "1", "40", "42.5"] in user.tables[0]
    assert RULES.read_text(encoding="utf-8") == OWN_RULES


@pytest.mark.parametrize("typed", ["1.000", "-1", "ten", "", "1e9"])
def test_a_doubtful_number_is_refused(user, typed):
    propose(user, typed)
    assert f"Participation bonus '{typed}' cannot be used here." in user.text


def test_adopted_from_a_date_it_leaves_the_past_and_the_comments_alone(user):
    for bonus, day in (("5", date(2026, 4, 1)), ("6", date(2026, 4, 1)), ("7", date(2027, 1, 1))):
        propose(user, bonus)
        user.fill("First day", day)
        user.click("Adopt…")
        assert "The current list does not change." in user.text
        user.click("Confirm and adopt")
    user.store(cup(id="otra", day="2026-05-02"))
    assert points("Elena Soto") == 40 + 40 + 6
    assert load_rulebook().ranking.on(date(2027, 1, 1)).participation_bonus == 7
    assert OWN_RULES in RULES.read_text(encoding="utf-8")


def test_adopted_for_the_whole_history_in_a_folder_with_no_rulebook(user):
    RULES.unlink()
    user.click("Try a proposal")
    user.fill("Points for each place", "9; 8; 7")
    user.fill("Weight of each level (Regional)", "2")
    propose(user, "0")
    user.fill("They apply", "For the whole history")
    user.click("Adopt…", "Confirm and adopt")
    assert points("Elena Soto") == 18
    assert load_rulebook().ranking.level_weight["world"] == 1


def test_an_adoption_is_refused_if_the_rules_changed_meanwhile(user):
    propose(user, "5")
    user.click("Adopt…")
    RULES.write_text(edited := f"{OWN_RULES}per_win = 1\n", encoding="utf-8")
    user.click("Confirm and adopt")
    assert RULES.read_text(encoding="utf-8") == edited
    user.click("Confirm and adopt")
    adopted = load_rulebook().ranking.on(date.max)
    assert (adopted.per_win, adopted.participation_bonus) == (1, 5)


def test_the_settings_go_with_a_backup(user):
    user.click("History and backup", "Make a backup")
    copies = [user.download("Download the settings"), *Path("backups").glob("*.toml")]
    assert [copy.read_text(encoding="utf-8") for copy in copies] == [OWN_RULES] * 2
