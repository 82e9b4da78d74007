"""The executed notebook that is published: no timings, paths or ids that differ between runs."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from analytics.publish.collecting import bundles
from analytics.publish.notebooks import Cell
from analytics.publish.running import Run
from analytics.reporting.cells import translated
from analytics.reporting.exhibits import MIME_TYPE


def executed_notebook(run: Run) -> bytes:
    """Of many subjects it shows the first, as JupyterLab does."""
    outputs = {**run.outputs, **next(iter(run.subjects.values()), {})}
    injected = Cell(0, "code", _assignments(run.parameters), ("injected-parameters",))
    lang = str(run.parameters["lang"])
    cells = [
        replace(cell, source=translated(cell.source, lang)) if cell.type == "markdown" else cell
        for cell in run.notebook.cells
    ]
    cells.insert(next((at for at, c in enumerate(cells, 1) if "parameters" in c.tags), 0), injected)
    content = {
        "cells": [_cell(cell, at, bundles(run, cell, outputs)) for at, cell in enumerate(cells, 1)],
        "metadata": {
            "dominorank": run.notebook.layout.model_dump(exclude_defaults=True),
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def _assignments(parameters: Mapping[str, object]) -> str:
    def is_file(value: object) -> bool:
        return any(isinstance(v, Path) for v in (value if isinstance(value, list) else [value]))

    return "\n".join(
        f"# {name} was a file of the publisher's"
        if is_file(value)
        else f"{name} = {json.loads(json.dumps(value, default=str))!r}"
        for name, value in parameters.items()
    )


def _cell(cell: Cell, position: int, shown: list[dict[str, Any]]) -> dict[str, Any]:
    written: dict[str, Any] = {
        "cell_type": cell.type,
        "id": f"cell-{position}",
        "metadata": {"tags": cell.tags} if cell.tags else {},
        "source": cell.source,
    }
    if cell.type != "code":
        return written | ({"attachments": cell.attachments} if cell.attachments else {})
    # The HTML holds the same figures as our own type does.
    data = ({kind: value for kind, value in one.items() if kind != MIME_TYPE} for one in shown)
    outputs = [{"output_type": "display_data", "data": one, "metadata": {}} for one in data]
    return written | {"execution_count": position, "outputs": outputs}
