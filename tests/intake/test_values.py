"""One cell at a time."""

from datetime import date, datetime
from decimal import Decimal

import polars as pl
import pytest

from analytics.facts import championship as declared
from analytics.facts.committee import CARD_COLOURS
from analytics.facts.table import FactColumn, Kind
from analytics.intake.cells.dates import date_order
from analytics.intake.cells.federations import federation_code, federation_name, mistaken_for
from analytics.intake.cells.values import typed
from analytics.intake.options import ReadOptions

SIGNED = FactColumn("effectiveness", Kind.WHOLE)
SCORE = FactColumn("points", Kind.WHOLE, minimum=0, maximum=99_999)
DECIMAL = FactColumn("points", Kind.DECIMAL)
PENALTY = FactColumn("penalty", Kind.PENALTY)
DATE = FactColumn("date", Kind.DATE)
MOMENT = FactColumn("at", Kind.MOMENT)
FLAG = FactColumn("guest", Kind.FLAG)


def choice(choices):
    return FactColumn("choice", Kind.CHOICE, choices=choices)


def read(column, *texts, **options):
    """Each text's value, or else its fault and cure."""
    result = typed(pl.Series(texts), column, ReadOptions(**options))
    said = {text: f"{error.fault} {error.cure}" for text, error in result.faults.items()}
    return [said.get(text, value) for text, value in zip(texts, result.values, strict=True)]


@pytest.mark.parametrize(
    ("column", "value", "texts"),
    [
        (
            SCORE,
            215,
            ["215", "215,00", "215.0", "215.000", "+215", "２１５", "215 pts", "2.15E+02"],
        ),
        (SCORE, None, ["-", "—", "n/a"]),
        (SIGNED, -1204, ["-1204", "−1204", "-1.204", "-1,204", "-1 204", "(1204)", "1204-"]),
        (DECIMAL, 1204.5, ["1204.5", "1204,5", "1.204,50", "1,204.50"]),
        (declared.ROUND, 3, ["3", "Ronda 3", "R3", "3ª", "3ra ronda", "3rd"]),
        (declared.PLACE, 3, ["3º", "3°", "3.", "=3", "3=", "T3", "3-4", "3er lugar", "Bronce"]),
        (declared.PLACE, None, ["DSQ", "NC", "-"]),
        (declared.EVENTS.columns[-1], Decimal("1.955"), ["1.955", "1,955", "195.5%"]),
        (PENALTY, "20%", ["20%", "20 %", "20,00%"]),
        (PENALTY, "40", ["40", "40.0"]),
        (FLAG, True, ["Sí", "SI", "yes", "x", "VERDADERO", "true", "1", "1.0", "-1"]),
        (FLAG, False, ["no", "FALSO", "False", "0"]),
        (choice(declared.MODALITIES), "pairs", ["Pairs", "PAREJAS", "por parejas"]),
        (choice(declared.CATEGORIES), "u15", ["U15", "U-15", "Sub 15", "SUB-15"]),
        (choice(declared.EVENT_GENDERS), "female", ["Female", "FEMENINO", "F", "Damas"]),
        (choice(CARD_COLOURS), "warning", ["Amonestación", "AMONESTACION"]),
        (choice(declared.INCIDENTS), "sheet_error", ["Sheet error", "error de anotacion"]),
        (choice(declared.INCIDENTS), None, ["0", "no", "Ninguna", "-"]),
        (declared.CHAMPIONSHIP.columns[2], "world", ["World", "MUNDIAL", "Campeonato del Mundo"]),
        (declared.CHAMPIONSHIP.columns[2], "nacional", ["Nacional"]),
        (declared.NAME, "Ana Peña", ["Ana  Peña", "Ana\xa0Pen\u0303a", "Ana\nPe\u200bña"]),
        (DATE, date(2025, 4, 3), ["2025-04-03", "2025/4/3", "20250403", "2025-04-03 00:00:00"]),
        (DATE, date(2025, 4, 3), ["3 de abril de 2025", "April 3rd, 2025", "03-abr-25", "45750"]),
        (DATE, date(2025, 3, 4), ["martes, 4 mar. 2025", "Tue 4 March 2025"]),
        (DATE, date(1975, 6, 30), ["30/06/1975", "6/30/1975", "30.6.75"]),
        (DATE, date(2025, 4, 4), ["04/04/2025"]),
        (MOMENT, datetime(2025, 4, 3, 23, 30), ["2025-04-03T23:30Z", "2025-04-03 19:30 -04:00"]),
        (MOMENT, datetime(2025, 4, 3, 23, 30), ["3 Apr 2025 7:30 p.m. America/Caracas"]),
    ],
)
def test_each_spelling_has_the_one_value(column, value, texts):
    assert read(column, *texts) == [value] * len(texts)


def test_an_id_is_text():
    ids = ["007", "NA", "null", "100 A", "1.10", "1e3", "-", "=1+1"]
    assert read(declared.ENTRANT, *ids) == ids


