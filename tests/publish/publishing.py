"""Small stores and notebooks for the tests of publishing."""

import json

import nbformat
import polars as pl
from nbformat import v4

from analytics.publish import building
from analytics.reporting.exhibits import Paragraph, Title
from analytics.reporting.publication import Report
from tests.building import championship, match, store_with

PAIRS = {"modality": "pairs"}
OWN_POINTS = 'extends = "idf"\n[ranking]\nplace_points = [100, 60]\nparticipation_bonus = 10\n'


def final(winner="P1", *, id="cup", end="2025-06-01", names=(), score=200, **more):
    """A pairs event of one match, between A and B (P1) and C and D (P2)."""
    names = {"A": "Ana Ruiz", "B": "Beto Paz", "C": "Иван Орлов", "D": "Dora Gil"} | dict(names)
    athletes = [
        {"athlete": one, "name": name, "federation": "VEN", "birth_date": f"199{at}-03-04"}
        for at, (one, name) in enumerate(names.items())
    ]
    played = match(1, winner, "P2" if winner == "P1" else "P1", score, 120)
    entries = "entrant,athlete\nP1,A\nP1,B\nP2,C\nP2,D"
    return championship(
        played, id=id, end=end, event=PAIRS, athletes=athletes, entries=entries, **more
    )


def stored(folder, *championships):
    (folder / "data").mkdir(exist_ok=True)
    return store_with(folder / "data" / "dominorank.duckdb", *championships)


def write_notebook(file, *cells, **layout):
    """A cell is code, or a pair of its tag and its source. The tag "markdown" gives that kind."""
    nodes = []
    for cell in cells:
        tag, source = cell if isinstance(cell, tuple) else (None, cell)
        make = v4.new_markdown_cell if tag == "markdown" else v4.new_code_cell
        nodes.append(make(source, metadata={"tags": [tag]} if tag else {}))
    file.parent.mkdir(exist_ok=True)
    metadata = {"dominorank": layout} if layout else {}
    nbformat.write(v4.new_notebook(cells=nodes, metadata=metadata), file)
    return file


def without_notebooks(monkeypatch, unless=lambda notebooks: False):
    """One fixed page stands in for them. Returns the parameters of the last release's."""
    seen, start = {}, building.start

    def stand_in(notebooks, sources, parameters, *others, **options):
        if unless(notebooks):
            return start(notebooks, sources, parameters, *others, **options)
        if "published" not in parameters:
            seen.clear()
            seen.update(parameters)
        if "previous" in parameters:
            seen["previous"] = pl.read_json(parameters["previous"], infer_schema_length=None)
        page = Report(notebooks[0].name, [Title("Cup"), Paragraph("Results")])
        return lambda progress: building.Executed([page], {})

    monkeypatch.setattr(building, "start", stand_in)
    return seen


def manifest(release):
    return json.loads((release / "manifest.json").read_text(encoding="utf-8"))


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
