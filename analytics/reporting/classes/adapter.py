"""Answers `report.medals()` by running a shipped notebook as far as the cell with that id."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Literal

from analytics.errors import UnknownNameError
from analytics.reporting.cells import LAB_ONLY, SUBJECT, compiled, plain_blocks, translated
from analytics.reporting.exhibits import Group, Heading, Link, Paragraph
from analytics.reporting.outline import is_blank
from analytics.shipped import shipped

# The cell that opens the store. A report is given its archive, so it skips that cell.
_OPENING = "archive"
_compiled = cache(compiled)


@dataclass(frozen=True)
class _Cell:
    id: str
    is_code: bool
    source: str
    tags: Sequence[str]


def cells_of(notebook: Path) -> list[_Cell]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [
        _Cell(
            c["id"], c["cell_type"] == "code", "".join(c["source"]), c["metadata"].get("tags", ())
        )
        for c in cells
        if c["id"] != _OPENING
    ]


@cache
def shipped_cells(notebook: str) -> list[_Cell]:
    cells = cells_of(shipped("notebooks") / f"{notebook}.ipynb")
    return [cell for cell in cells if LAB_ONLY not in cell.tags]


class Cells:
    """Cells that run in order, each once, and no further than an answer needs."""

    def __init__(self, cells: Sequence[_Cell], variables: Mapping[str, Any]) -> None:
        self._cells = {cell.id: cell for cell in cells}
        self._waiting = [cell for cell in cells if cell.is_code]
        self._given, self._variables = variables, dict(variables)
        self._shown: dict[str, Any] = {}

    def _run_next(self) -> None:
        cell = self._waiting[0]
        self._shown[cell.id] = _evaluated(cell, self._variables)
        if "parameters" in cell.tags:
            self._variables |= self._given
        del self._waiting[0]

    def shown(self, id: str, **changed: object) -> Any:
        """What a cell shows; with `changed` variables, what it would show then."""
        cell = self._cells[id]
        if not cell.is_code:
            return Paragraph(" ".join(text for tag, text in self.prose(id) if tag == "p"))
        while id not in self._shown:
            self._run_next()
        shown = _evaluated(cell, self._variables | changed) if changed else self._shown[id]
        return None if is_blank(shown) and not isinstance(shown, Group) else shown

    def prose(self, id: str) -> list[tuple[str, str]]:
        return plain_blocks(translated(self._cells[id].source, self._given["lang"]))

    def variable(self, name: str) -> Any:
        """Its value after the first cell that sets it."""
        while name not in self._variables:
            self._run_next()
        return self._variables[name]

    def page(self, **subject: object) -> "Cells":
        """The cells below the one tagged `subject`, with variables of their own."""
        while SUBJECT not in self._waiting[0].tags:
            self._run_next()
        cells = list(self._cells.values())
        below = cells[cells.index(self._waiting[0]) + 1 :]
        page = Cells(below, self._variables | subject)
        page._run_next()  # refuses an unknown subject at once
        return page


def _evaluated(cell: _Cell, variables: dict[str, Any]) -> Any:
    statements, shown = _compiled(cell.source, f"<cell {cell.id}>")
    exec(statements, variables)
    return eval(shown, variables)


class NotebookPage:
    """Its methods give what cells show: an exhibit, or None where there is nothing to show."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells


class NotebookReport(NotebookPage):
    def __init__(self, notebook: str, /, **variables: object) -> None:
        super().__init__(Cells(shipped_cells(notebook), variables))
        self._cells.shown("setup")  # refuses a wrong argument at once


def cell(*ids: str) -> Callable[[NotebookPage], Any]:
    """A method that gives what one cell shows, or several cells as a `Group`."""

    def method(self: NotebookPage) -> Any:
        shown = [self._cells.shown(id) for id in ids]
        parts = (one.exhibits if isinstance(one, Group) else [one] for one in shown if one)
        return shown[0] if len(ids) == 1 else Group([one for part in parts for one in part])

    method.__doc__ = f"What the notebook shows in its cell `{'`, `'.join(ids)}`."
    return method


class Headed(NotebookPage):
    """`_HEADINGS` gives, for each heading's name, the id of the Markdown cell that it opens."""

    _HEADINGS: ClassVar[Mapping[str, str]]

    def heading(
        self,
        name: str,
        *,
        level: Literal[2, 3] = 2,
        link: Link | None = None,
        bulletin: bool = True,
    ) -> Heading:
        """One of this page's own headings, in its language."""
        if name not in self._HEADINGS:
            raise UnknownNameError("heading", name, self._HEADINGS)
        (_tag, text), *_rest = self._cells.prose(self._HEADINGS[name])
        return Heading(text, level, link=link, bulletin=bulletin)


def headings(*names: str, prefix: str = "") -> dict[str, str]:
    """The usual ids: the heading `by_athlete` opens the cell `about-by-athlete`."""
    return {name: f"{prefix}about-{name.replace('_', '-')}" for name in names}


def subjects(self: NotebookPage) -> list[str]:
    """The ids that `page` takes."""
    return list(self._cells.variable("subjects"))
