"""A federation's working folder."""

import os
from pathlib import Path

from analytics.errors import DominorankError
from analytics.facts.championship import CHAMPIONSHIP
from analytics.intake.layouts.saved_headers import HOUSE_FILE
from analytics.language.catalogue import catalogue
from analytics.publish.lab import copy_notebooks
from analytics.publish.notebooks import OWN_FOLDER
from analytics.render.blank_workbook import blank_workbook, local_name
from analytics.reporting.rulebook_text import commented_rulebook
from analytics.rulebook.loading import HOUSE_FILES, built_in
from analytics.shipped import shipped

EXAMPLE = "copa.xlsx"


def workbook_name(lang: str) -> str:
    return f"{local_name(CHAMPIONSHIP.name, CHAMPIONSHIP.spellings, lang)}.xlsx"


def make_workspace(
    folder: str | os.PathLike[str], lang: str = "en", *, example: bool = False
) -> list[Path]:
    """Writes whatever the folder lacks, and returns the files that were there and are kept."""
    if Path(folder).is_file():
        raise DominorankError(f"{folder}: This is a file. Name a folder, which may be new.")
    files = {
        workbook_name(lang): blank_workbook(lang),
        HOUSE_FILES["idf"]: commented_rulebook(built_in(), lang).encode(),
        HOUSE_FILE: catalogue(lang)("blank.headers").encode(),
    }
    if example:
        files[EXAMPLE] = (shipped("data") / "example" / EXAMPLE).read_bytes()
    kept = []
    for name, content in files.items():
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.exists():
            kept.append(file)
        else:
            file.write_bytes(content)
    # Copied as `lab` does, so that those left unedited give way to a later version's.
    copied = copy_notebooks(own := Path(folder, OWN_FOLDER))
    return kept + [file for file in sorted(own.glob("*.ipynb")) if file.stem not in copied]
