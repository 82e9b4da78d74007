"""Score sheets, and one round's sheet added to a stored championship."""

from pathlib import Path

import polars as pl
import pytest

from analytics import Archive, import_files
from analytics.errors import InputError
from analytics.facts.championship import ENTRIES, RESULTS
from analytics.facts.committee import CARDS
from analytics.intake.options import ReadOptions
from analytics.intake.rounds import championship_of, read_round
from analytics.language import speaking
from analytics.render.score_sheet import with_names, write_score_sheet
from tests.intake.typing_up import (
    ATHLETES,
    RULES,
    assert_said,
    folder,
    rows_of,
    seats,
    whole,
    write,
)

HEAD = "round,table,a1,a2,b1,b2,points_a,points_b"
FIRST, SECOND = "1,1,1,2,3,4,200,10", "2,1,1,3,2,4,50,200"


def added(text, earlier=FIRST, round=None, name="sheet.csv", **options):
    (stored,) = whole(folder(results=f"{HEAD}\n{earlier}")).documents
    path = text if isinstance(text, Path) else write(name, text)
    return read_round(path, stored, round=round, rules=RULES, options=ReadOptions(**options))


def refusal(*arguments, **options):
    with pytest.raises(InputError) as error:
        added(*arguments, **options)
    return error.value.problems


def test_a_round_added_alone_gives_the_facts_of_a_whole_import():
    facts = added(f"{HEAD}\n{SECOND}").documents[0].facts
    at_once = whole(folder(results=f"{HEAD}\n{FIRST}\n{SECOND}")).documents[0].facts
    assert facts.tables.keys() == at_once.tables.keys()
    assert all(facts.content(table).equals(at_once.content(table)) for table in facts.tables)


def test_a_table_that_comes_again_replaces_the_stored_one_and_no_other():
    reading = added(f"{HEAD}\n{SECOND}", earlier=f"{FIRST}\n2,1,1,3,2,4,,\n2,,5,BYE")
    assert [row for row in seats(reading) if row[3] in "15"] == [
        (1, 1, "a", "1", 200),
        (2, 1, "a", "1", 50),
        (2, None, None, "5", None),
    ]


def export_with_card(card):
    """A table of MisTorneos' export for Access, where athlete 1 has a card: 4 is black."""
    rows = (f"1,1,1,1,200,90,{card}", "1,1,2,2,200,90,0", "1,1,3,3,90,200,0", "1,1,4,4,90,200,0")
    return "\n".join(["partida,mesa,secuencia,pareja,result1,result2,sancion", *rows])


def sent_again(text, **tables):
    (stored,) = whole(folder(**tables)).documents
    return read_round(write("again.csv", text), stored, rules=RULES)


@pytest.mark.parametrize("modality", ["individual", "pairs"])
@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (export_with_card(0), [("3", "yellow")]),
        (export_with_card(3), [("1", "red"), ("3", "yellow")]),
        (export_with_card(4), [("1", "black"), ("3", "yellow")]),
        (f"{HEAD}\n{FIRST}", [("1", "black"), ("3", "yellow")]),
    ],
)
def test_a_sheet_that_shows_cards_replaces_those_of_the_earlier_sheet(modality, sheet, expected):
    reading = sent_again(
        sheet,
        events=f"event,modality\nmain,{modality}",
        results=export_with_card(4),
        cards="round,athlete,card\n1,3,yellow",
    )
    assert rows_of(reading, CARDS, "athlete", "card") == expected


@pytest.mark.parametrize(
    ("entries", "expected"), [(None, "1234"), ("entrant,athlete\nP,5\nP,6", "123456")]
)
def test_a_pair_that_was_only_a_typing_mistake_goes_with_its_match(entries, expected):
    reading = sent_again(
        f"{HEAD}\n{FIRST}",
        events="event,modality\nmain,pairs",
        athletes=f"{ATHLETES}\n6,Ana Gil,VEN",
        entries=entries,
        results=f"{HEAD}\n1,1,1,2,5,6,200,10",
    )
    assert rows_of(reading, ENTRIES, "athlete") == [(athlete,) for athlete in expected]


def test_the_round_comes_from_the_sheet_its_name_or_the_caller():
    bare = "table,a1,a2,b1,b2,points_a,points_b\n1,1,3,2,4,50,200"
    expected = seats(added(f"{HEAD}\n{SECOND}"))
    assert seats(added(bare, round=2)) == seats(added(bare, name="Ronda 2.csv")) == expected
    assert_said(refusal(bare), ((), "--round"))
    assert_said(refusal(f"{HEAD}\n{SECOND}", round=3), ((2,), "of round 2"))


def test_a_rounds_sheet_is_checked_like_any_results():
    assert_said(refusal(f"{HEAD}\n2,1,1,3,2,9,50,200"), ((2,), "'9' is not among"))
    assert_said(refusal(f"championship,{HEAD}\nother,{SECOND}"), ((2,), "'other'"))


def test_a_name_that_is_not_that_of_the_id_beside_it_is_doubted():
    reading = added(f"{HEAD},name_a1,name_a2\n{SECOND},Noa Martis,Аслан Тарба")
    assert_said(reading.warnings, ((2,), "'Noa Martis' stands beside '1'"))


@pytest.mark.parametrize(("lang", "ending"), [("en", "csv"), ("es", "csv"), ("es", "xlsx")])
def test_a_score_sheet_has_names_and_imports_as_it_is(lang, ending):
    import_files(folder(results=f"{HEAD}\n{FIRST}\n1,,5,BYE"), store="store.duckdb")
    archive, path = Archive("store.duckdb"), Path(f"sheet.{ending}")
    paired = archive.pairing("cup", "main")
    sheet = with_names(archive.score_sheet("cup", "main"), paired, "cup")
    with speaking(lang):
        write_score_sheet(sheet, path)
    if ending == "csv":
        text = path.read_text(encoding="utf-8-sig")
        assert "1,Irene Muñoz,VEN" in text
        assert ("nombre a1" in text, "descanso" in text) == (lang == "es",) * 2
    assert championship_of(path) == "cup"
    reading = added(path)
    second = reading.documents[0].facts[RESULTS].filter(pl.col("round") == 2)
    columns = ("entrant", "table", "side", "incident")
    assert set(second.select(columns).rows()) == set(paired.select(columns).rows())
    assert reading.warnings == []
