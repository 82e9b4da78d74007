"""Running notebooks with papermill, a few at a time."""

import json
import logging
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import papermill
from nbformat import NotebookNode, from_dict
from papermill.translators import translate_parameters

from analytics.errors import DominorankError
from analytics.publish.kernels import Kernels
from analytics.publish.notebooks import Cell, Notebook
from analytics.reporting.cells import LAB_ONLY

MOST_KERNELS = 4
_PLAIN_ERRORS = ("DominorankError", "InputError", "UnknownNameError")
_KERNEL_SIDE = '__import__("analytics.publish.in_kernel").publish.in_kernel'

# Each cell's outputs, by the cell's number.
Outputs = dict[int, list[dict[str, Any]]]


class NotebookError(DominorankError):
    """A notebook that failed, and the cell where it did."""

    def __init__(self, notebook: Notebook, number: int, fault: str, subject: str = "") -> None:
        source = next(cell.source for cell in notebook.cells if cell.number == number)
        first_line = source.strip().partition("\n")[0][:70]
        whose = f", for '{subject}'" if subject else ""
        super().__init__(f"{notebook.file}, cell {number} (`{first_line}`){whose}: {fault}")


@dataclass(frozen=True)
class Run:
    notebook: Notebook
    parameters: Mapping[str, object]
    outputs: Outputs
    subjects: dict[str, Outputs] = field(default_factory=dict)


def run_notebooks(
    notebooks: Sequence[Notebook],
    parameters: Mapping[str, object],
    scratch: Path,
    finished: Callable[[Run], None],
) -> None:
    """Hands each run to `finished` as it ends. A failure or Ctrl-C stops every kernel."""
    for chatty in ("papermill", "traitlets"):
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    # On Windows, zmq warns that it has started a thread, which needs nothing of the user.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
    cores = os.cpu_count() or 1
    at_once = min(MOST_KERNELS, cores)
    kernels = Kernels(scratch, threads=cores // at_once)
    # Those with subjects take longest, and the later in the menu, the more subjects they have.
    queue = sorted(notebooks, key=lambda one: (not one.layout.subject, -one.layout.order))
    pool = ThreadPoolExecutor(at_once)
    try:
        waiting = {
            pool.submit(_run, notebook, parameters, kernels, scratch / f"subjects-{at}.jsonl")
            for at, notebook in enumerate(queue)
        }
        while waiting:
            # Windows delivers Ctrl-C only between waits.
            done, waiting = wait(waiting, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in done:
                finished(future.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        kernels.stop()
        pool.shutdown()


def _run(notebook: Notebook, given: Mapping[str, object], kernels: Kernels, file: Path) -> Run:
    steps = _steps(notebook, given, file)
    # A cell that opens `Archive()` with no argument still finds the right store.
    store = {"DOMINORANK_STORE": str(given["store"])} if given.get("store") else {}
    try:
        executed = papermill.execute_notebook(
            _as_node([source for _, source in steps]),
            None,
            progress_bar=False,
            request_save_on_cell_execute=False,
            kernel_manager_class=kernels.manager_class(**store),
            shutdown_kernel="immediate",
            iopub_timeout=60,
        )
    except papermill.PapermillExecutionError as error:
        raise _failure(notebook, steps[error.cell_index][0], error) from error
    except RuntimeError as error:
        raise DominorankError(
            f"{notebook.file}: Its kernel stopped ({error}). Close other programs to free memory,"
            " or run it in `dominorank lab` to see where."
        ) from error
    numbered = zip(steps, executed.cells, strict=True)
    outputs = {cell.number: ran.outputs for (cell, _), ran in numbered if cell}
    return Run(notebook, given, outputs, _replayed(file) if notebook.layout.subject else {})


def _steps(
    notebook: Notebook, given: Mapping[str, object], file: Path
) -> list[tuple[Cell | None, str]]:
    """The code to run, beside the notebook's cell that it comes from, if any."""
    injected = (None, translate_parameters("python3", "python", _plain(given)))
    steps: list[tuple[Cell | None, str]] = [
        (None, f"{_KERNEL_SIDE}.prepare(get_ipython(), {given['lang']!r})"),
        injected,
    ]
    for cell in notebook.set_up:
        steps += [(cell, cell.source)] if _is_run(cell) else []
        steps += [injected] if "parameters" in cell.tags else []
    if variable := notebook.layout.subject:
        code = [(cell.number, cell.source) for cell in notebook.replayed if _is_run(cell)]
        call = f"replay(get_ipython(), {variable!r}, {code!r}, {str(file)!r})"
        steps.append((None, f"{_KERNEL_SIDE}.{call}"))
    return steps


def _is_run(cell: Cell) -> bool:
    return cell.type == "code" and LAB_ONLY not in cell.tags


def _plain(parameters: Mapping[str, object]) -> Any:
    """Paths and dates become text."""
    return json.loads(json.dumps(dict(parameters), default=str))


def _as_node(sources: Sequence[str]) -> NotebookNode:
    blank: dict[str, Any] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    cells = [{**blank, "id": f"step-{at}", "source": source} for at, source in enumerate(sources)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    node: NotebookNode = from_dict({**content, "cells": cells})  # type: ignore[no-untyped-call]
    return node


def _replayed(file: Path) -> dict[str, Outputs]:
    with file.open(encoding="utf-8") as lines:
        return {
            subject: {int(number): shown for number, shown in outputs.items()}
            for subject, outputs in map(json.loads, lines)
        }


def _failure(notebook: Notebook, cell: Cell | None, error: Any) -> DominorankError:
    number, subject, kind, message = cell and cell.number, "", error.ename, error.evalue
    if kind == "SubjectError":
        number, subject, kind, message = json.loads(message)
    fault = message if kind in _PLAIN_ERRORS else f"{kind}: {message}"
    if number:
        return NotebookError(notebook, number, fault, subject)
    return DominorankError(f"{notebook.file}: {fault}")
