"""A job in a second process, which uses the core that calculating and writing leave idle."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from analytics.errors import DominorankError
from analytics.language import _

_TIME_TO_TIDY = 3  # seconds, for a job that Ctrl-C has reached too


@contextmanager
def in_second_process(job: Callable[[], None]) -> Iterator[None]:
    """Waits for `job` when the block ends, or stops it if the block fails."""
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(job,))
    process.start()
    try:
        yield
        process.join()
    finally:
        process.join(_TIME_TO_TIDY)
        process.terminate()
        process.join()
    if process.exitcode:
        raise DominorankError(_("Part of this could not be written, for the reason above."))


def _run(job: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        job()
    except KeyboardInterrupt:
        sys.exit(1)
    except (DominorankError, OSError) as error:
        sys.exit(str(error))
