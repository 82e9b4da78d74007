from decimal import Decimal
from itertools import pairwise
from pathlib import Path

import pytest

from analytics import InputError, load_rulebook
from analytics.reporting.rulebook_text import commented_rulebook
from analytics.rulebook.book import BOOKS
from analytics.rulebook.loading import MOST_FILES, built_in, uses_example_points


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def problems(text):
    with pytest.raises(InputError) as raised:
        load_rulebook(write("rules.toml", text))
    return [str(problem) for problem in raised.value.problems]


def test_the_example_table_never_rises_and_pays_a_field_of_600():
    table = built_in().ranking.place_points
    assert len(table) == 600
    assert all(better >= worse > 0 for better, worse in pairwise(table))
    assert uses_example_points(built_in())


def test_a_file_extends_another_beside_it_and_replaces_tables_whole():
    write("books/base.toml", "[ranking]\nper_win = 2\nlevel_weight = { world = 3, cup = 2 }")
    top = 'extends = "base.toml"\n[ranking]\nlevel_weight = { Mundial = 0.1 }'
    rulebook = load_rulebook(write("books/top.toml", top))
    assert rulebook.ranking.per_win == 2
    assert rulebook.ranking.level_weight == {"world": Decimal("0.1")}
    assert rulebook.set_by == {"ranking.per_win": "base.toml", "ranking.level_weight": "top.toml"}


def test_a_logo_is_found_beside_the_file_that_names_it():
    rulebook = load_rulebook(write("books/ours.toml", '[branding]\nlogo = "crest.png"'))
    assert rulebook.branding.logo == "books/crest.png"


def test_the_working_folders_rulebook_applies_unasked_and_is_no_what_if():
    write("dominorank.toml", "[classification]\nbye_points = 5")
    assert load_rulebook().classification.bye_points == 5
    assert load_rulebook().what_if == ()
    proposal = load_rulebook(write("new.toml", "[classification]\neffectiveness_cap = 9"))
    assert (proposal.classification.bye_points, proposal.what_if) == (5, ("effectiveness_cap",))
    assert load_rulebook(write("pure.toml", 'extends = "idf"')).classification.bye_points == 100


def test_every_problem_comes_with_its_line_and_cure():
    found = problems(
        "[classification]\nefectiveness_cap = 90\nbye_points = true\nper_win = 1\n"
        "[ranking]\nplace_points = [9, -1]\n[rankin]"
    )
    assert [problem.split(":")[0] for problem in found] == [
        f"rules.toml, line {line}" for line in (2, 3, 4, 6, 7)
    ]
    assert "Did you mean 'effectiveness_cap'?" in found[0]
    assert "Move it under [ranking]" in found[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ranking]\nper_win = 0,5", "line 2"),
        ("[ranking]\nper_win = nan", "line 2"),
        ('[classification]\ncriteria = ["won", "won"]', "only once"),
        ("[classification]\ncriteria = []", "at least 1"),
        ('extends = "rules.toml"', "leads back"),
        ('extends = "fide"', "no built-in rulebook"),
        ("extends = [1]", "no built-in rulebook"),
        ("ranking = 3", "[ranking]"),
        ('[ranking]\nextends = "idf"', "top of the file"),
    ],
)
def test_a_bad_rulebook_is_refused_in_plain_words(text, words):
    assert words in problems(text)[0]


def test_a_chain_of_files_has_a_limit():
    for number in range(MOST_FILES):
        write(f"{number}.toml", f'extends = "{number + 1}.toml"')
    write(f"{MOST_FILES}.toml", 'extends = "idf"')
    assert load_rulebook("1.toml").book == "idf"
    with pytest.raises(InputError, match="At most"):
        load_rulebook("0.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rulebook_saved_on_windows_reads_the_same(encoding):
    text = '# Bonificación\r\n[ranking]\r\nlevel_weight = { "ibérico" = 2 }\r\n'
    assert load_rulebook(write("r.toml", text, encoding)).ranking.level_weight == {"ibérico": 2}


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_commented_rulebook_gives_the_built_in_values_when_uncommented(book, lang):
    text = commented_rulebook(built_in(book), lang)
    assert load_rulebook(write("as-is.toml", text)) == built_in(book)
    uncommented = load_rulebook(write("all.toml", text.replace("\n# ", "\n")))
    assert [one.key for one in uncommented.settings() if not one.file] == ["editions"]
    assert [setting.value for setting in uncommented.settings()] == [
        setting.value for setting in built_in(book).settings()
    ]


def test_rules_show_gives_each_settings_article_or_says_whose_it_is(run):
    write("rules.toml", "[ranking]\nper_win = 2")
    shown = run("rules", "show", "--rules", "rules.toml", "--format", "csv")
    sources = {row["setting"]: row["source"] for row in shown.rows}
    assert sources["classification.effectiveness"] == "Art. 64"
    assert sources["classification.bye_points"] == "Our ruling"
    assert sources["ranking.place_points"] == "Our example"
    assert sources["ranking.per_win"] == "rules.toml"
    assert "not the federation's" in shown.err
