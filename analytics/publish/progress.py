"""How a long job says what it is doing. By default it says nothing."""


class Progress:
    def step(self, doing: str, parts: int = 1) -> None:
        """A new step begins, and the one before it is done."""

    def advance(self) -> None:
        """One more part of the step is done."""

    def warn(self, message: str) -> None:
        """Something that the user should know, though the job goes on."""


SILENT = Progress()
