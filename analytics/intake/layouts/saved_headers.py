"""The file in which a user says, once, what their own headers mean."""

from pathlib import Path

from analytics.errors import InputError, suggestion
from analytics.facts.document import TABLES
from analytics.intake.cells.words import fold
from analytics.intake.layouts.forms import LAYOUTS
from analytics.language import _
from analytics.rulebook.overlay import read_overlay

HOUSE_FILE = "dominorank-headers.toml"
IGNORE = "ignore"


def how_to_map(header: str, column: str) -> str:
    return _(
        "Or add the line {line} to {file}, or to a file given as --headers.",
        line=f'"{header}" = "{column}"',
        file=HOUSE_FILE,
    )


def read_saved_headers(path: Path | None) -> dict[str, str]:
    """Each of the user's headers, folded, with the column that it stands for."""
    if path is None and not Path(HOUSE_FILE).is_file():
        return {}
    saved = read_overlay(path or Path(HOUSE_FILE))
    known = {IGNORE, *(column.name for table in (*TABLES, *LAYOUTS) for column in table.columns)}
    fault = _("'{header}' is said to mean {column}, which is not a column.")
    problems = [
        saved.problem(
            fault.format(header=header, column=repr(column)), suggestion(str(column), known), header
        )
        for header, column in saved.sections.items()
        if not isinstance(column, str) or column not in known
    ]
    if problems:
        raise InputError(problems)
    return {fold(header) or header: column for header, column in saved.sections.items()}


def save_header(header: str, meaning: str | None, path: Path = Path(HOUSE_FILE)) -> None:
    """Remembers what `header` means, or with None forgets it. The file's comments are kept."""
    import tomlkit

    if path.exists():
        read_saved_headers(path)
    saved = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    for other in [other for other in saved if (fold(other) or other) == (fold(header) or header)]:
        del saved[other]
    if meaning:
        saved[header] = meaning
    path.write_text(tomlkit.dumps(saved), encoding="utf-8")
