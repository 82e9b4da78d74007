"""The file in which a user says, once, what their own headers mean."""

from pathlib import Path

from analytics.errors import InputError, suggestion
from analytics.facts.schema import TABLES
from analytics.intake.cells.words import fold
from analytics.intake.layouts.forms import LAYOUTS
from analytics.rulebook.overlay import read_overlay

HOUSE_FILE = "dominorank-headers.toml"
IGNORE = "ignore"


def how_to_map(header: str, column: str) -> str:
    return f'add the line "{header}" = "{column}" to {HOUSE_FILE} (or to a file given as --headers)'


def read_saved_headers(path: Path | None) -> dict[str, str]:
    """Each of the user's headers, folded, with the column that it stands for."""
    if path is None and not Path(HOUSE_FILE).is_file():
        return {}
    saved = read_overlay(path or Path(HOUSE_FILE))
    known = {IGNORE, *(column.name for table in (*TABLES, *LAYOUTS) for column in table.columns)}
    problems = [
        saved.problem(
            f"'{header}' is said to mean {column!r}, which is not a column.",
            suggestion(str(column), known),
            header,
        )
        for header, column in saved.sections.items()
        if not isinstance(column, str) or column not in known
    ]
    if problems:
        raise InputError(problems)
    return {fold(header) or header: column for header, column in saved.sections.items()}
