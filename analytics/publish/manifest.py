"""A release's record of itself, and a release as it lies on disk."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import BaseModel, ConfigDict

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish.building import MANIFEST
from analytics.publish.contents import Figures
from analytics.reporting.publication import Competition, Status

FIGURES = "figures.json"
RANKING = "ranking/"  # and a date make a subject. No championship's id has a slash.
# File managers drop these into any folder that is merely looked at or copied, and spreadsheets a
# lock beside an open workbook.
_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|~\$.*\.(xlsx|csv)|\.~lock\..*#")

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
    withheld_at: int = 0  # the revision whose withheld athletes it leaves nameless; 0 for none
    software_version: str
    rulebook: dict[str, Any]
    notebooks: dict[str, str]
    figures_sha256: str
    identity: str  # the same for two releases only if the second would add nothing
    files: dict[str, str] = {}

    def corrects(self, other: "Manifest") -> bool:
        return self.subject == other.subject and (self.replaces or 0) >= other.number


def sealed(record: BaseModel) -> bytes:
    """With a hash of its own content, so that an edit to it shows too."""
    content = record.model_dump(mode="json")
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


def is_litter(file: Path) -> bool:
    return bool(_LITTER.fullmatch(file.name))


def file_hashes(folder: Path, entries: Iterable[str] = (".",)) -> dict[str, str]:
    """Of the files that are, or lie in, `entries` of the folder."""
    tops = [folder / entry for entry in entries]
    files = (one for top in tops for one in (top, *top.rglob("*")) if one.is_file())
    named = {f.relative_to(folder).as_posix(): f for f in files if not is_litter(f)}
    names = sorted(named.keys() - {MANIFEST})
    return {name: hashlib.sha256(named[name].read_bytes()).hexdigest() for name in names}


def damage(folder: Path, recorded: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    """A sentence for each file that is not as it was published."""

    def fault(name: str) -> str:
        if name not in found:
            return _("{file} is missing.", file=folder / name)
        if name not in recorded:
            return _("{file} has been added.", file=folder / name)
        return _("{file} has been changed.", file=folder / name)

    return [fault(n) for n in sorted({*recorded, *found}) if recorded.get(n) != found.get(n)]


@dataclass(frozen=True)
class Release:
    folder: Path
    manifest: Manifest
    is_sealed: bool = True
    unwritten_figures: PlainFigures | None = None  # those of a release that is still being made

    @cached_property
    def figures(self) -> PlainFigures:
        if self.unwritten_figures is not None:
            return self.unwritten_figures
        file = self.folder / FIGURES
        content = file.read_bytes() if file.is_file() else b""
        if hashlib.sha256(content).hexdigest() != self.manifest.files.get(FIGURES):
            raise DominorankError(
                _(
                    "{file}: This is missing or has been changed, so nothing can be compared with"
                    " it. Restore that release from a copy, or publish to another folder.",
                    file=file,
                )
            )
        loaded: PlainFigures = json.loads(content)
        return loaded

    @property
    def list_date(self) -> date:
        """The date of its ranking lists."""
        dated = ranking_date(self.manifest.subject)
        return dated or date.fromisoformat(self.figures["championship"]["end"][0])

    def damage(self) -> list[str]:
        faults = damage(self.folder, self.manifest.files, file_hashes(self.folder))
        changed = _("{file} has been changed.", file=self.folder / MANIFEST)
        return faults if self.is_sealed else [*faults, changed]


def ranking_date(subject: str) -> date | None:
    """None unless it is the subject of a release of the ranking alone."""
    return date.fromisoformat(subject[len(RANKING) :]) if subject.startswith(RANKING) else None


def read_release(folder: Path) -> Release:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        manifest = Manifest.model_validate(content)
    except (OSError, ValueError) as error:
        raise DominorankError(
            _(
                "{file}: This is missing or is no manifest. Restore it from a copy.",
                file=folder / MANIFEST,
            )
        ) from error
    seal = content.pop("seal", None)
    return Release(folder, manifest, seal == digest(content))
