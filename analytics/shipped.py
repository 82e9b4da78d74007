"""Where files are: those that come with the product, those that a user names, and the store."""

import os
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent

PathLike = str | os.PathLike[str]

DEFAULT_STORE = Path("data", "dominorank.duckdb")
OWN_FOLDER = Path("notebooks")
# The lab's kernel says here which folder holds its notebook.
NOTEBOOK_FOLDER_VARIABLE = "DOMINORANK_NOTEBOOK_FOLDER"


def shipped(folder: Literal["notebooks", "data"]) -> Path:
    """A top-level folder of the project: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_shipped" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def located(path: Path, usual_folder: str) -> Path:
    """A file in the working folder, else beside the notebook, else in its usual folder.

    If it is in none of them, `path` comes back, so that the error names what the user wrote.
    """
    folders = ("", os.environ.get(NOTEBOOK_FOLDER_VARIABLE, OWN_FOLDER), usual_folder)
    # Unlike Path.is_file, os.path.isfile accepts a name that is too long.
    return next(filter(os.path.isfile, (Path(folder, path) for folder in folders)), path)


def store_path(given: PathLike | None = None) -> Path:
    """The file given, else `DOMINORANK_STORE`, else the working folder's."""
    return Path(given or os.environ.get("DOMINORANK_STORE") or DEFAULT_STORE)
