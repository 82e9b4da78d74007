"""What makes a kernel of `dominorank lab` feel like home. IPython loads it as an extension."""

import os
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

import polars as pl

from analytics.errors import DominorankError
from analytics.language import _, current_language
from analytics.publish.in_kernel import prepare
from analytics.shipped import NOTEBOOK_FOLDER_VARIABLE, located


def load_ipython_extension(shell: Any) -> None:
    # Paths start from the working folder, as they do in commands and when a notebook is published.
    os.environ[NOTEBOOK_FOLDER_VARIABLE] = str(Path.cwd())
    os.chdir(os.environ["DOMINORANK_HOME"])
    shell.set_custom_exc((Exception,), _show_error)

    # Charts are drawn as they are published, with no need of the network. Frames are not: whoever
    # explores one needs its columns' own names and types.
    prepare(shell, current_language())
    formatters = shell.display_formatter
    for kind in (pl.DataFrame, pl.Series):
        formatters.mimebundle_formatter.pop(kind, None)
    formatters.formatters["text/html"].for_type(pl.DataFrame, _frame_html)
    pl.Config(fmt_str_lengths=100, tbl_rows=30)


def _frame_html(frame: pl.DataFrame) -> str:
    """polars' own table, with text on the left."""
    texts = [at for at, kind in enumerate(frame.dtypes, 1) if not kind.is_numeric()]
    name = "-".join(map(str, ("text", *texts)))
    cells = ", ".join(f":nth-child({at})" for at in texts)
    style = f".{name} tr > :is({cells}) {{ text-align: left !important }}"
    return f'<style>{style}</style><div class="{name}">{frame._repr_html_()}</div>'


def _show_error(
    shell: Any,
    kind: type[Exception],
    error: Exception,
    trace: TracebackType,
    tb_offset: int | None = None,
) -> None:
    lines = [str(error)] if isinstance(error, DominorankError) else _briefly(shell, error, trace)
    # IPython shows these lines in place of the traceback, which `%tb` can then still show.
    vars(error)["_render_traceback_"] = lambda: lines
    shell.showtraceback((kind, error, trace))
    del vars(error)["_render_traceback_"]


def _briefly(shell: Any, error: Exception, trace: TracebackType) -> list[str]:
    """The user's own lines that led to an error, and its message."""
    own = (
        one for one in traceback.extract_tb(trace) if shell.compile.format_code_name(one.filename)
    )
    lines = [_("Line {line}: {code}", line=one.lineno, code=one.line) for one in own][-3:]
    # After an empty line, polars goes on to print its whole plan.
    said = str(error).split("\n\n")[0] if isinstance(error, pl.exceptions.PolarsError) else error
    lines.append(f"{type(error).__name__}: {said}")
    if isinstance(error, FileNotFoundError):
        lines.append(_path_advice(error))
    return [*lines, _("Run %tb in a cell for the whole traceback.")]


def _path_advice(error: FileNotFoundError) -> str:
    # polars names the file only at the end of its message.
    given = Path(error.filename or str(error).rpartition(": ")[2])
    if (found := located(given, "")) != given:
        there = Path(os.path.relpath(found)).as_posix()
        return _('Paths start from the working folder, so write "{path}".', path=there)
    return _("Paths start from the working folder, {folder}.", folder=Path.cwd())
