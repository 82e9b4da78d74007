"""The spellings of each language, and the blank files that are written with them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import analytics
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, RESULTS
from analytics.facts.document import TABLES as STORED
from analytics.facts.register import BALANCES
from analytics.facts.spellings import spelling_files
from analytics.intake.context import Intake
from analytics.intake.layouts import forms
from analytics.intake.layouts.championship_sheets import OWN_TABLES, TABLES
from analytics.intake.layouts.headers import find_header
from analytics.intake.layouts.sheet_names import sheets_in
from analytics.render.blank_workbook import blank_columns, blank_workbook
from analytics.shipped import shipped
from tests.intake.typing_up import write

LAYOUTS = {layout.name: layout for layout in reversed(forms.LAYOUTS)}

MADE_UP = """
[tables]
championship = ["zampo"]
events = ["zevs"]
athletes = ["zats"]
results = ["zults"]
[headers]
championship = ["zampo"]
name = ["znom"]
level = ["zlev"]
start = ["zfrom"]
end = ["zto"]
event = ["zev"]
modality = ["zmod"]
athlete = ["zat"]
federation = ["zfed"]
pair = ["zpar"]
points = ["zpun"]
incident = ["zinc"]
[values]
modality.pairs = ["zpars"]
incident.absent = ["zaway"]
[words]
round = ["zrun"]
and = ["zund"]
bye = ["zrest"]
months = ["zjan", "qfeb"]
[federations]
VEN = ["Zvenia"]
"""
IN_IT = {
    "zampo": "zampo,znom,zlev,zfrom,zto\nz,Z,world,3 zjan 2025,4 qfeb 2025",
    "zevs": "zev,zmod\np,zpars",
    "zats": "zat,znom,zfed\n" + "\n".join(f"{n},{n * 3},Zvenia" for n in "ABCD"),
    "zrun 1": "zpar A,zpar B,zpun A,zpun B,zinc B\nAAA zund BBB,C zund D,,,zaway",
    "zults zrun 2": "zpar A,zpar B,zpun A,zpun B\nD zund C,zrest 1,,",
}


def understood(path):
    """Each table at `path`, with the columns that its headers are read as."""
    found = {}
    for sheet in sheets_in(path, TABLES, Intake()):
        if sheet.table:
            layout = LAYOUTS.get(sheet.table.name) or forms.layout_of(sheet.table)
            found[sheet.table] = list(find_header(sheet, [layout], {}).meanings.values())
    return found


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_sheet_and_header_of_the_blank_workbook_is_read_as_meant(lang):
    meant = {table: [column.name for column in blank_columns(table)] for table in OWN_TABLES}
    assert understood(write("blank.xlsx", blank_workbook(lang))) == meant


def test_the_csv_templates_have_every_column_of_their_tables():
    found = understood(shipped("data") / "templates")
    assert {CHAMPIONSHIP, EVENTS, RESULTS, BALANCES} < found.keys()
    assert found == {table: [column.name for column in blank_columns(table)] for table in found}


@pytest.mark.parametrize("lang", spelling_files())
def test_every_spelling_is_of_a_table_or_a_value_that_exists(lang):
    own, tables = spelling_files()[lang], (*STORED, *forms.LAYOUTS)
    values = {(c.choices.kind, value) for t in tables for c in t.columns for value in c.choices}
    assert own.get("tables", {}).keys() <= {table.name for table in tables}
    assert {(kind, v) for kind, given in own.get("values", {}).items() for v in given} <= values
    assert own.get("words", {}).keys() <= spelling_files()["en"]["words"].keys()


@pytest.mark.slow
def test_a_new_language_is_read_with_only_a_file_of_spellings():
    shutil.copytree(Path(analytics.__file__).parent, "copy/analytics")
    write("copy/analytics/language/spellings/zz.toml", MADE_UP)
    for name, content in IN_IT.items():
        write(f"cup/{name}.csv", content)
    shown = "'entrant', 'federation', 'won', 'effectiveness'"
    program = f"import analytics; print(analytics.standings('cup')[{shown}].rows())"
    ran = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONPATH": "copy"},
        capture_output=True,
        text=True,
        check=False,
    )
    expected = [("AAA zund BBB", "VEN", 1, 200), ("C zund D", "VEN", 1, -100)]
    assert (ran.stderr, ran.stdout) == ("", f"{expected}\n")
