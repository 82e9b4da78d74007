from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import InputError, Rulebook, load_rulebook
from analytics.reporting.rulebook_text import commented_rulebook
from analytics.rulebook.loading import built_in, overlaid
from analytics.rulebook.overlay import Overlay
from analytics.shipped import shipped

YEARS = st.integers(2020, 2024).map(lambda year: date(year, 1, 1))
SETTINGS = st.dictionaries(st.sampled_from(["per_win", "best_results"]), st.integers(1, 9))
FILES = st.lists(st.tuples(SETTINGS, st.dictionaries(YEARS, SETTINGS, max_size=3)), max_size=3)


def write(text, name="rules.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@given(files=FILES, day=YEARS)
def test_each_file_gives_its_plain_settings_and_then_its_editions_so_far(files, day):
    expected, overlays = {"per_win": 0, "best_results": 0}, []
    for plain, editions in files:
        for settings in (plain, *(editions[one] for one in sorted(editions) if one <= day)):
            expected |= settings
        dated = [{"from": start, **settings} for start, settings in editions.items()]
        overlays.append(Overlay("rules.toml", {"ranking": plain | {"editions": dated}}))
    formula = overlaid(built_in(), overlays).ranking.on(day)
    assert {key: getattr(formula, key) for key in expected} == expected


@pytest.mark.parametrize("name", ["plain-sum", "rolling-form", "strong-fields"])
def test_a_rulebook_survives_a_release_and_being_written_out(name):
    book = load_rulebook(shipped("data") / "rulebooks" / f"{name}.toml")
    assert Rulebook.model_validate_json(book.model_dump_json()) == book
    assert load_rulebook(write(commented_rulebook(book))).ranking == book.ranking


EDITION = "[[ranking.editions]]\nfrom = 2027-01-01\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[ranking]\nbest_per_level = { world = 1 }\nbest_per_modality = { pairs = 1 }", 3, "both"),
        (
            "[ranking]\nbest_per_level = {a = 1}\n" + EDITION + "best_per_modality = {pairs = 1}",
            5,
            "both",
        ),
        ("[ranking]\nageing = [{ months = 1, days = 1, weight = 1 }]", 2, "either months or days"),
        ("[ranking]\nageing = [{ weight = 1 }]", 2, "either months or days"),
        ("[ranking]\nageing = [\n{ month = 1, weight = 1 }]", 3, "Did you mean 'months'?"),
        ("[ranking]\nfield_strength = [{ top = 5 }]", 2, "no 'adds'"),
        ("[ranking]\nfield_strength = [{top = 5, adds = 1}, {top = 5, adds = 2}]", 2, "same point"),
        ("[ranking]\nmodality_weight = { pears = 1 }", 2, "Did you mean 'pairs'?"),
        ('[ranking]\ntie_breaks = ["wins", "wins"]', 2, "only once"),
        ('[ranking]\nround_totals = "up"', 2, "'nearest'"),
        (EDITION + "per_win = 1\n[[ranking.editions]]\nper_win = 2", 4, "no 'from'"),
        (EDITION + "per_win = 1\n" + EDITION.replace("27", "28") + "per_win = -2", 6, "at least 0"),
        (EDITION + "per_wins = 1", 3, "Did you mean 'per_win'?"),
        ('[[ranking.editions]]\nfrom = "1/2/2027"', 2, "like 2027-01-01"),
        ("[[ranking.editions]]\nfrom = 2027", 2, "like 2027-01-01"),
        ("[[ranking.editions]]\nfrom = 0", 2, "like 2027-01-01"),
        ("[ranking.editions]\nfrom = 2027-01-01", 1, "[[ranking.editions]]"),
    ],
)
def test_a_contradictory_or_mistyped_setting_is_refused_on_its_line(text, line, words):
    with pytest.raises(InputError) as refusal:
        load_rulebook(write(text))
    found = [str(one) for one in refusal.value.problems if one.lines == (line,)]
    assert any("rules.toml" in one and words in one for one in found), refusal.value


def test_two_editions_of_one_day_are_both_named():
    with pytest.raises(InputError, match=r"line 2, line 5: .* same day"):
        load_rulebook(write(EDITION + "per_win = 1\n" + EDITION + "per_win = 2"))


def test_a_later_file_may_swap_one_kind_of_limit_for_the_other():
    write("[ranking]\nbest_per_level = { world = 1 }", "base.toml")
    swap = 'extends = "base.toml"\n[ranking]\nbest_per_modality = { Parejas = 2 }\n'
    with pytest.raises(InputError, match=r"base\.toml, line 2"):
        load_rulebook(write(swap))
    rules = load_rulebook(write(swap + "best_per_level = {}")).ranking
    assert (rules.best_per_level, rules.best_per_modality) == ({}, {"pairs": 2})
