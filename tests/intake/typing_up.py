"""Files as users would save them, and short ways to read them back. Every athlete is invented."""

import csv
import io
from pathlib import Path

import pytest
import xlsxwriter
import xlwt
from odf import opendocument, table, text

from analytics.errors import InputError
from analytics.facts.championship import RESULTS
from analytics.intake.options import ReadOptions
from analytics.intake.reading import read_championships, read_results
from analytics.rulebook.classification import ClassificationRules

RULES = ClassificationRules()

ABOUT = "championship,name,level,start,end\ncup,The Cup,world,2025-10-20,2025-10-26"
ATHLETES = """athlete,name,federation
    1,Irene Muñoz,VEN
    2,Tomás Peña,VEN
    3,Аслан Тарба,ABH
    4,Нина Лакоба,ABH
    5,Noa Martis,CUW"""


def dedent(content):
    return "\n".join(line.strip(" ") for line in content.split("\n"))


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode(encoding))
    return path


def cells(content):
    """CSV text as a spreadsheet would take it in: what looks like a number becomes one."""
    rows = csv.reader(io.StringIO(dedent(content))) if isinstance(content, str) else content
    return [[float(c) if str(c).isdigit() and str(int(c)) == c else c for c in row] for row in rows]


def workbook(name, sheets):
    """`sheets` has CSV text or rows by each sheet's name. The ending chooses the format."""
    savers = {".xlsx": _xlsx, ".xls": _xls, ".ods": _ods}
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    savers[Path(name).suffix](name, {tab: cells(rows) for tab, rows in sheets.items()})
    return Path(name)


def _fill(sheet, rows):
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            if cell != "":
                sheet.write(down, across, cell)


def _xlsx(name, sheets):
    settings = {"default_date_format": "dd/mm/yyyy", "in_memory": True}
    with xlsxwriter.Workbook(name, settings) as book:
        for tab, rows in sheets.items():
            _fill(book.add_worksheet(tab), rows)


def _xls(name, sheets):
    book = xlwt.Workbook()
    for tab, rows in sheets.items():
        _fill(book.add_sheet(tab), rows)
    book.save(name)


def _ods(name, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for tab, rows in sheets.items():
        sheet = table.Table(name=tab)
        for row in rows:
            line = table.TableRow()
            for value in row or [""]:
                line.addElement(_ods_cell(value))
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(name)


def _ods_cell(value):
    if isinstance(value, float):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string") if value else table.TableCell()
    cell.addElement(text.P(text=value))
    return cell


def folder(name="cup", **tables):
    """A championship with one individual event, `main`. A table given as None is left out."""
    usual = {"championship": ABOUT, "events": "event,modality\nmain,individual"}
    for title, content in {**usual, "athletes": ATHLETES, **tables}.items():
        if content is not None:
            write(f"{name}/{title}.csv", content)
    return Path(name)


def loose(given, goal=None, **options):
    """Reads a path, or text as the file `results.csv`."""
    path = given if isinstance(given, Path) else write("results.csv", given)
    return read_results(path, goal=goal, rules=RULES, options=ReadOptions(**options))


def whole(*paths, **options):
    return read_championships(paths, rules=RULES, options=ReadOptions(**options))


def rows_of(reading, declared, *columns):
    return sorted(reading.documents[0].facts[declared].select(columns).rows(), key=str)


def unidentified(reading):
    return {one.id: list(one.unidentified) for one in reading.documents if one.unidentified}


def seats(reading, *more):
    return rows_of(reading, RESULTS, "round", "table", "side", "entrant", "points", *more)


def problems(read, *arguments, **options):
    with pytest.raises(InputError) as refusal:
        read(*arguments, **options)
    return refusal.value.problems


def assert_said(found, *expected):
    """Each problem is on the expected lines and has the expected words, and there is no other."""
    assert [problem.lines for problem in found] == [lines for lines, _ in expected], found
    for problem, (_, words) in zip(found, expected, strict=True):
        assert words in str(problem)
        assert problem.cure
