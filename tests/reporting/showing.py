"""Runs a notebook's cells in this process, which is much quicker than a kernel."""

import json
from unittest.mock import patch

from analytics.publish.collecting import report_of
from analytics.publish.notebooks import read_notebook
from analytics.publish.running import Run
from analytics.reporting.cells import compiled
from analytics.reporting.exhibits import MIME_TYPE, Table, to_json
from analytics.reporting.outline import walk, without_idle_headings
from analytics.reporting.tables import cell_texts
from analytics.shipped import shipped


def published(archive, name, folder=None, **parameters):
    """Every exhibit of every page. The worked examples run too, so their assertions are tested."""
    notebook = read_notebook((folder or shipped("notebooks")) / f"{name}.ipynb")
    variables = {}

    def run(cells):
        outputs = {}
        for cell in (cell for cell in cells if cell.type == "code"):
            statements, last = compiled(cell.source, f"{name}, cell {cell.number}")
            exec(statements, variables)
            if (shown := eval(last, variables)) is not None and "lab-only" not in cell.tags:
                outputs[cell.number] = json.dumps([{MIME_TYPE: to_json(shown)}]).encode()
            if "parameters" in cell.tags:
                variables.update(parameters)
        return outputs

    with patch("analytics.Archive", return_value=archive):
        outputs, subjects = run(notebook.set_up), {}
    for subject in variables["subjects"] if notebook.layout.subject else ():
        variables[notebook.layout.subject] = subject
        subjects[subject] = run(notebook.replayed)
    report = report_of(Run(notebook, {"lang": "en"} | parameters, outputs, subjects))
    return [one for _, page in report.pages() for one in without_idle_headings(page)]


def text(exhibits):
    return json.dumps([to_json(exhibit) for exhibit in exhibits], ensure_ascii=False)


def cells(exhibits, data, *names):
    """Some columns of the tables with that data name, as a reader sees them."""
    rows = []
    for table in (one for one in walk(exhibits) if isinstance(one, Table) and one.data == data):
        columns = {column.name: cell_texts(table, column) for column in table.columns}
        rows += zip(*(columns.get(name) or table.values[name] for name in names), strict=True)
    return rows
