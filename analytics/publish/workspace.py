"""A federation's working folder, and its own copies of the notebooks."""

import json
import os
from pathlib import Path
from typing import Any

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.facts.championship import CHAMPIONSHIP
from analytics.facts.spellings import table_name
from analytics.intake.layouts.saved_headers import HOUSE_FILE
from analytics.language import LANGUAGE_FILE, _
from analytics.language.catalogue import catalogue
from analytics.publish.notebooks import COPIES, copied_digests, read_notebook
from analytics.render.blank_workbook import blank_workbook
from analytics.reporting.cells import translated_notebook
from analytics.reporting.rulebook_text import commented_rulebook
from analytics.rulebook.loading import HOUSE_FILES, built_in
from analytics.shipped import OWN_FOLDER, shipped

EXAMPLE = "copa.xlsx"


def workbook_name(lang: str) -> str:
    return f"{table_name(CHAMPIONSHIP.name, lang)}.xlsx"


def make_workspace(
    folder: str | os.PathLike[str], lang: str = "en", *, example: bool = False
) -> list[Path]:
    """Writes whatever the folder lacks, and returns the files that were there and are kept."""
    if Path(folder).is_file():
        raise DominorankError(
            _("{folder}: This is a file. Name a folder, which may be new.", folder=folder)
        )
    say, data = catalogue(lang), shipped("data")
    files = {
        workbook_name(lang): blank_workbook(lang),
        HOUSE_FILES["idf"]: commented_rulebook(built_in(), lang).encode(),
        HOUSE_FILE: say(
            "# Say here, once, what your own column headers mean. Commands run in this folder read"
            " this file.\n# Remove the # from a line and change it:\n\n"
            '# "Score of the home pair" = "points_a"\n# "Referee" = "ignore"\n'
        ).encode(),
        LANGUAGE_FILE: f"{lang}\n".encode(),
    }
    for kind in ("proposals", "rulebooks"):
        files |= {f"{kind}/{one.name}": one.read_bytes() for one in data.glob(f"{kind}/*.toml")}
    if example:
        files |= {one.name: one.read_bytes() for one in data.glob("example/[!.~]*")}
    kept = []
    for name, content in files.items():
        if (file := Path(folder, name)).exists():
            kept.append(file)
        else:
            write_whole(file, content)
    copied = copy_notebooks(own := Path(folder, OWN_FOLDER), lang)
    return kept + [file for file in sorted(own.glob("*.ipynb")) if file.stem not in copied]


def write_whole(file: Path, content: bytes) -> None:
    """A full disk leaves no half of a file, which a second try would take for the user's own."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with scratch_in(file.parent, ".new-") as scratch:
            (scratch / file.name).write_bytes(content)
            move(scratch / file.name, file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error


def copy_notebooks(folder: Path, lang: str = "en") -> list[str]:
    """Adds or renews the shipped notebooks, but never an edited one. Returns their names."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(shipped("notebooks")):
        return []
    digests, copied = copied_digests(folder), []
    for source in sorted(shipped("notebooks").glob("*.ipynb")):
        copy, digest = folder / source.name, read_notebook(source).digest
        wanted = _in_language(json.loads(source.read_bytes()), lang)
        own = _digest(copy)
        if copy.exists() and (not own or own not in (digest, digests.get(source.name))):
            continue
        # A copy that is up to date keeps the outputs that it was saved with.
        if own != digest or _texts(json.loads(copy.read_bytes())) != _texts(wanted):
            write_whole(copy, json.dumps(wanted, indent=1, ensure_ascii=False).encode())
            copied.append(source.stem)
        digests[source.name] = digest
    write_whole(folder / COPIES, json.dumps(digests, indent=1).encode())
    return copied


def _digest(file: Path) -> str | None:
    """None for a file that is missing or damaged."""
    try:
        return read_notebook(file).digest
    except (DominorankError, FileNotFoundError):
        return None


def _texts(notebook: dict[str, Any]) -> list[str]:
    return [text for cell in notebook["cells"] if (text := "".join(cell["source"])).strip()]


def _in_language(notebook: dict[str, Any], lang: str) -> dict[str, Any]:
    """Its prose in `lang`, and its `lang` parameter too. Neither counts as an edit."""
    local = translated_notebook(notebook, lang)
    for cell in local["cells"]:
        english = "".join(cell["source"])
        changed = english.replace('lang = "en"', f'lang = "{lang}"')
        if changed != english and "parameters" in cell["metadata"].get("tags", ()):
            cell["source"] = changed.splitlines(keepends=True)
            cell["metadata"]["translation"] = {"of": english, "is": changed}
    return local
