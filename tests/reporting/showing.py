"""A notebook's exhibits, run as the report classes run it, which is much quicker than a kernel."""

import json
from unittest.mock import patch

from analytics.publish.collecting import report_of
from analytics.publish.notebooks import read_notebook
from analytics.publish.running import Run
from analytics.reporting.classes.adapter import Cells, cells_of
from analytics.reporting.exhibits import MIME_TYPE, Table, to_json
from analytics.reporting.outline import walk, without_idle_headings
from analytics.reporting.tables import cell_texts
from analytics.shipped import shipped


def published(archive, name, folder=None, **parameters):
    """Every exhibit of every page. The worked examples run too, so their assertions are tested."""
    file, given = (folder or shipped("notebooks")) / f"{name}.ipynb", {"lang": "en"} | parameters
    notebook, ids = read_notebook(file), [c["id"] for c in json.loads(file.read_bytes())["cells"]]
    ran = Cells(cells_of(file), given | {"archive": archive})

    def outputs(cells, page):
        code = (c for c in cells if c.type == "code" and ids[c.number - 1] != "archive")
        shown = ((cell, page.shown(ids[cell.number - 1])) for cell in code)
        return {
            cell.number: json.dumps([{MIME_TYPE: to_json(one)}]).encode()
            for cell, one in shown
            if one is not None and "lab-only" not in cell.tags
        }

    kind = notebook.layout.subject
    with patch("analytics.Archive", return_value=archive):  # A released notebook opens its own.
        own = outputs([cell for cell in notebook.set_up if "subject" not in cell.tags], ran)
    subjects = ran.variable("subjects") if kind else ()
    pages = {one: outputs(notebook.replayed, ran.page(**{kind: one})) for one in subjects}
    report = report_of(Run(notebook, given, own, pages))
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
