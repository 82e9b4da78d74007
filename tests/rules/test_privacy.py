from datetime import date
from itertools import pairwise

import polars as pl
import pytest

from analytics import import_files
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.facts.register import WITHHELD
from analytics.publish.privacy import BirthDates, corrects_birth_date
from analytics.rules.privacy import Discretion, discreet
from analytics.store.store import Store
from tests.importing import files

PEOPLE = {
    "athlete": ["1", "2", "3"],
    "name": ["Irene Muñoz", "Tomás Peña", "Аслан Тарба"],
    "birth_date": [date(1961, 2, 8), date(2012, 11, 23), None],
}
FACTS = (
    Facts()
    .replacing(ATHLETES, pl.DataFrame(PEOPLE))
    .replacing(CHAMPIONSHIP, pl.DataFrame({"end": [date(2012, 5, 1)]}))
    .replacing(WITHHELD, pl.DataFrame({"athlete": ["3"]}))
)
DATES = [
    *("1961-02-08", "1961/2/8", "1961.02.08", "8/2/1961", "08.02.1961", "8. 2. 1961", "2-8-1961"),
    *("08/02/61", "8 February 1961", "February 8th, 1961", "8th of Feb. 1961", "08-FEB-1961"),
    *("8 de febrero de 1961", "8 de febrero del 1961", "8 février 1961", "8. Februar 1961"),
    *("8 февраля 1961", "8 de fevereiro de 1961", "1961年2月8日", "8.II.1961"),
    *("23/11/2012", "23 novembre 2012", "23 ноября 2012", "Nov 23, 2012"),
]
LOOSER = [
    *("8-2-61", "8 2 61", "8 feb '61", "8Feb61", "19610208", "080261", "22320", "٨/٢/١٩٦١"),
    *("8 de febrero de 1.961", "8/2/1.961", "8 de febrero de 1 961", "8/2/961", "23/11/2.012"),
    *("8 de febrero del año 61", "día 8, mes 2, año 61", "año 61, día 8, mes 2", "8 de febrro, 61"),
    *(
        "ocho de febrero del 61",
        "ocho de febrero del sesenta y uno",
        "ocho del dos del sesentaiuno",
    ),
    *(
        "the eighth of February, 61",
        "November twenty-third, twelve",
        "veintitrés del once del doce",
    ),
    *("F. Nac. 8 de febrero", "su cumple es el 8/2", "8/2, tiene 63 años", "nacida el ocho"),
    *("eighth of February, 1961", "23.11.12", "20121123", "23 listopada 2012"),
    *(
        "born 8/2/1916",
        "February eighth, nineteen sixty-one",
        "el ocho de febrero de mil novecientos sesenta y uno",
    ),
]


@pytest.mark.parametrize("written", [*DATES, *LOOSER])
def test_a_reason_with_a_birth_date_is_withheld_however_it_is_written(written):
    assert not Discretion(FACTS).allows(f"Athlete 1: it is {written}.")


@pytest.mark.parametrize(
    "reason",
    [
        "Round 8 table 61 was mistyped: 200-161",
        "Ronda 8, mesa 2: planilla del 1 de mayo de 2012",
        "The birth date of athlete Irene was mistyped",
        "Red card of number 17 revoked",
        "Campeonato nacional, 3.ª ronda",
        "No cumple el artículo 41",
        "Dos mesas de la ronda ocho: 200-61",
        "9 de febrero del 61",
    ],
)
def test_an_ordinary_reason_is_published(reason):
    assert Discretion(FACTS).allows(reason)


@pytest.mark.parametrize("reason", ["Tarjeta roja de MUNOZ", "Aslan Tarba asked for it"])
def test_a_name_with_a_sanction_or_a_withheld_name_is_not(reason):
    assert not Discretion(FACTS).allows(reason)


def test_an_adjustments_reason_stands_beside_a_name_so_it_may_give_no_sanction():
    rows = pl.DataFrame({"reason": ["Late entry fee", "Sanción", "8/2/61", None]})
    assert discreet(rows, FACTS)["reason"].to_list() == ["Late entry fee", None, None, None]


@pytest.mark.parametrize("written", DATES)
def test_a_page_with_a_birth_date_is_caught(written):
    assert BirthDates(FACTS).appear_in(f"<td>{written}</td>")


def test_a_pages_figures_and_public_dates_are_no_birth_dates():
    guard = BirthDates(FACTS, public=[date(2012, 11, 23)])
    assert not guard.appear_in('[8, 2, 1961] "M8.2.61" 8 wins 1961 9 February 1961 23/11/2012')


def test_a_revision_that_corrects_a_birth_date_is_known_whatever_its_reason_says(tmp_path):
    store = Store(tmp_path / "store.duckdb")
    born = files.ATHLETES.replace("1980", "1981")
    for athletes in (files.ATHLETES, born, born.replace("CUW", "ARU")):
        import_files(files.cup(athletes=athletes), store=store.path, reason="x")
    changes = pairwise(map(store.facts, range(4)))
    assert [corrects_birth_date(*change) for change in changes] == [False, True, False]
