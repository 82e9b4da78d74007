"""Any declared table can be read."""

from datetime import date
from pathlib import Path

from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.intake.context import Intake
from analytics.intake.layouts.sheet_names import sheets_in
from analytics.intake.layouts.tables import (
    holds_table,
    named_for,
    read_table,
    refuse_absent,
    table_of,
)
from tests.intake.typing_up import assert_said, workbook, write

BOXES = FactTable(
    "club",
    "boxes",
    (
        FactColumn("box", Kind.TEXT, required=True),
        FactColumn("tiles", Kind.WHOLE, default=28, minimum=1),
        FactColumn("bought", Kind.DATE),
    ),
    key=("box",),
    required=True,
)


def test_a_declaration_gives_spellings_types_and_defaults():
    intake = Intake()
    path = write("any.csv", "Bought;BOX;Fichas\n03/04/2025;007;\n25/04/2025;8;55")
    rows = read_table(path, BOXES, intake)
    assert rows.rows() == [
        (None, "007", 28, date(2025, 4, 3), "any.csv", 2),
        (None, "8", 55, date(2025, 4, 25), "any.csv", 3),
    ]
    assert (rows.schema, intake.problems, intake.warnings) == (BOXES.schema, [], [])


def test_a_declaration_gives_required_cells_minimums_and_keys():
    intake = Intake()
    read_table(write("any.csv", "box,tiles\n,1\nx,0\nx,1"), BOXES, intake)
    assert_said(intake.problems, ((2,), "is empty"), ((3,), "1 or more"), ((3, 4), "box 'x'"))


def test_tables_are_found_by_their_names_in_any_case():
    path, intake = workbook("club.ods", {"Notas": "hola", "BOXES": "box\nx"}), Intake()
    assert holds_table(path, BOXES)
    own = named_for(BOXES, sheets_in(path, [BOXES], intake))
    assert table_of(own, BOXES, intake)["box"].to_list() == ["x"]
    assert [source.file for source in intake.take_sources()] == ["club.ods"]
    write("empty/other.csv", "box\nx")
    assert not holds_table(Path("empty"), BOXES)
    refuse_absent(BOXES, Path("empty"), intake)
    assert_said(intake.problems, ((), "no table 'boxes'"))
