"""What the sheet shows is what is read, in every kind of workbook."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
import xlwt
from odf import namespaces, opendocument, style, table, text

from analytics.facts.championship import RESULTS
from analytics.facts.register import TRANSFERS
from tests.intake.typing_up import assert_said, cells, loose, problems, rows_of, whole

HEAD = "a1,a2,b1,b2,points_a,points_b,penalty_a1,penalty_a2,incident_a1,incident_a2"
ROW = "A,B,C,D,250,100"


@dataclass
class Page:
    """Rows and columns count from 0. `formats` has a cell's number format and what it shows."""

    rows: str
    merges: dict = field(default_factory=dict)  # how many columns each cell spans
    formats: dict = field(default_factory=dict)
    hidden_row: int | None = None
    hidden_column: int | None = None
    struck_row: int | None = None
    is_hidden: bool = False
    is_mac: bool = False

    def filled(self):
        for down, row in enumerate(cells(self.rows)):
            for across, cell in enumerate(row):
                if cell != "":
                    yield (down, across), float(cell) if (down, across) in self.formats else cell


def as_xlsx(page, name):
    with xlsxwriter.Workbook(name, {"date_1904": page.is_mac}) as book:
        book.add_worksheet("cover")
        sheet = book.add_worksheet("x")
        for at, value in page.filled():
            if at in page.merges:
                sheet.merge_range(*at, at[0], at[1] + page.merges[at] - 1, "")
            style = book.add_format({"num_format": page.formats.get(at, ["General"])[0]})
            style.set_font_strikeout(at[0] == page.struck_row)
            if value == "#N/A":
                sheet.write_formula(*at, "=NA()", None, value)
            else:
                sheet.write(*at, value, style)
        if page.hidden_row:
            sheet.set_row(page.hidden_row, options={"hidden": True})
        if page.hidden_column:
            sheet.set_column(page.hidden_column, page.hidden_column, options={"hidden": True})
        if page.is_hidden:
            sheet.hide()


def as_xls(page, name):
    book = xlwt.Workbook()
    book.dates_1904 = page.is_mac
    sheet = book.add_sheet("x")
    for (down, across), value in page.filled():
        style = xlwt.easyxf(num_format_str=page.formats.get((down, across), ["General"])[0])
        style.font.struck_out = down == page.struck_row
        if value == "#N/A":
            sheet.row(down).set_cell_error(across, 42)
        else:
            last = across + page.merges.get((down, across), 1) - 1
            sheet.write_merge(down, down, across, last, value, style)
    if page.hidden_row:
        sheet.row(page.hidden_row).hidden = True
    if page.hidden_column:
        sheet.col(page.hidden_column).hidden = True
    sheet.visibility = int(page.is_hidden)
    book.save(name)


def as_ods(page, name):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="x")
    if page.is_mac:
        book.spreadsheet.addElement(settings := table.CalculationSettings())
        settings.addElement(table.NullDate(datevalue="1904-01-01"))
    if page.hidden_column:
        sheet.addElement(table.TableColumn(numbercolumnsrepeated=page.hidden_column))
        sheet.addElement(table.TableColumn(visibility="collapse"))
    values = dict(page.filled())
    book.automaticstyles.addElement(struck := style.Style(name="struck", family="table-cell"))
    struck.addElement(style.TextProperties(textlinethroughstyle="solid"))
    for down, row in enumerate(cells(page.rows)):
        line = table.TableRow(visibility="filter" if down == page.hidden_row else "visible")
        for at in ((down, across) for across in range(len(row))):
            line.addElement(ods_cell(values.get(at), page.formats.get(at), page.merges.get(at, 1)))
            if down == page.struck_row:
                line.lastChild.setAttribute("stylename", struck)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(name)


def ods_cell(value, formatted, span):
    if value is None:
        return table.TableCell()
    number_format, shown = formatted or ("", value)
    kind = (
        "string" if isinstance(value, str) else "percentage" if number_format == "0%" else "float"
    )
    number = {} if kind == "string" else {"value": value}
    cell = table.TableCell(valuetype=kind, numbercolumnsspanned=span, **number)
    if value == "#N/A":
        cell.attributes[namespaces.OFFICENS, "value-type"] = "error"
    cell.addElement(text.P(text=shown))
    return cell


@pytest.fixture(params=[as_xlsx, as_xls, as_ods])
def saved(request):
    def save(page, stem="book"):
        request.param(page, name := f"{stem}.{request.param.__name__[3:]}")
        return Path(name)

    return save


