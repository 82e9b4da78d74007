"""Running notebooks with papermill, a few at a time, and lending their kernels to other jobs."""

import gc
import json
import logging
import os
import pickle
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Self, TypeVar

import papermill
from nbformat import NotebookNode, from_dict
from papermill.translators import translate_parameters
from pydantic_core import to_json

from analytics.errors import DominorankError
from analytics.language import _, current_language, speaking
from analytics.publish.kernels import GC_THRESHOLD, Kernels
from analytics.publish.notebooks import Cell, Notebook
from analytics.reporting.cells import LAB_ONLY
from analytics.shipped import shipped

MOST_KERNELS = 4
SMALLEST_SHARE = 150  # parts of a job; fewer are not worth sending to a kernel
LARGE_JOB = 1_000  # pages
_PLAIN_ERRORS = ("DominorankError", "InputError", "UnknownNameError", "ArgumentError")
_KERNEL_SIDE = '__import__("analytics.publish.in_kernel").publish.in_kernel'
_OPENING = "archive = Archive(store, rules=rules, revision=revision)"

# What each cell showed, by its number: a JSON list of printed texts and MIME bundles.
Outputs = Mapping[int, bytes]
Part = TypeVar("Part")
Outcome = TypeVar("Outcome")


class NotebookError(DominorankError):
    """A notebook that failed, and the cell where it did."""

    def __init__(self, notebook: Notebook, number: int, fault: str, subject: str = "") -> None:
        source = next(cell.source for cell in notebook.cells if cell.number == number)
        first_line = source.strip().partition("\n")[0][:70]
        place = _("{file}, cell {number}", file=notebook.file, number=number)
        whose = _(", for '{subject}'", subject=subject) if subject else ""
        super().__init__(f"{place} (`{first_line}`){whose}: {fault}")


@dataclass(frozen=True)
class Run:
    notebook: Notebook
    parameters: Mapping[str, object]
    outputs: Outputs
    subjects: Mapping[str, Outputs] = field(default_factory=dict)


