"""From a path to its sheets. A file's content decides how it is read, not its name's ending."""

import errno
import hashlib
import os
import re
import stat
from pathlib import Path

from analytics.facts.document import Source
from analytics.intake.context import Intake, UnreadableError
from analytics.intake.formats import limits
from analytics.intake.formats.delimited import delimited_grid
from analytics.intake.formats.sheet import Grid, Sheet
from analytics.language import N_, _

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".htm", ".html")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Unicode, then Latin and Cyrillic as Windows, MS-DOS and the Macintosh save them.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("ascii", "cp1252", "cp1251", "cp850", "cp866", "mac-roman"),
)


def shown(path: Path) -> str:
    """A path as text, even if its name is in no valid encoding."""
    return str(path).encode("utf-8", "backslashreplace").decode("utf-8")


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on an overlong name)


def listing(folder: Path, intake: Intake) -> list[Path]:
    """What a folder holds, except hidden files and the lock files of open spreadsheets."""
    try:
        return sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$", "__MACOSX")))
    except OSError as error:
        fault = _("This folder cannot be read: {reason}.", reason=error.strerror)
        intake.refuse(fault, _("Check that you may open it."), shown(folder))
        return []


def is_table_file(path: Path) -> bool:
    return path.suffix.lower() in (*TEXT_ENDINGS, *WORKBOOK_ENDINGS) and not is_folder(path)


def open_sheets(path: Path, intake: Intake) -> list[Sheet]:
    """The sheets of one file. If it cannot be read there are none, and a problem says why."""
    try:
        raw = _content(path)
        grids = _grids(raw, intake.options.encoding)
    except UnreadableError as error:
        intake.refuse_whole(error.fault, error.cure, shown(path), error.lines)
        return []
    source = Source(shown(path), hashlib.sha256(raw).hexdigest())
    return [Sheet.of(grid, source, shown(Path(path.stem))) for grid in grids]


def _grids(raw: bytes, encoding: str | None) -> list[Grid]:
    """The readers of workbooks and web pages are slow to load, and a CSV file needs neither."""
    if raw.startswith((_ZIP, _OLE)):
        from analytics.intake.formats.workbooks import workbook_grids

        return workbook_grids(raw)
    if raw.startswith(b"%PDF"):
        raise UnreadableError(_("A PDF cannot be read."), _("Copy its table into a spreadsheet."))
    text = decoded(raw, encoding)
    if text[:1000].lstrip().startswith("<") and re.search(r"(?i)<table[\s>]", text):
        from analytics.intake.formats.markup import markup_grids

        return markup_grids(text)
    return [delimited_grid(text)]


def decoded(raw: bytes, named: str | None) -> str:
    """The text, with every line ending in a line feed."""
    import chardet

    found = chardet.detect(raw, include_encodings=ENCODINGS, max_bytes=len(raw) or 1)["encoding"]
    # The named encoding is for the files that need it: a folder may hold Unicode ones too.
    encoding = found if found and (not named or "utf" in found.lower()) else named or "latin-1"
    cure = _("Save it as 'CSV UTF-8'. Or name its encoding, as in --encoding windows-1251.")
    try:
        text = raw.decode(encoding).removeprefix("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        fault = _("This line is not {encoding} text.", encoding=encoding)
        raise UnreadableError(fault, cure, line) from error
    except (LookupError, ValueError) as error:
        fault = _("'{encoding}' is not a known encoding.", encoding=encoding)
        raise UnreadableError(fault, cure) from error
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (at := text.find("\0")) >= 0:
        raise UnreadableError(
            _("This holds bytes that are not text: it is damaged, or is not a table."),
            _("Save it again from the spreadsheet, as CSV or .xlsx."),
            text.count("\n", 0, at) + 1,
        )
    return text


def _content(path: Path) -> bytes:
    too_large = N_("This has more than {most} bytes.")
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError(_("This is a folder."), _("Name one file in it."))
        limits.check(status.st_size, limits.FILE_BYTES, too_large)
        with path.open("rb") as file:
            # A pipe does not know its size beforehand.
            raw = file.read() if stat.S_ISREG(status.st_mode) else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        if error.errno == errno.ENOENT:
            raise UnreadableError(
                _("There is no such file or folder."), _("Check its name.")
            ) from error
        raise UnreadableError(
            _("This cannot be read: {reason}.", reason=error.strerror),
            _("Check its name, and that no other program has it open."),
        ) from error
    limits.check(len(raw), limits.FILE_BYTES, too_large)
    return raw
