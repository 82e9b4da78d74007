"""Runs a command, and turns a user's errors into plain messages."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from analytics.cli.exit_status import FAULT, INTERRUPTED
from analytics.errors import DominorankError


def _report(error: OSError) -> None:
    # Windows reports a closed pipe as an invalid argument.
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    if isinstance(error, BrokenPipeError) or (on_windows and not sys.stdout.isatty()):
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    file = error.filename2 or error.filename or "A file"  # Of a move, the user knows the target.
    print(
        f"{file}: {error.strerror or error}. Check its name, that no other program has it open,"
        " and that the disk has room.",
        file=sys.stderr,
    )


def _tune() -> None:
    """Settings that suit one short job. NumPy and polars read theirs as they load."""
    # Our matrices are small, and spare BLAS threads would only spin against other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With few pools of memory, polars reuses what it frees: a tenth less time and memory.
    pools = max(1, (os.cpu_count() or 1) // 2)
    os.environ.setdefault("_RJEM_MALLOC_CONF", f"narenas:{pools},oversize_threshold:0")
    # A command makes many objects but little garbage, so looking for it often is wasted time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else list(arguments)
    _tune()
    for stream in (sys.stdout, sys.stderr):
        # On Windows, redirected output would otherwise be unable to hold a Cyrillic name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            from analytics.cli.app import build_app  # here, so that an early Ctrl-C is caught

            # Given None, typer expands `*.xlsx` itself where the shell does not: on Windows.
            build_app(words)(None if arguments is None else words, prog_name="dominorank")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except DominorankError as error:
        print(error, file=sys.stderr)
        return FAULT
    except OSError as error:
        _report(error)
        return FAULT
    return 0
