"""How a long job says what it is doing."""

from collections.abc import Callable

# It is given the step in words, how many of its parts are done, and how many it has.
OnProgress = Callable[[str, int, int], None]


class Progress:
    def __init__(self, tell: OnProgress | None = None) -> None:
        self.warnings: list[str] = []
        self._tell = tell or (lambda *_: None)
        self._doing, self._done, self._parts = "", 0, 1

    def step(self, doing: str, parts: int = 1) -> None:
        """A new step begins, and the one before it is done."""
        self._doing, self._done, self._parts = doing, 0, parts
        self._tell(doing, 0, parts)

    def advance(self) -> None:
        """One more part of the step is done."""
        self._done += 1
        self._tell(self._doing, self._done, self._parts)

    def warn(self, message: str) -> None:
        """Something that the user should know, though the job goes on."""
        if message not in self.warnings:
            self.warnings.append(message)