@pytest.mark.parametrize(
    ("column", "text", "words"),
    [
        (SCORE, "2O0", "not a whole number"),
        (SCORE, "215,5", "not a whole number"),
        (SCORE, "-1", "negative"),
        (SCORE, "100000", "too large"),
        (SCORE, "9" * 20, "too large"),
        (declared.PLACE, "1o", "not a whole number"),
        (declared.ROUND, "0", "1 or more"),
        (SIGNED, "2.000", "It may be 2 or 2000. Say which mark is the decimal one, with --decimal"),
        (DECIMAL, "1,204", "--decimal"),
        (PENALTY, "12.5%", "whole percentage"),
        (PENALTY, "101%", "whole percentage"),
        (PENALTY, "0.2", "like 20%"),
        (PENALTY, "-40", "points taken off"),
        (FLAG, "maybe", "yes or no"),
        (choice(declared.INCIDENTS), "ausnte", "Did you mean 'absent'?"),
        (declared.NAME, "#¡REF!", "formula"),
        (DATE, "03/04/2025", "--dates day-first"),
        (DATE, "31/02/2025", "not a date"),
        (DATE, "1980", "not a date"),
        (MOMENT, "2025-04-03 19:30", "--time-zone"),
        (MOMENT, "2025-04-03 19:30 Mars/Olympus", "unknown time zone"),
        (MOMENT, "2025-11-02 01:30 America/New_York", "clocks change"),
    ],
)
def test_a_bad_or_ambiguous_value_says_why(column, text, words):
    assert words in read(column, text)[0]


def test_an_option_settles_an_ambiguous_value():
    assert read(DATE, "03/04/2025", dates="day-first") == [date(2025, 4, 3)]
    assert read(DATE, "03/04/2025", dates="month-first") == [date(2025, 3, 4)]
    assert read(SIGNED, "2.000", decimal="comma") == [2000]
    assert read(SIGNED, "2.000", decimal="point") == [2]
    at = read(MOMENT, "2025-04-03 19:30", time_zone="America/Caracas")
    assert at == [datetime(2025, 4, 3, 23, 30)]


def test_a_value_that_can_be_read_only_one_way_settles_its_neighbours():
    assert read(SIGNED, "2.000", "1.204") == [2000, 1204]
    assert read(DECIMAL, "1,204", "7,5") == [Decimal("1.204"), Decimal("7.5")]
    assert date_order(["03/04/2025", "25/04/2025"]) == "day-first"
    assert date_order(["03/04/2025", "04/25/2025"]) == "month-first"
    assert date_order(["03/04/2025", "2025-04-25", "25 April 2025"]) is None
    assert date_order(["25/04/2025", "04/25/2025"]) is None


def test_m_is_male_beside_f_and_female_beside_h():
    gender = choice(declared.GENDERS)
    assert read(gender, "M", "F") == ["male", "female"]
    assert read(gender, "M", "H") == ["female", "male"]
    assert "not a known value" in read(gender, "M", "H", "F")[0]


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("PUR", ["PRI", "PR", "pur", "Puerto Rico"]),
        ("DOM", ["República Dominicana", "Dominican Republic", "Rep. Dominicana"]),
        ("CUW", ["Curaçao", "CURAZAO", "CUR", "cur", "Curazao (CUR)"]),
        (
            "ANT",
            ["Antigua", "Antigua y Barbuda", "ANTIGUA AND BARBUDA", "ATG", "Antigua & Barbuda"],
        ),
        ("TTO", ["Trinidad", "Trinidad y Tobago", "Trinidad-Tobago", "TRI"]),
        ("SKN", ["St. Kitts", "Saint Kitts and Nevis", "San Cristóbal y Nieves"]),
        ("VEN", ["Vzla.", "VEN - Venezuela"]),
        ("USA", ["EE. UU.", "EUA", "Estados Unidos", "United States"]),
        ("ABH", ["Abkhazia", "Abjasia", "Абхазия"]),
        ("GER", ["DEU", "Alemania"]),
        ("PAN", ["Panamá", "PANAMA"]),
        ("FIA", []),
        ("Club Norte", []),
    ],
)
def test_codes_and_names_resolve_to_one_federation(code, spellings):
    assert {federation_code(text) for text in (code, *spellings)} == {code}


def test_a_federation_has_a_name_in_each_language():
    assert [federation_name(code, "es") for code in ("GER", "ABH", "FIA")] == [
        "Alemania",
        "Abjasia",
        "FIA",
    ]
    assert federation_name("BRN", "en") == "Bahrain"


def test_a_slip_in_a_countrys_name_is_noticed_but_not_mended():
    assert (federation_code("Venezuala"), mistaken_for("Venezuala")) == ("Venezuala", "VEN")
    assert [mistaken_for(text) for text in ("ALE", "Puerto", "Club Norte", "FIA", "COL")] == [
        "GER",
        "PUR",
        None,
        None,
        None,
    ]
