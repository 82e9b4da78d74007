"""The progress display of the commands that take a while."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress as bars
from rich.console import Console

from analytics.cli.output import tell


@contextmanager
def shown_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Bars on a terminal, and a line for each step anywhere else."""
    console = Console(stderr=True)
    columns = (
        bars.SpinnerColumn(finished_text="✓"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
    )
    display = bars.Progress(*columns, console=console, disable=not console.is_terminal)

    def finish() -> None:
        for task in display.tasks[-1:]:
            display.update(task.id, completed=task.total)

    def show(doing: str, done: int, parts: int) -> None:
        if done:
            display.update(display.task_ids[-1], completed=done)
            return
        finish()
        display.add_task(doing, total=parts)
        if display.disable:
            tell(f"{doing}…")

    with display, _stopping_tidily():
        yield show
        finish()


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    """A closed terminal or a `kill` acts like Ctrl-C, so that no draft is left behind."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)  # Windows has no SIGHUP.
            is_ours = number and signal.getsignal(number) == signal.SIG_DFL
            if number and is_ours and threading.current_thread() is threading.main_thread():
                signal.signal(number, signal.default_int_handler)
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield


@contextmanager
def shown_count(total: int) -> Iterator[Callable[[int], None]]:
    """One bar. It yields the function to call with each further number done."""
    with bars.Progress(console=Console(stderr=True), redirect_stdout=False) as display:
        task = display.add_task("", total=total)
        yield lambda done: display.advance(task, done)
