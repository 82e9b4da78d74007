"""Runs a command in the user's language, and turns errors into plain messages."""

import atexit
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile

from analytics.errors import DominorankError, file_fault, suggestion
from analytics.language import (
    LANGUAGE_FILE,
    LANGUAGE_VARIABLE,
    _,
    default_language,
    language_code,
    languages,
)

# What a command's exit status means.
FAULT = 1
USAGE = 2
BLOCKED = 3
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else list(arguments)
    _speed_up()
    for stream in (sys.stdout, sys.stderr):
        # On Windows, redirected output would otherwise be unable to hold a Cyrillic name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    lang = _language_of(words)
    if lang not in languages():
        print(_no_such_language(lang), file=sys.stderr)
        return FAULT
    with _set_language(lang), warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            try:
                # Given None, typer expands `*.xlsx` itself where the shell does not: on Windows.
                return _run(words, None if arguments is None else words)
            finally:
                sys.stdout.flush()
        except SystemExit as stop:
            return int(stop.code or 0)
        except KeyboardInterrupt:
            return INTERRUPTED
        except DominorankError as error:
            print(error, file=sys.stderr)
        except OSError as error:
            _tell_file_fault(error)
        return FAULT


def _run(words: list[str], arguments: list[str] | None) -> int:
    import typer  # here, so that an early Ctrl-C is caught

    from analytics.cli.app import build_app
    from analytics.cli.help import usage_error

    try:
        return build_app(words)(arguments, prog_name="dominorank", standalone_mode=False) or 0
    except typer.TyperException as error:
        print(usage_error(error), file=sys.stderr)
        return error.exit_code
    except typer.Abort:
        print(_("Stopped."), file=sys.stderr)
        return FAULT


def _language_of(words: Sequence[str]) -> str:
    """Read before the command line is parsed, so that usage errors are translated too."""
    parts = [
        part
        for word in takewhile(lambda word: word != "--", words)
        for part in (word.split("=", 1) if word.startswith("--lang=") else [word])
    ]
    asked = [code for flag, code in pairwise(parts) if flag == "--lang"]
    return language_code(asked[-1]) if asked else default_language()


def _no_such_language(lang: str) -> str:
    return _(
        "There is no language '{lang}'. {choices} It is set by --lang, {variable} or {file}.",
        lang=lang,
        choices=suggestion(lang, languages()),
        variable=LANGUAGE_VARIABLE,
        file=LANGUAGE_FILE,
    )


@contextmanager
def _set_language(lang: str) -> Iterator[None]:
    """Through the environment, so that the command's threads and kernels speak it too."""
    before = os.environ.get(LANGUAGE_VARIABLE, "")
    os.environ[LANGUAGE_VARIABLE] = lang
    try:
        yield
    finally:
        os.environ[LANGUAGE_VARIABLE] = before


def _show_warning(message: Warning | str, *source: object, **more: object) -> None:
    from analytics.cli.output import tell_warnings

    tell_warnings([message])


def _tell_file_fault(error: OSError) -> None:
    # Windows reports a closed pipe as an invalid argument.
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or (on_windows and not sys.stdout.isatty()):
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    print(file_fault(error), file=sys.stderr)


def _speed_up() -> None:
    # Our matrices are small, and spare BLAS threads would only spin against other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python's last search for garbage takes over a tenth of a usual command's time.
    atexit.register(gc.freeze)
