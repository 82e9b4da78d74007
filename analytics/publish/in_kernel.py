"""What runs inside a notebook's kernel, before its first cell and after its set-up."""

import gc
import json
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output
from pydantic_core import to_json

from analytics.errors import DominorankError
from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.publish.kernels import GC_THRESHOLD
from analytics.render.datasets import UNNAMED
from analytics.reporting.cells import compiled
from analytics.reporting.charts import chart
from analytics.reporting.exhibits import as_output
from analytics.reporting.outline import ungrouped
from analytics.reporting.tables import table


class SubjectError(Exception):
    """Carries a replayed cell's failure out of the kernel, as JSON."""


_last_opened: dict[tuple[str, int, str], Any] = {}


def warm_up() -> None:
    """Loads what nearly every notebook imports."""
    import analytics.reporting.names  # noqa: F401

    # IPython looks for garbage before each notebook, and need not look through the modules.
    gc.freeze()


def begin(shell: Any, lang: str, store: str) -> None:
    """Leaves nothing of the notebook that ran here before."""
    shell.reset(new_session=False)
    gc.set_threshold(GC_THRESHOLD)
    if store:
        # A cell that opens `Archive()` with no argument still finds the right store.
        os.environ["DOMINORANK_STORE"] = store
    prepare(shell, lang)


def reused(archive: Any, store: str) -> Any:
    """The last notebook's archive if it is the same, since that has its figures worked out."""
    key = (store, archive.revision, archive.rulebook.model_dump_json())
    if key not in _last_opened:
        _last_opened.clear()
    return _last_opened.setdefault(key, archive)


def prepare(shell: Any, lang: str) -> None:
    """Makes exhibits of bare frames and charts, whose own HTML drops rows or needs the network."""
    say = catalogue(lang)

    def drawn(drawing: Any) -> Any:
        texts = (getattr(drawing, name, None) for name in ("description", "title"))
        alt = next((text for text in texts if isinstance(text, str)), say("A chart"))
        return chart(drawing, say, alt=alt)

    makers: dict[tuple[str, str], Callable[[Any], Any]] = {
        ("polars.dataframe.frame", "DataFrame"): lambda frame: table(frame, say=say, data=UNNAMED),
        ("polars.series.series", "Series"): lambda column: table(column.to_frame(), say=say),
        ("altair.vegalite.v6.api", "TopLevelMixin"): drawn,
    }
    formatter = shell.display_formatter.mimebundle_formatter
    for (module, name), make in makers.items():
        formatter.for_type_by_name(module, name, lambda x, make=make: make(x)._repr_mimebundle_())


def replay(shell: Any, variable: str, cells: Sequence[tuple[int, str]], file: str) -> None:
    """Runs `cells` for each subject, and writes a line with its id and each cell's outputs.

    They are JSON, divided by tabs.
    """
    subjects = _subjects(shell.user_ns, variable)
    code: dict[int, tuple[CodeType, CodeType]] = {}
    with Path(file).open("wb") as lines, capture_output():
        for subject in subjects:
            shell.user_ns[variable] = subject
            parts = [to_json(str(subject))]
            for number, source in cells:
                try:
                    if number not in code:
                        code[number] = compiled(shell.transform_cell(source))
                    outputs = _run(shell, *code[number], whole=subject == subjects[0])
                except Exception as error:
                    about = [number, subject, type(error).__name__, str(error)]
                    raise SubjectError(json.dumps(about)) from error
                parts.append(b"[%s]" % b",".join(outputs))
            lines.write(b"\t".join(parts) + b"\n")


def do_job(file: str) -> None:
    """Calls the function that the publisher pickled there, and leaves the outcome in its place."""
    gc.set_threshold(GC_THRESHOLD)
    job = pickle.loads(Path(file).read_bytes())
    try:
        outcome = job()
    except (DominorankError, OSError) as error:
        outcome = error
    Path(file).write_bytes(pickle.dumps(outcome))


def _subjects(names: dict[str, Any], variable: str) -> list[Any]:
    if names.get(variable) is not None:
        return [names[variable]]
    if "subjects" not in names:
        raise DominorankError(
            _("Define `subjects`, a list of ids, above the cell tagged `subject`.")
        )
    return list(dict.fromkeys(names["subjects"]))


def _run(shell: Any, statements: CodeType, shown: CodeType, *, whole: bool) -> list[bytes]:
    """A cell's outputs. Only the subject that the executed notebook shows is `whole`, with HTML."""
    exec(statements, shell.user_ns)
    value = eval(shown, shell.user_ns)
    if hasattr(value, "bulletin") and not whole:
        return [*_taken(shell.display_pub.outputs, sys.stdout), *map(as_output, ungrouped([value]))]
    if value is not None:
        display(value)  # type: ignore[no-untyped-call]
    return _taken(shell.display_pub.outputs, sys.stdout)


def _taken(displayed: list[dict[str, Any]], printed: Any) -> list[bytes]:
    """What a cell has shown. Both are then emptied for the next cell."""
    outputs = [*filter(None, [printed.getvalue()]), *(one["data"] for one in displayed)]
    displayed.clear()
    printed.seek(0)
    printed.truncate()
    return [to_json(one, fallback=str) for one in outputs]
