"""From a path to its sheets. A file's content decides how it is read, not its name's ending."""

import errno
import hashlib
import os
import stat
from pathlib import Path

from analytics.facts.document import Source
from analytics.intake import limits
from analytics.intake.context import Intake
from analytics.intake.formats.decoding import decoded
from analytics.intake.formats.delimited import delimited_grid
from analytics.intake.formats.markup import is_markup, markup_grids
from analytics.intake.formats.sheet import Grid, Sheet, UnreadableError, too_large
from analytics.intake.formats.workbooks import hides_failed_formulas, is_workbook, workbook_grids

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".htm", ".html")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def shown(path: Path) -> str:
    """A path as text, even if its name is in no valid encoding."""
    return str(path).encode("utf-8", "backslashreplace").decode("utf-8")


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on an overlong name)


def listing(folder: Path, intake: Intake) -> list[Path]:
    """What a folder holds, less hidden files and the lock files of open spreadsheets."""
    try:
        return sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$", "__MACOSX")))
    except OSError as error:
        fault = f"This folder cannot be read: {error.strerror}."
        intake.refuse(fault, "Check that you may open it.", shown(folder))
        return []


def is_table_file(path: Path) -> bool:
    return path.suffix.lower() in (*TEXT_ENDINGS, *WORKBOOK_ENDINGS) and not is_folder(path)


def open_sheets(path: Path, intake: Intake) -> list[Sheet]:
    """The sheets of one file. If it cannot be read there are none, and a problem says why."""
    try:
        raw = _content(path)
        grids = _grids(raw, intake.options.encoding)
    except UnreadableError as error:
        intake.refuse(error.fault, error.cure, shown(path), error.lines)
        return []
    if is_workbook(raw) and hides_failed_formulas(raw):
        fault = "Some formulas here show an error such as #N/A, and are read as empty cells."
        intake.warn(fault, "Mend them, or save it as .xlsx to be told which matter.", shown(path))
    source = Source(shown(path), hashlib.sha256(raw).hexdigest())
    return [Sheet.of(grid, source, shown(Path(path.stem))) for grid in grids]


def _grids(raw: bytes, encoding: str | None) -> list[Grid]:
    if is_workbook(raw):
        return workbook_grids(raw) or [Grid.of_rows([], [])]
    if raw.startswith(b"%PDF"):
        raise UnreadableError("A PDF cannot be read.", "Copy its table into a spreadsheet.")
    text = decoded(raw, encoding)
    return markup_grids(text) if is_markup(text) else [delimited_grid(text)]


def _content(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError("This is a folder.", "Name one file in it.")
        if status.st_size > limits.FILE_BYTES:
            raise too_large("bytes", limits.FILE_BYTES)
        with path.open("rb") as file:
            # A pipe does not know its size beforehand.
            raw = file.read() if stat.S_ISREG(status.st_mode) else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        if error.errno == errno.ENOENT:
            raise UnreadableError("There is no such file or folder.", "Check its name.") from error
        raise UnreadableError(
            f"This cannot be read: {error.strerror}.",
            "Check its name, and that no other program has it open.",
        ) from error
    if len(raw) > limits.FILE_BYTES:
        raise too_large("bytes", limits.FILE_BYTES)
    return raw
