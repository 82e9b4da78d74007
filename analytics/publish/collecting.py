"""From a notebook's run to its report: every output and Markdown cell becomes an exhibit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pydantic_core

from analytics.publish.cell_outputs import from_html, from_markdown, from_svg
from analytics.publish.notebooks import Cell
from analytics.publish.running import Outputs, Run
from analytics.publish.withholding import is_masked
from analytics.reporting.cells import LAB_ONLY, NO_PDF, OPTIONAL, UNPUBLISHED, translated
from analytics.reporting.exhibits import MIME_TYPE, Exhibit, Picture, Printed, from_json
from analytics.reporting.outline import is_blank, ungrouped
from analytics.reporting.publication import PagesOnDemand, Report


def report_of(run: Run) -> Report:
    """A subject for which nothing is shown has no page, and nor has a withheld athlete."""
    notebook = run.notebook
    prose = {cell.number: _prose(run, cell) for cell in notebook.cells if cell.type == "markdown"}
    sure = [c for c in notebook.replayed if c.type != "markdown" or OPTIONAL not in c.tags]
    shown = (
        subject
        for subject, outputs in run.subjects.items()
        if not is_masked(subject) and any(exhibits_of(run, cell, outputs) for cell in sure)
    )
    pages = PagesOnDemand(shown, partial(_page, run, prose))
    return Report(notebook.name, _page(run, prose, None), pages, notebook.layout)


def _page(run: Run, prose: Mapping[int, list[Exhibit]], subject: str | None) -> list[Exhibit]:
    cells = run.notebook.set_up if subject is None else run.notebook.replayed
    outputs = run.outputs if subject is None else run.subjects[subject]
    exhibits: list[Exhibit] = []
    section: list[Exhibit] = []
    # From the bottom up, since an optional cell depends on what the rest of its section shows.
    for cell in reversed(cells):
        if cell.type != "markdown":
            shown = exhibits_of(run, cell, outputs)
            section += (exhibit for exhibit in shown if not is_blank(exhibit))
        else:
            shown = prose[cell.number]
            if OPTIONAL in cell.tags and not any(exhibit.bulletin for exhibit in section):
                shown = _off_paper(shown) if section else []
            if cell.source.startswith("#"):
                section = []
        exhibits[:0] = shown
    return exhibits


def _prose(run: Run, cell: Cell) -> list[Exhibit]:
    if {UNPUBLISHED, LAB_ONLY} & set(cell.tags):
        return []
    text = translated(cell.source, str(run.parameters["lang"]))
    shown = list(from_markdown(text, run.notebook.file.parent, cell.attachments or {}))
    return _off_paper(shown) if NO_PDF in cell.tags else shown


def _off_paper(exhibits: Iterable[Exhibit]) -> list[Exhibit]:
    return [replace(exhibit, bulletin=False) for exhibit in exhibits]


def exhibits_of(run: Run, cell: Cell, outputs: Outputs) -> list[Exhibit]:
    if cell.type == "markdown":
        return _prose(run, cell)
    folder = run.notebook.file.parent
    shown = [x for one in bundles(run, cell, outputs) for x in ungrouped(_from_bundle(one, folder))]
    return _off_paper(shown) if NO_PDF in cell.tags else shown


def published_json(cell: Cell, outputs: Outputs) -> bytes:
    return b"[]" if UNPUBLISHED in cell.tags else outputs.get(cell.number, b"[]")


def bundles(run: Run, cell: Cell, outputs: Outputs) -> list[dict[str, Any]]:
    """What a cell showed that is to be published, with no path in its text."""
    shown: list[dict[str, Any]] = []
    was_printing = False
    for output in pydantic_core.from_json(published_json(cell, outputs)):
        if is_printing := isinstance(output, str):
            # How printed text is cut into messages depends on timing.
            earlier = shown.pop()["text/plain"] if was_printing else ""
            output = {"text/plain": earlier + output}
        shown.append(output)
        was_printing = is_printing
    return [b | {"text/plain": _without_paths(b.get("text/plain", ""), run)} for b in shown]


def _without_paths(text: str, run: Run) -> str:
    for path in run.parameters.values():
        if isinstance(path, Path):
            text = text.replace(str(path), path.name)
    return text


def _from_bundle(bundle: Mapping[str, Any], folder: Path) -> list[Exhibit]:
    if MIME_TYPE in bundle:
        return [from_json(bundle[MIME_TYPE])]
    if "image/svg+xml" in bundle:
        return from_svg(bundle["image/svg+xml"])
    if "image/png" in bundle:
        return [Picture("".join(bundle["image/png"].split()), "png")]
    if "image/jpeg" in bundle:
        return [Picture("".join(bundle["image/jpeg"].split()), "jpeg")]
    if "text/markdown" in bundle:
        return list(from_markdown(bundle["text/markdown"], folder, {}))
    if "text/html" in bundle:
        return from_html(bundle["text/html"])
    return [Printed(bundle["text/plain"].rstrip())] if bundle["text/plain"].strip() else []
