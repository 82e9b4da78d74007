"""A release's record of itself, and a release as it lies on disk."""

import hashlib
import json
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import BaseModel, ConfigDict

from analytics.errors import DominorankError
from analytics.publish.building import MANIFEST
from analytics.publish.contents import Figures
from analytics.reporting.publication import Competition, Status

FIGURES = "figures.json"
# File managers drop these into any folder that is merely looked at, and spreadsheets a lock
# beside an open workbook.
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", "~$*.xlsx", "~$*.csv", ".~lock.*#")

# Each table of figures as its columns of plain values.
PlainFigures = dict[str, dict[str, list[Any]]]


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: int = 2
    number: int
    date: date
    series: Competition
    subject: str
    title: str
    lang: str
    status: Status
    holds: tuple[str, ...]
    override_reason: str | None
    replaces: int | None  # the last release of this subject with other figures
    invented: bool
    store_revision: int
    software_version: str
    rulebook: dict[str, Any]
    notebooks: dict[str, str]
    figures_sha256: str
    identity: str  # the same for two releases only if the second would add nothing
    files: dict[str, str] = {}

    def sealed(self) -> bytes:
        """With a hash of its own content, so that an edit to it shows too."""
        content = self.model_dump(mode="json")
        text = json.dumps(content | {"seal": digest(content)}, ensure_ascii=False, indent=1)
        return f"{text}\n".encode()


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()


def plain(figures: Figures) -> PlainFigures:
    # The last digits of a float can differ from one processor to another.
    rounded = (frame.with_columns(pl.col(pl.Float64).round(6)) for frame in figures.values())
    columns = dict(zip(figures, (f.to_dict(as_series=False) for f in rounded), strict=True))
    loaded: PlainFigures = json.loads(json.dumps(columns, default=str))
    return loaded


def file_hashes(folder: Path) -> dict[str, str]:
    files = (f for f in folder.rglob("*") if f.is_file() and not any(map(f.match, _LITTER)))
    named = {file.relative_to(folder).as_posix(): file for file in files}
    names = sorted(named.keys() - {MANIFEST})
    return {name: hashlib.sha256(named[name].read_bytes()).hexdigest() for name in names}


@dataclass(frozen=True)
class Release:
    folder: Path
    manifest: Manifest
    is_sealed: bool

    @cached_property
    def figures(self) -> PlainFigures:
        file = self.folder / FIGURES
        content = file.read_bytes() if file.is_file() else b""
        if hashlib.sha256(content).hexdigest() != self.manifest.files.get(FIGURES):
            raise DominorankError(
                f"{file}: This is missing or has been changed, so nothing can be compared with it."
                " Restore that release from a copy, or publish to another folder."
            )
        loaded: PlainFigures = json.loads(content)
        return loaded

    def damage(self) -> list[str]:
        """A sentence for each file that is not as it was published."""
        recorded, found = self.manifest.files, file_hashes(self.folder)
        faults = {
            name: "is missing" if name not in found else "has been changed"
            for name, sha256 in recorded.items()
            if found.get(name) != sha256
        }
        faults |= dict.fromkeys(found.keys() - recorded.keys(), "has been added")
        faults |= {} if self.is_sealed else {MANIFEST: "has been changed"}
        return [f"{self.folder / name} {fault}." for name, fault in sorted(faults.items())]


def read_release(folder: Path) -> Release:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        manifest = Manifest.model_validate(content)
    except (OSError, ValueError) as error:
        raise DominorankError(
            f"{folder / MANIFEST}: This is missing or is no manifest. Restore it from a copy."
        ) from error
    seal = content.pop("seal", None)
    return Release(folder, manifest, seal == digest(content))
