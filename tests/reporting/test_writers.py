"""The three writers, and what they share."""

import io
import re
import zipfile
from dataclasses import replace
from datetime import date
from pathlib import Path

import altair as alt
import fastexcel
import polars as pl
import pytest
from pypdf import PdfReader

from analytics.errors import DominorankError
from analytics.language.catalogue import catalogue
from analytics.publish.cell_outputs import from_svg
from analytics.render.datasets import data_files, datasets
from analytics.render.html.pages import Pages
from analytics.render.pdf.bulletin import bulletin
from analytics.render.workbook import workbook
from analytics.reporting.brand import brand_of, legible
from analytics.reporting.charts import PHONE_WIDTH, WIDTH, chart
from analytics.reporting.exhibits import (
    Column,
    Figure,
    Heading,
    Paragraph,
    Prose,
    Title,
    from_json,
    to_json,
)
from analytics.reporting.file_names import file_names
from analytics.reporting.outline import without_idle_headings
from analytics.reporting.publication import Layout, Masthead, Report
from analytics.reporting.tables import cell_texts, table
from analytics.rulebook.branding import Branding

NAMES = ["=1+1", "<b>Иван</b> #panic() $x$", "{=A1}"]
PEOPLE = pl.DataFrame({"athlete": ["007", "008", "009"], "name": NAMES, "points": [1234.5, 0, -3]})
LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


def written(pages):
    staged = (file for stage in pages.stages() for file in pages.files(stage))
    return dict([*staged, *pages.last_files()])


def masthead(**branding):
    brand = brand_of(Branding(**branding))
    day = date(2025, 7, 1)
    return Masthead(title="Cup", lang="en", brand=brand, day=day, status="final", invented=True)


def reports():
    columns = [Column("name", link="athlete", link_by="athlete"), "points"]
    front = Report("front", [Title("Cup"), table(PEOPLE, columns, data="people")])
    pages = {"007": [Title(NAMES[1]), Paragraph("Record")]}
    return [front, Report("athlete", [], pages, Layout(subject="athlete", bulletin=False))]


def pdf_pages(head, parts, warn=pytest.fail):
    return [
        page.extract_text() for page in PdfReader(io.BytesIO(bulletin(head, parts, warn))).pages
    ]


@pytest.mark.parametrize(
    ("style", "lang", "expected"),
    [
        ("number", "en", ["1,234.5", "0.0", "−3.0"]),
        ("number", "es", ["1.234,5", "0,0", "−3,0"]),
        ("signed", "en", ["+1,234.5", "0.0", "−3.0"]),
        ("movement", "en", ["▲ 1,234.5", "=", "▼ 3"]),
    ],
)
def test_numbers_are_written_the_local_way(style, lang, expected):
    shown = from_json(to_json(table(PEOPLE, [Column("points", style=style)], catalogue(lang))))
    assert cell_texts(shown, shown.columns[0]) == expected


def test_names_stay_text_on_a_page_and_a_link_to_no_page_is_plain():
    page = written(Pages(masthead(), reports()))["index.html"].decode()
    assert '<a id="row:007" href="athlete/007.html">=1+1</a>' in page
    assert "<td>&lt;b&gt;Иван&lt;/b&gt; #panic() $x$</td>" in page


def test_names_stay_text_in_the_pdf_which_leaves_out_what_is_for_the_screen():
    [text] = pdf_pages(masthead(), reports())
    assert all(name in text for name in NAMES)
    assert "Record" not in text


def test_a_long_table_repeats_its_header_on_each_numbered_page():
    pages = pdf_pages(masthead(), [Report("x", [table(pl.DataFrame({"won": range(70)}))])])
    assert len(pages) == 2
    assert all("Won" in text and f"Page {n} of 2" in text for n, text in enumerate(pages, 1))


def test_a_very_long_word_wraps_inside_its_column():
    rows = pl.DataFrame({"name": ["W" * 90], "federation": ["VEN"]})
    [text] = pdf_pages(masthead(), [Report("x", [table(rows)])])
    assert text.count("W") == 90
    assert max(line.count("W") for line in text.splitlines()) < 60


@pytest.mark.parametrize(
    "below",
    [
        [Paragraph("Words"), table(pl.DataFrame({"won": range(1000, 1040)}), title="Caption")],
        [Prose("Words"), Figure(LOGO.decode().replace('"9"', '"200"'), "A dot", title="Caption")],
    ],
)
def test_no_heading_or_caption_ends_a_page(below):
    reports = [
        Report(f"r{lines}", [*[Paragraph("Line")] * lines, Heading("Section"), *below])
        for lines in range(28, 44)
    ]
    for text in pdf_pages(masthead(), reports):
        assert ("Section" in text) == ("Words" in text) == ("Caption" in text)
        assert "Caption" not in text or "1,000" in text or isinstance(below[1], Figure)


@pytest.mark.parametrize(
    ("title", "tab"),
    [
        ("Copa del Mundo de 2026 · Clasificación: parejas", "Clasificación parejas"),
        ("Individual · Abierta · Tabla completa", "X Individual Abierta Tabla com…"),
    ],
)
def test_a_spanish_workbook_has_spanish_tabs_that_say_which_event(title, tab):
    say = catalogue("es")
    shown = table(PEOPLE, say=say, title=title, data="classification")
    book = workbook(replace(masthead(), lang="es"), datasets([Report("x", [shown])], say))
    assert fastexcel.read_excel(book).sheet_names[1] == tab


def test_a_letter_that_no_font_has_is_reported():
    warnings = []
    pdf_pages(masthead(), [Report("x", [Paragraph("\U00050000")])], warnings.append)
    assert "may show a box" in warnings[0]


