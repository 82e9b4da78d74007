import re
from datetime import date
from string import Formatter

import polars as pl
import pytest

from analytics.language.catalogue import catalogue, languages, read_phrases
from analytics.reporting.flat_tables import as_csv


def places_by_key(lang):
    """The values that each phrase takes. Languages differ in their plural forms."""
    places = {}
    for key, phrase in read_phrases(lang).items():
        names = {name for _, name, _, _ in Formatter().parse(phrase) if name}
        places.setdefault(re.sub(r"\.(one|other)$", "", key), set()).update(names - {"count"})
    return places


@pytest.mark.parametrize("lang", [lang for lang in languages() if lang != "en"])
def test_every_language_has_every_phrase_with_the_same_values(lang):
    assert places_by_key(lang) == places_by_key("en")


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


def test_csv_keeps_text_from_running_as_a_formula_and_numbers_plain():
    table = pl.DataFrame({"name": ["=1+1", "-Ana", "-7"], "points": [290.0, 1 / 3, -0.0]})
    assert as_csv(table).splitlines() == ["name,points", "'=1+1,290", "'-Ana,0.333333", "-7,0"]