class Runner:
    """Runs notebooks in the order that they were started. Leaving it stops every kernel."""

    def __init__(self) -> None:
        for chatty in ("papermill", "traitlets"):
            logging.getLogger(chatty).setLevel(logging.CRITICAL)
        # On Windows, zmq warns that it has started a thread, which needs nothing of the user.
        warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
        # What notebooks read and write is private, so it never lies in the folder that is uploaded.
        self._folder = TemporaryDirectory(prefix="dominorank-", ignore_cleanup_errors=True)
        cores = os.cpu_count() or 1
        self._at_once = min(MOST_KERNELS, cores)
        self._kernels = Kernels(self.scratch(), threads=cores // self._at_once)
        self._pool, self._here = (ThreadPoolExecutor(self._at_once) for _each in range(2))

    def __enter__(self) -> Self:
        self._threshold = gc.get_threshold()
        gc.set_threshold(GC_THRESHOLD)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._threshold)
        self._kernels.kill()
        self._pool.shutdown()
        self._here.shutdown()
        self._kernels.close()
        self._folder.cleanup()

    def scratch(self) -> Path:
        """A new private folder, which lasts as long as this runner."""
        return Path(mkdtemp(dir=self._folder.name))

    def warm_up(self) -> None:
        """Starts the kernels ahead of their notebooks, since that takes seconds."""
        for _each in range(self._at_once):
            self._pool.submit(self._execute, [f"{_KERNEL_SIDE}.warm_up()"], shared=True)

    def start(
        self,
        notebooks: Sequence[Notebook],
        parameters: Mapping[str, object],
        then: Callable[[Run], Outcome],
    ) -> Iterator[Outcome]:
        """They begin at once. What `then` makes of each run comes as it ends."""
        # Those with subjects take longest, and the later in the menu, the more subjects they have.
        queue = sorted(notebooks, key=lambda one: (not one.layout.subject, -one.layout.order))
        run = speaking(current_language())(lambda one: then(self._run(one, parameters)))
        return _as_they_end({self._pool.submit(run, one) for one in queue})

    def later(self, job: Callable[[], Outcome], pages: int) -> Callable[[], Outcome]:
        """Starts a job on so many `pages`. The result waits for it to end.

        A large one waits its turn for a kernel of its own, which bounds the memory in use.
        """
        local = speaking(current_language())
        if pages < LARGE_JOB:
            started = self._here.submit(local(job))
        else:
            started = self._pool.submit(local(self._do), pickle.dumps(job), shared=False)
        return lambda: next(_as_they_end({started}))

    def shared(
        self, job: Callable[[Sequence[Part]], Outcome], parts: Sequence[Part]
    ) -> list[Outcome]:
        """`job` on each share of `parts`. One runs here, and the rest in kernels."""
        count = max(1, min(self._at_once, len(parts) // SMALLEST_SHARE))
        own, *others = (parts[turn::count] for turn in range(count))
        do = speaking(current_language())(self._do)
        sent = [self._pool.submit(do, pickle.dumps(partial(job, share))) for share in others]
        first = job(own)
        return [first, *(next(_as_they_end({one})) for one in sent)]

    def _do(self, pickled: bytes, *, shared: bool = True) -> Any:
        file = self.scratch() / "job.pickle"
        file.write_bytes(pickled)
        try:
            self._execute([f"{_KERNEL_SIDE}.do_job({str(file)!r})"], shared=shared)
        except RuntimeError as error:
            raise DominorankError(
                _("A kernel stopped ({fault}). Close other programs to free memory.", fault=error)
            ) from error
        if isinstance(outcome := pickle.loads(file.read_bytes()), Exception):
            raise outcome
        return outcome

    def _run(self, notebook: Notebook, given: Mapping[str, object]) -> Run:
        file = self.scratch() / "subjects"
        # A user's notebook may change anything in its kernel, so it has one to itself.
        is_shipped = notebook.file.parent == shipped("notebooks")
        steps = _steps(notebook, given, file)
        try:
            executed = self._execute([source for _cell, source in steps], shared=is_shipped)
        except papermill.PapermillExecutionError as error:
            raise _failure(notebook, steps[error.cell_index][0], error) from error
        except RuntimeError as error:
            raise DominorankError(
                _(
                    "{file}: Its kernel stopped ({fault}). Close other programs to free memory,"
                    " or run it in `dominorank lab` to see where.",
                    file=notebook.file,
                    fault=error,
                )
            ) from error
        numbered = zip(steps, executed.cells, strict=True)
        outputs = {cell.number: _shown(ran.outputs) for (cell, _source), ran in numbered if cell}
        subjects = _Replayed(file, notebook) if notebook.layout.subject else {}
        return Run(notebook, given, outputs, subjects)

    def _execute(self, sources: Sequence[str], *, shared: bool) -> Any:
        with self._kernels.lent(shared=shared) as kernel:
            return papermill.execute_notebook(
                _as_node(sources),
                None,
                progress_bar=False,
                request_save_on_cell_execute=False,
                km=kernel,
                iopub_timeout=60,
            )


def _as_they_end(waiting: set[Future[Outcome]]) -> Iterator[Outcome]:
    while waiting:
        # Windows delivers Ctrl-C only between waits.
        done, waiting = wait(waiting, timeout=0.5, return_when=FIRST_COMPLETED)
        while done:
            yield done.pop().result()


def _shown(outputs: Sequence[Mapping[str, Any]]) -> bytes:
    """Warnings are not published."""
    kept = (one for one in outputs if "data" in one or one.get("name") == "stdout")
    return to_json([one["data"] if "data" in one else one["text"] for one in kept])


def _steps(
    notebook: Notebook, given: Mapping[str, object], file: Path
) -> list[tuple[Cell | None, str]]:
    """The code to run, beside the notebook's cell that it comes from, if any."""
    injected = (None, translate_parameters("python3", "python", _plain(given)))
    begin = f"begin(get_ipython(), {given['lang']!r}, {str(given.get('store') or '')!r})"
    steps: list[tuple[Cell | None, str]] = [(None, f"{_KERNEL_SIDE}.{begin}"), injected]
    for cell in notebook.set_up:
        steps += [(cell, cell.source)] if _is_run(cell) else []
        if cell.source == _OPENING:
            steps.append((cell, f"archive = {_KERNEL_SIDE}.reused(archive, store)"))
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


class _Replayed(Mapping[str, Outputs]):
    """Each subject's outputs. Thousands would fill the memory, so they stay in their file."""

    def __init__(self, file: Path, notebook: Notebook) -> None:
        self._file, self._spans = file, {}
        self._cells = [cell.number for cell in notebook.replayed if _is_run(cell)]
        with file.open("rb", buffering=1 << 20) as lines:
            for line in lines:
                subject = json.loads(line.partition(b"\t")[0])
                self._spans[subject] = lines.tell() - len(line), len(line)

    def __getitem__(self, subject: str) -> Outputs:
        start, size = self._spans[subject]
        with self._file.open("rb") as lines:
            lines.seek(start)
            return dict(zip(self._cells, lines.read(size).split(b"\t")[1:], strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


def _failure(notebook: Notebook, cell: Cell | None, error: Any) -> DominorankError:
    number, subject, kind, message = cell and cell.number, "", error.ename, error.evalue
    if kind == "SubjectError":
        number, subject, kind, message = json.loads(message)
    fault = message if kind in _PLAIN_ERRORS else f"{kind}: {message}"
    if number:
        return NotebookError(notebook, number, fault, subject)
    return DominorankError(f"{notebook.file}: {fault}")