def test_names_stay_text_in_the_workbook_and_the_csv():
    tables = datasets(reports(), catalogue())
    with zipfile.ZipFile(io.BytesIO(workbook(masthead(), tables))) as book:
        assert b"<f" not in book.read("xl/worksheets/sheet2.xml")
        strings = book.read("xl/sharedStrings.xml").decode()
    assert all(f">{text}<" in strings for text in ("=1+1", "{=A1}", "007"))
    assert "Invented data" in strings
    files = dict(data_files(tables))
    assert "'=1+1,1234.5,007" in files["data/people.csv"].decode()
    assert "people,points,Points,number" in files["data/dictionary.csv"].decode()


def test_no_two_columns_of_a_sheet_have_one_heading():
    rows = pl.DataFrame({"federation_name": ["Cuba"], "federation": ["CUB"]})
    tables = datasets([Report("x", [table(rows, data="medals")])], catalogue())
    sheet = pl.read_excel(workbook(masthead(), tables), sheet_name="medals", has_header=False)
    assert sheet.rows()[-2:] == [("Federation", "Federation (federation)"), ("Cuba", "CUB")]


def test_a_bare_frames_codes_and_a_parameters_date_are_worded():
    say = catalogue("es")
    shown = table(pl.DataFrame({"gender": ["female"], "decided_by": ["won"]}), say=say)
    texts = [cell_texts(shown, column) for column in shown.columns]
    assert texts == [["Femenino"], ["partidas ganadas"]]
    assert say.date("2026-01-02") == "2 de enero de 2026"


def test_subjects_tables_of_one_name_are_stacked_under_their_ids():
    pages = {one: [table(pl.DataFrame({"won": [n]}), data="wins")] for n, one in enumerate("AB")}
    [stacked] = datasets([Report("x", [], pages, Layout(subject="athlete"))], catalogue())
    assert stacked.frame.rows() == [("A", 0), ("B", 1)]


def test_a_heading_with_nothing_under_it_is_dropped():
    kept = [Heading("Full"), Heading("Part", 3), Paragraph("Text")]
    given = [Heading("Empty"), Heading("Part", 3), *kept, Heading("Last"), table(PEOPLE.clear())]
    assert without_idle_headings(given) == kept


def test_a_chart_has_local_numbers_and_the_same_bytes_each_time():
    spec = {
        "data": {"values": [{"x": 20000}]},
        "mark": {"type": "bar", "clip": True},
        "encoding": {"x": {"field": "x", "type": "quantitative"}},
    }
    first, second = (chart(spec, catalogue("es"), alt="One bar") for _ in range(2))
    assert first == second
    assert ">20.000<" in first.svg


DOTS = alt.Chart(pl.DataFrame({"n": range(6)})).mark_point().encode(x="n:Q", y="n:Q")


def width(svg):
    return int(re.search(r'width="(\d+)"', svg)[1])


@pytest.mark.parametrize(
    "drawing",
    [
        DOTS.encode(column="n:N"),
        DOTS.facet("n:N"),
        DOTS.facet(column="n:N"),
        DOTS.repeat(list("abcdef")),
        (DOTS | DOTS | DOTS) & DOTS,
        DOTS.properties(width="container"),
    ],
)
def test_a_chart_of_several_panels_fits_a_desk_a_phone_and_the_pdf_unshrunk(drawing):
    figure = chart(drawing, alt="Dots", title="Panels")
    assert 200 < width(figure.phone_svg) <= PHONE_WIDTH < width(figure.svg) <= WIDTH
    assert not figure.wide
    assert "Panels" in "".join(pdf_pages(masthead(), [Report("front", [Title("Cup"), figure])]))


@pytest.mark.parametrize(
    "drawing", [DOTS.encode(row="n:N", column="n:N"), DOTS.properties(width=600)]
)
def test_a_chart_that_cannot_fit_a_phone_scrolls(drawing):
    assert chart(drawing, alt="Dots").wide


def test_an_authors_drawing_keeps_nothing_that_fetches_or_runs():
    [figure] = from_svg('<svg onload="x()"><script>x()</script><image href="far.png"/><g/></svg>')
    assert figure.svg == '<svg xmlns="http://www.w3.org/2000/svg"><image /><g /></svg>'


def test_file_names_are_distinct_and_safe_on_every_system():
    names = file_names(["VEN", "a", "A", "CON", "../x", "x", "Иван", "?" * 300])
    assert (names["VEN"], names["x"]) == ("ven", "x")
    assert len(set(names.values())) == 8
    assert all(name.replace("-", "").isalnum() and name != "con" for name in names.values())


def test_each_branding_setting_has_its_effect():
    Path("logo.svg").write_bytes(LOGO)
    head = masthead(name="La Federación", logo="logo.svg", colour="#801020", signatories=["Juez"])
    files = written(Pages(head, reports()))
    assert "<b>La Federación</b>" in files["index.html"].decode()
    assert "--colour:#801020" in files["index.html"].decode()
    assert files["assets/logo.svg"] == LOGO
    assert "Juez" in pdf_pages(head, reports())[-1]


def test_a_light_colour_is_darkened_and_a_dark_one_is_kept():
    assert legible("#14365C") == "#14365C"
    assert legible("#FFFFFF") <= "#595959"  # the lightest grey with a contrast of 7 on white


def test_a_missing_logo_or_a_colour_that_is_none_is_refused():
    with pytest.raises(DominorankError, match="no such logo"):
        masthead(logo="lost.png")
    with pytest.raises(ValueError, match="six hexadecimal"):
        Branding(colour="red;}")
