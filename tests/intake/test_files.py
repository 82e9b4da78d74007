"""The same results, however the file was saved."""

import hashlib
import io
import unicodedata
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from analytics.intake.context import UnreadableError
from analytics.intake.formats import limits
from analytics.intake.formats.delimited import delimited_grid
from analytics.intake.formats.files import decoded
from tests.intake.typing_up import assert_said, loose, problems, seats, workbook, write

CLEAN = "round,table,a,b,points_a,points_b\n1,1,Peña,007,215,90\n1,2,NA,7,0,200\n"
SEATS = [
    (1, 1, "a", "Peña", 215),
    (1, 1, "b", "007", 90),
    (1, 2, "a", "NA", 0),
    (1, 2, "b", "7", 200),
]


def rows(text):
    return [row for row in delimited_grid(text).cells.rows() if any(row[1:])]


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_separator_is_found_despite_others_in_the_cells(separator):
    table = [["name", "points"], ['"Peña, Ana; hija"', '"1,5"'], ["Luz", "2"]]
    text = "Copa, final; 2025\n" + "\n".join(separator.join(row) for row in table)
    assert rows(text)[1:] == [(2, "name", "points"), (3, "Peña, Ana; hija", "1,5"), (4, "Luz", "2")]


def test_unquoted_commas_do_not_outvote_the_semicolons_of_the_header():
    assert rows("name;points\nPeña, Ana;1,5\nSalas, Luz;2,5")[1] == (2, "Peña, Ana", "1,5")


def test_excels_line_that_names_the_separator_is_obeyed_and_counted():
    assert rows("sep=:\na:b,c") == [(2, "a", "b,c")]


LATIN = "id;nombre\n1;Tomás Peña\n2;María Núñez\n3;José Ramírez\n4;Andrés Muñoz\n5;Iván Gómez\n"
CYRILLIC = "id;name\n1;Аслан Тарба\n2;Нина Лакоба\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (LATIN + CYRILLIC, f"utf-{form}")
            for form in ("8", "8-sig", "16", "16-le", "16-be", "32")
        ),
        *((LATIN, name) for name in ("cp1252", "cp850", "mac-roman")),
        *((CYRILLIC, name) for name in ("cp1251", "cp866")),
    ],
)
def test_the_encoding_is_detected(text, encoding):
    assert decoded(text.encode(encoding), None) == text


def test_another_encoding_can_be_named():
    assert decoded(CYRILLIC.encode("koi8-r"), "koi8-r") == CYRILLIC
    with pytest.raises(UnreadableError) as refusal:
        decoded(LATIN.encode("cp1252"), "utf-8")
    assert refusal.value.lines == (2,)


@pytest.mark.parametrize("name", ["Peсa", "PeÒa", "Iv·n", "Pe\ufffda", "Mar¡a"])
def test_a_name_that_was_decoded_wrongly_is_doubted(name):
    assert_said(loose(CLEAN.replace("Peña", name)).warnings, ((2,), "--encoding"))


@pytest.mark.parametrize("name", ["Iván Núñez", "PEÑA", "Adrià", "Аслан"])
def test_garbled_accents_are_mended_and_told(name):
    reading = loose(CLEAN.replace("Peña", name.encode().decode("latin-1")))
    assert seats(reading)[0][3] == name
    assert_said(reading.warnings, ((2,), f"read as '{name}'"))


def test_a_named_encoding_leaves_the_utf8_files_beside_it_alone():
    assert decoded("Peña".encode(), "cp1251") == "Peña"


def test_a_line_pasted_in_another_encoding_never_passes_in_silence():
    reading = loose(write("results.csv", CLEAN.encode() + "2,1,Muñoz,7,200,0".encode("cp1252")))
    assert reading.warnings


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_every_line_end_is_one_line(ending):
    assert decoded(f"a{ending}b{ending}".encode(), None) == "a\nb\n"


def test_a_spanish_export_with_stray_spaces_and_loose_accents_is_the_clean_file():
    text = (
        "RONDA; Nº de mesa ;Pareja A;PAREJA B;Puntos A;puntos_b\r\n"
        f'1,0;1;\xa0{unicodedata.normalize("NFD", "Peña")} ;="007";215,00;90 pts\r\n'
        "1;2;NA;7,0;0;200.0\r\n"
    )
    reading = loose(write("planilla.TSV", text, "utf-16"))
    assert (seats(reading), reading.warnings) == (SEATS, [])


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_past_its_cover_with_numbers_as_ids(ending):
    path = workbook(f"book.{ending}", {"Portada": "Copa 2025", "Hoja2": f"\nTítulo\n\n{CLEAN}"})
    reading = loose(path)
    assert seats(reading, "line", "file") == [
        (*seat, 4 + seat[1], f"{path}, sheet 'Hoja2'") for seat in SEATS
    ]
    (source,) = reading.documents[0].sources
    assert source.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


def test_excel_2003_xml_is_read_with_its_skipped_cells():
    def row(*values):
        return "<Row>" + "".join(f"<Cell><Data>{v}</Data></Cell>" for v in values) + "</Row>"

    skipping = row("P", "Q", 200, 5).replace("<Cell>", '<Cell ss:Index="2">', 1)
    page = row("table", "a", "b", "points_a", "points_b") + skipping
    text = f'<?xml version="1.0"?><Worksheet ss:Name="x"><Table>{page}</Table></Worksheet>'
    assert seats(loose(write("old.xls", text))) == [
        (None, None, "a", "P", 200),
        (None, None, "b", "Q", 5),
    ]


