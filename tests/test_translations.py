import io
from datetime import date

import pytest
from babel.messages import Catalog, pofile

from analytics import language
from analytics.language import N_, plural, speaking
from analytics.language.catalogue import Notice
from analytics.reporting import catalogue
from tests import translations


@pytest.mark.parametrize("lang", sorted({*language.languages()} - {"en"}))
def test_every_text_has_its_translation(lang):
    faults = list(translations.faults(translations.english_texts(), translations.read(lang)))
    assert not faults, "Run `uv run python -m tests.translations`, then mend the .po file."


def catalog(*entries):
    return pofile.read_po(io.StringIO("\n\n".join(entries)))


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (['msgid "Round {n}"\nmsgstr "Ronda {n}"'], None),
        ([], "missing"),
        (['msgid "Round {n}"\nmsgstr ""'], "missing"),
        (['#, fuzzy\nmsgid "Round {n}"\nmsgstr "Ronda {n}"'], "marked fuzzy"),
        (['msgid "Round {n}"\nmsgstr "Ronda"'], "other places"),
        (['msgid "Round {n}"\nmsgstr "Ronda {n} {m}"'], "other places"),
        (['msgid "Round {n}"\nmsgstr "Ronda {n"'], "other places"),
        (['msgid "Round {n}"\nmsgstr "Ronda {n}"', 'msgid "Old"\nmsgstr "Viejo"'], "stale"),
    ],
)
def test_the_check_finds_each_kind_of_fault(entries, fault):
    english = Catalog()
    english.add("Round {n}", locations=[("a.py", None)])
    found = [line.partition(":")[0] for line in translations.faults(english, catalog(*entries))]
    assert found == ([fault] if fault else [])


def test_texts_are_found_in_nested_calls_and_f_strings():
    code = """say("A {x}", x=_("B")); f"{_('C')}"; say.plural("D", "Ds", n); say(x)"""
    code += """; catalogue(lang)("E")"""
    assert {text for _, text in translations.in_code(code)} == {"A {x}", "B", "C", ("D", "Ds"), "E"}


def test_a_new_language_is_one_file_and_english_fills_its_gaps(run, monkeypatch, tmp_path):
    for module in (language, translations):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    english = Catalog()
    english.add("Options")
    english.add("Commands")
    translations.update(english, translations.read("pt"))
    file = tmp_path / "pt.po"
    blank = file.read_text(encoding="utf-8")
    file.write_text(blank.replace('"Options"\nmsgstr ""', '"Options"\nmsgstr "Opções"'), "utf-8")
    shown = run("athletes", "--help", "--lang", "pt").out
    assert "Opções" in shown
    assert "Commands" in shown


@pytest.mark.parametrize(
    ("lang", "value", "text"),
    [
        ("en", 12345.675, "12,345.68"),
        ("es", 12345.5, "12.345,5"),
        ("en", -0.001, "0"),
        ("es", date(2026, 6, 14), "14 de junio de 2026"),
        ("es", ["A", "B", "C"], "A, B y C"),
    ],
)
def test_values_are_written_the_local_way(lang, value, text):
    assert catalogue(lang).value(value) == text


def test_a_code_has_its_word_and_an_unknown_one_stands_for_itself():
    say = catalogue("es")
    assert [say.word("modality", "pairs"), say("modality.pairs")] == ["Parejas"] * 2
    assert say.word("level", "national") == "national"
    assert say.column("my_own").label == "My own"


def test_prose_with_braces_is_left_as_it_is():
    assert catalogue("es")("Write { pairs = 1 }") == "Write { pairs = 1 }"


def test_a_notice_reads_as_its_sentence():
    text = plural("One", "{count} of them")
    with speaking("es"):
        assert str(Notice("a", {"number": 2}, N_("line {number}"))) == "línea 2"
        assert [str(Notice("b", {"count": n}, text)) for n in (1, 2)] == [
            "One",
            "2 of them",
        ]
