"""A change to the store on its way from the first check to its confirmation."""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from analytics.desk import files
from analytics.errors import DominorankError, InputError, Problem
from analytics.importing.change import Change
from analytics.importing.importer import import_files
from analytics.importing.matching import NEW, Question, UnsettledNamesError
from analytics.intake.context import SheetProblem
from analytics.intake.excerpt import rows_concerned
from analytics.intake.layouts.saved_headers import save_header
from analytics.intake.options import ReadOptions
from analytics.language import _
from analytics.reporting.findings import as_problems
from analytics.store.store import StoreChangedError

# The `ReadOptions` that a cure may ask for, by the flag that it names.
_OPTIONS = {
    "--dates": "dates",
    "--decimal": "decimal",
    "--encoding": "encoding",
    "--pair-penalties": "pair_penalties",
    "--time-zone": "time_zone",
}
_SINGLE_TABLES = (".csv", ".tsv", ".txt")


class Review:
    """`plan` works the change out, given this review's `path` and `answers`. It stores nothing."""

    def __init__(self, plan: Callable[["Review"], Change], *, gathers: bool = False) -> None:
        """If it `gathers`, a dropped CSV file joins those that came before it."""
        self._plan, self._gathers = plan, gathers
        self.folder: Path | None = None
        self.options: dict[str, Any] = {}
        self.same: dict[str, str] = {}
        self.columns: dict[str, str | None] = {}  # each header in doubt, and what it means
        self.meanings: dict[str, Sequence[str]] = {}  # and what it could mean
        self.form = {"reason": ""}
        self.change: Change | None = None
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.questions: list[Question] = []
        self._excerpts: dict[Problem, pl.DataFrame] = {}

    @property
    def files(self) -> list[Path]:
        return sorted(self.folder.iterdir()) if self.folder else []

    @property
    def path(self) -> Path:
        """Several files are read as one folder."""
        return self.files[0] if len(self.files) == 1 else self.folder or Path()

    @property
    def answers(self) -> dict[str, Any]:
        """Arguments for the library's functions that read files."""
        return {"options": ReadOptions(**self.options), "same": self.same, "check_only": True}

    def receive(self, dropped: Mapping[str, bytes]) -> None:
        files.refuse_too_much(len(dropped), sum(map(len, dropped.values())))
        named = {files.safe_name(name): content for name, content in dropped.items()}
        if len({name.casefold() for name in named}) < len(dropped):
            raise DominorankError(_("Two of these files have the same name. Rename one."))
        everything = [*self.files, *map(Path, named)]
        if not (self._gathers and all(f.suffix.lower() in _SINGLE_TABLES for f in everything)):
            self.discard()
        self.folder = self.folder or files.new_folder(files.RECEIVED)
        for name, content in named.items():
            (self.folder / name).write_bytes(content)
        self.forget_answers()  # An answer may not hold for a file that has changed.

    def remove(self, file: Path) -> None:
        file.unlink()
        self.forget_answers()

    def discard(self) -> None:
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder = self.change = None

    def check(self) -> None:
        self.change, self.problems, self.warnings, self.questions = None, [], [], []
        self._excerpts = {}
        try:
            change = self._plan(self)
            found = as_problems(change.disagreements())
            self.change, self.warnings = change, [*change.warnings, *found]
            self.questions = list(change.questions)
        except InputError as error:
            self.problems = error.problems
            self.questions = error.questions if isinstance(error, UnsettledNamesError) else []
        except DominorankError as error:
            self.problems = [Problem(str(error), "")]
        self.problems, self.warnings = map(self._not_asked, (self.problems, self.warnings))
        for one in (*self.problems, *self.warnings):
            self.options |= {name: self.options.get(name) for name in options_for(one)}
            if isinstance(one, SheetProblem):
                self.meanings |= dict.fromkeys(one.headers, one.meanings)

    def _not_asked(self, problems: Sequence[Problem]) -> list[Problem]:
        """Without the problems that are already shown as questions."""
        return [p for p in problems if not any(q.choices in p.fault for q in self.questions)]

    def rows_of(self, problem: Problem) -> pl.DataFrame:
        if problem not in self._excerpts:
            self._excerpts[problem] = rows_concerned(problem, ReadOptions(**self.options))
        return self._excerpts[problem]

    def remember(self, header: str) -> None:
        """What the user chose in `columns` holds for every later file too."""
        save_header(header, self.columns[header])
        self.check()

    @property
    def presumed(self) -> list[str]:
        """Names that are taken for known athletes, though the user may say otherwise."""
        cures = (re.search(r'--same "(.+)=\w+"', one.cure) for one in self.warnings)
        return [cure[1] for cure in cures if cure]

    def count_as_new(self, name: str) -> None:
        self.same[name] = NEW
        self.check()

    def answer(self, question: Question, athlete: str) -> None:
        self.same[question.name] = athlete
        self.questions.remove(question)
        if self.change or not self.questions:
            self.check()

    def forget_answers(self) -> None:
        self.same = {}
        self.check()

    def confirm(self) -> int | None:
        """Stores what was shown, once. Returns its revision, or None if nothing is new."""
        if self.change is None:
            raise DominorankError(_("Nothing can be stored until the problems are mended."))
        if self.change.revision is None:
            reason = self.form["reason"].strip()
            if self.change.needs_reason and not reason:
                raise DominorankError(_("This is a correction. Write its reason, then confirm."))
            try:
                self.change = self.change.commit(reason)
            except StoreChangedError as error:
                self.check()
                raise DominorankError(
                    _(
                        "Nothing was stored, because something else was stored after you saw this."
                        " Here is what it would change now. Look again before you confirm."
                    )
                ) from error
        return self.change.revision


def options_for(problem: Problem) -> list[str]:
    return [name for flag, name in _OPTIONS.items() if flag in problem.cure]


def import_review() -> Review:
    """For a championship's files, or for a score sheet that names its championship."""
    return Review(lambda review: import_files(review.path, **review.answers), gathers=True)