def test_a_web_page_may_merge_cells_and_leave_out_end_tags():
    page = """<table><tr><td colspan=6>Copa
        <tr><th>round<th>table<th>a<th>b<th>points_a<th>points_b
        <tr><td rowspan=2>1<td>1<td>Pe&ntilde;a<td><b>007</b><td>215<td>90
        <tr><td>2<td>NA&nbsp;<td>7<td>0<td>200"""
    assert seats(loose(write("page.xls", f"{page}</table>"))) == SEATS
    assert_said(problems(loose, write("page.xls", page)), ((), "stops in the middle"))


def test_lines_are_counted_through_titles_blanks_and_quoted_line_breaks():
    text = 'Copa\n\na,b,points_a,points_b\n"Peña\ny Muñoz",Q,200,1\n\nR,S,x,1'
    assert_said(problems(loose, text), ((7,), "'x' is not a whole number"))


@pytest.mark.parametrize("end", ["S,200,1", 'S",200,1'])
def test_a_stray_quote_never_swallows_the_rows_below(end):
    text = f'a,b,points_a,points_b\nP,"Q,200,1\nT,U,200,1\nR,{end}'
    assert_said(problems(loose, text), ((2,), "quotation mark"))


def test_an_unquoted_decimal_comma_is_refused_rather_than_shifting_the_scores():
    found = problems(loose, "a,b,points_a,points_b\nP,Q,215,00,90")
    assert_said(found, ((2,), "more cells than the header"))


@pytest.mark.parametrize("end", ["P,Q,215,00,90", "P,Q,215,0,,90\n", "P,Q,215,0,90\nR,S,200,1"])
def test_a_wide_row_is_found_however_far_down_it_is(end):
    found = problems(loose, "a,b,points_a,points_b\n" + "P,Q,200,1\n" * 300 + end)
    assert_said(found, ((302,), "more cells than the header"))


@pytest.mark.parametrize("space", [" ", "\t", "\v", "\f", "\xa0", "\u2003"])
def test_a_cell_is_trimmed_of_any_space(space):
    padded = f"round,table,a,b,points_a,points_b\n1,1,{space}P,Q{space},200,1\n{space},,\n"
    assert seats(loose(padded)) == [(1, 1, "a", "P", 200), (1, 1, "b", "Q", 1)]


def sheet_with(change):
    with xlsxwriter.Workbook("book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["round", "a", "b", "points_a", "points_b", "penalty_a"])
        sheet.write_row("B3", [1, "P", "Q", 250, 5])
        sheet.write_row("B4", [1, "R", "S", 250, 5])
        sheet.write_row("C5", ["T", "U", 250, 5])
        change(book, sheet)
    return Path("book.xlsx")


def test_a_workbooks_merged_cells_percentages_and_chart_sheets_are_understood():
    def change(book, sheet):
        sheet.merge_range("B4:B5", 1)
        sheet.write("G3", 0.29, book.add_format({"num_format": "0%"}))
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!E3:E5"})
        book.add_chartsheet().set_chart(chart)

    read = seats(loose(sheet_with(change)), "penalty")
    assert {(1, None, "a", "P", 250, 58), (1, None, "a", "T", 250, 0)} <= set(read)


def test_a_failed_or_uncalculated_formula_is_not_an_empty_penalty():
    def change(book, sheet):
        sheet.write("B5", 1)
        sheet.write_formula("G3", "=X1/0", None, "#DIV/0!")
        sheet.write_formula("G4", "=20*2", None, "")
        sheet.write_formula("G5", "=20*2", None, 40)

    assert_said(problems(loose, sheet_with(change)), ((3,), "#DIV/0!"), ((4,), "has no value"))


def test_a_stray_value_in_the_far_corner_is_refused_before_it_fills_the_memory():
    path = sheet_with(lambda book, sheet: sheet.write("ZZ30000", "x"))
    assert_said(problems(loose, path), ((), "more than 20,000,000 cells"))


@pytest.mark.parametrize(("limit", "size"), [("FILE_BYTES", len(CLEAN) + 1), ("ROWS", 3)])
def test_a_file_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, size):
    monkeypatch.setattr(limits, limit, size)
    assert seats(loose(CLEAN)) == SEATS
    monkeypatch.setattr(limits, limit, size - 1)
    assert_said(problems(loose, CLEAN), ((), f"more than {size - 1}"))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 10_001)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    assert_said(problems(loose, write("book.ods", packed.getvalue())), ((), "when unpacked"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"1,1,P,Q,200,5", "No header row"),
        (b"a,b,points_a,points_b\n", "no results"),
    ],
)
def test_what_is_no_table_of_results_is_called_what_it_is(content, words):
    (problem,) = problems(loose, write("results.xlsx", content))
    assert (problem.file, words in problem.fault) == ("results.xlsx", True)


def test_a_missing_file_is_named():
    assert_said(problems(loose, Path("nowhere.csv")), ((), "nowhere.csv: There is no such file"))
