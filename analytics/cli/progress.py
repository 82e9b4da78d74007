"""The progress display of the commands that take a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from analytics.publish.progress import Progress


class _Shown(Progress):
    """Bars on a terminal; a line for each step anywhere else."""

    def __init__(self, display: bars.Progress) -> None:
        self._display = display

    def step(self, doing: str, parts: int = 1) -> None:
        self.finish()
        self._display.add_task(doing, total=parts)
        if self._display.disable:
            self._print(f"{doing}…")

    def advance(self) -> None:
        self._display.advance(self._display.task_ids[-1])

    def warn(self, message: str) -> None:
        self._print(f"Warning: {message}")

    def finish(self) -> None:
        for task in self._display.tasks[-1:]:
            self._display.update(task.id, completed=task.total)

    def _print(self, line: str) -> None:
        self._display.console.print(
            line, markup=False, highlight=False, emoji=False, soft_wrap=True
        )


@contextmanager
def shown_progress() -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = (
        bars.SpinnerColumn(finished_text="✓"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=console, disable=not console.is_terminal) as display:
        shown = _Shown(display)
        yield shown
        shown.finish()


@contextmanager
def shown_count(total: int) -> Iterator[Callable[[int], None]]:
    """One bar. It yields the function to call with each further number done."""
    with bars.Progress(console=Console(stderr=True), redirect_stdout=False) as display:
        task = display.add_task("", total=total)
        yield lambda done: display.advance(task, done)