def test_a_cell_merged_over_both_partners_is_each_ones(saved):
    page = Page(f"{HEAD}\n{ROW},40,,,\nE,F,G,H,,,,,ausente,", merges={(1, 6): 2, (2, 8): 2})
    read = rows_of(loose(saved(page)), RESULTS, "entrant", "penalty", "incident")
    assert [row for row in read if any(row[1:])] == [
        ("A", 40, None),
        ("B", 40, None),
        ("E", 0, "absent"),
        ("F", 0, "absent"),
    ]


def test_a_merged_header_heads_each_column_under_it(saved):
    merges = {(0, 0): 6, (1, 0): 2, (1, 2): 2, (1, 4): 2}
    page = Page(f"Ronda 2,,,,,\nPareja A,,Pareja B,,Resultado,\n{ROW}", merges=merges)
    read = rows_of(loose(saved(page)), RESULTS, "round", "entrant", "points")
    assert read == [(2, "A", 250), (2, "B", 250), (2, "C", 100), (2, "D", 100)]


def test_a_number_is_read_as_its_format_shows_it(saved):
    formats = {(1, 6): ('0"%"', "20%"), (1, 7): ("0%", "100%"), (2, 6): (r"0\ \%", "30 %")}
    formats |= {(2, 7): ("0%", "29%"), (2, 0): ("000", "007")}
    page = Page(f"{HEAD}\n{ROW},20,1\n7,F,G,H,250,100,30,0.29", formats=formats)
    read = rows_of(loose(saved(page)), RESULTS, "entrant", "penalty")
    assert [row for row in read if row[1]] == [("007", 60), ("A", 40), ("B", 200), ("F", 58)]


def test_struck_cells_and_those_that_show_nothing_count_and_are_told(saved):
    rows = f"{HEAD}\n{ROW},40\nE,F,G,H,200,1\nI,J,K,L,200,1"
    reading = loose(saved(Page(rows, formats={(1, 6): (";;;", "")}, struck_row=3)))
    read = rows_of(reading, RESULTS, "entrant", "penalty")
    assert (len(read), read[0]) == (12, ("A", 40))
    assert_said(reading.warnings, ((2, 4), "struck through or show nothing"))


def test_hidden_rows_and_columns_count_and_are_told(saved):
    reading = loose(saved(Page(f"{HEAD}\n{ROW},40\nE,F,G,H,200,1", hidden_row=2, hidden_column=6)))
    assert len(rows_of(reading, RESULTS, "entrant")) == 8
    assert_said(reading.warnings, ((1,), "'penalty_a1' is hidden"), ((3,), "hidden"))


@pytest.mark.parametrize("save", [as_xlsx, as_xls])
def test_a_hidden_sheet_is_told(save):
    save(Page(f"{HEAD}\n{ROW}", is_hidden=True), "book.xls")
    assert_said(loose(Path("book.xls")).warnings, ((), "sheet is hidden"))


def test_a_failed_formula_is_refused_with_its_line(saved):
    assert_said(problems(loose, saved(Page(f"{HEAD}\n{ROW},#N/A"))), ((2,), "has no value"))


@pytest.mark.parametrize(("is_mac", "serial"), [(False, 45750), (True, 44288)])
def test_a_bare_date_counts_from_its_workbooks_first_day(saved, is_mac, serial):
    path = saved(Page(f"athlete,date,federation\nA,{serial},VEN", is_mac=is_mac), "transfers")
    assert rows_of(whole(path), TRANSFERS, "date") == [(date(2025, 4, 3),)]


def test_a_far_cell_in_an_ods_workbook_is_refused_for_its_size():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="x")
    for rows, columns, value in ((1, 1, "a"), (1_048_574, 1, None), (1, 25, "z")):
        sheet.addElement(line := table.TableRow(numberrowsrepeated=rows))
        line.addElement(table.TableCell(numbercolumnsrepeated=columns))
        line.addElement(ods_cell(value, None, 1))
    book.spreadsheet.addElement(sheet)
    book.save("far.ods")
    assert_said(problems(loose, Path("far.ods")), ((), "more than 20,000,000 cells"))


def test_a_web_page_shows_merged_and_hidden_rows_too():
    row = ROW.replace(",", "<td>")
    page = f"<table><tr><td>{HEAD.replace(',', '<td>')}<tr style='display: none'><td>{row}"
    Path("page.xls").write_text(f"{page}<td colspan=2>40</table>", encoding="utf-8")
    reading = loose(Path("page.xls"))
    assert rows_of(reading, RESULTS, "penalty") == [(0,), (0,), (40,), (40,)]
    assert_said(reading.warnings, ((2,), "hidden"))
