"""From a notebook's run to its report: every output and Markdown cell becomes an exhibit."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from analytics.publish.cell_outputs import from_html, from_markdown, from_svg
from analytics.publish.notebooks import Cell
from analytics.publish.running import Outputs, Run
from analytics.reporting.exhibits import MIME_TYPE, Exhibit, Picture, Printed, from_json
from analytics.reporting.outline import ungrouped
from analytics.reporting.publication import Report


def report_of(run: Run) -> Report:
    notebook = run.notebook

    def page(cells: Sequence[Cell], outputs: Outputs) -> list[Exhibit]:
        return [shown for cell in cells for shown in exhibits_of(run, cell, outputs)]

    subjects = {one: page(notebook.replayed, outputs) for one, outputs in run.subjects.items()}
    return Report(
        notebook.name,
        page(notebook.set_up, run.outputs),
        {subject: exhibits for subject, exhibits in subjects.items() if exhibits},
        notebook.layout,
    )


def exhibits_of(run: Run, cell: Cell, outputs: Outputs) -> Iterator[Exhibit]:
    folder = run.notebook.file.parent
    if cell.type == "markdown" and "unpublished" not in cell.tags:
        yield from from_markdown(cell.source, folder, cell.attachments or {})
    for bundle in bundles(run, cell, outputs):
        yield from ungrouped(_from_bundle(bundle, folder))


def bundles(run: Run, cell: Cell, outputs: Outputs) -> list[dict[str, Any]]:
    """What a cell showed that is to be published. Warnings are not, nor any path in its text."""
    shown: list[dict[str, Any]] = []
    was_printing = False
    for output in () if "unpublished" in cell.tags else outputs.get(cell.number, ()):
        if is_printing := output.get("name") == "stdout":
            # How printed text is cut into messages depends on timing.
            earlier = shown.pop()["text/plain"] if was_printing else ""
            shown.append({"text/plain": earlier + output["text"]})
        elif "data" in output:
            shown.append(dict(output["data"]))
        else:
            continue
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
