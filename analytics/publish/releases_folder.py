"""The folder that holds numbered releases, and its record of the site around them."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish.manifest import (
    Release,
    damage,
    digest,
    file_hashes,
    is_litter,
    read_release,
    sealed,
)
from analytics.publish.progress import Progress
from analytics.render.html.pages import GENERATOR

SITE_RECORD = "site.json"


class SiteRecord(BaseModel):
    """What `publish` last wrote around the releases."""

    identity: str = ""  # the same for two sites only if they have the same pages
    releases: list[int] = []
    last_number: int = 0  # which is never given out again, even if its folder is deleted
    files: dict[str, str] = {}

    @property
    def entries(self) -> list[str]:
        """The files and folders at the top that belong to the site."""
        return sorted({name.partition("/")[0] for name in self.files})


@dataclass(frozen=True)
class ReleasesFolder:
    folder: Path

    @property
    def index(self) -> Path:
        return self.folder / "index.html"

    def place_of(self, number: int) -> Path:
        return self.folder / "releases" / str(number)

    def numbers(self) -> list[int]:
        names = (entry.name for entry in self.folder.glob("releases/*"))
        return sorted({int(name) for name in names if name.isascii() and name.isdigit()})

    def releases(self, progress: Progress | None = None) -> list[Release]:
        """Oldest first. One that cannot be read keeps its number, and blocks no other."""
        found = []
        for number in self.numbers():
            try:
                found.append(read_release(self.place_of(number)))
            except DominorankError as error:
                (progress or Progress()).warn(str(error))
        return found

    def site_record(self) -> SiteRecord | None:
        """None if it is missing or has been changed."""
        try:
            written = (self.folder / SITE_RECORD).read_bytes()
            content = json.loads(written)
            is_sealed = content.pop("seal") == digest(content)
            record = SiteRecord.model_validate(content)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
        # Its entries are replaced and removed, so none may lead out of the folder.
        is_inside = all(Path(name).name == name and name.strip(".") for name in record.entries)
        return record if is_sealed and is_inside and "releases" not in record.entries else None

    def site_damage(self, record: SiteRecord) -> list[str]:
        return damage(self.folder, record.files, file_hashes(self.folder, record.entries))

    def missing(self, record: SiteRecord) -> list[Path]:
        """The folders of the releases that the site shows, but that are gone."""
        return [self.place_of(number) for number in record.releases if number not in self.numbers()]

    def strays(self) -> list[str]:
        """A sentence for whatever lies among the releases but is none, or is in another's place."""
        own = {self.place_of(number) for number in self.numbers()} - {
            one.folder
            for one in self.releases()
            if one.folder != self.place_of(one.manifest.number)
        }
        others = sorted(set(self.folder.glob("releases/*")) - own)
        return [_("{file} has been added.", file=one) for one in others if not is_litter(one)]

    def check(self, entries: Iterable[str] = ("index.html",)) -> None:
        """Refuses a folder in which writing `entries` would replace someone's own files."""
        cure = _("Name another folder with --out.")
        if self.folder.exists() and not self.folder.is_dir():
            fault = _("{folder}: This is a file, not a folder.", folder=self.folder)
            raise DominorankError(f"{fault} {cure}")
        ours = (self.site_record() or SiteRecord()).entries
        for path in (self.folder / name for name in entries if name not in ours):
            if path.exists() and not (self.numbers() and _is_generated(path)):
                fault = _("{path}: `publish` did not write this, and would replace it.", path=path)
                raise DominorankError(f"{fault} {cure}")


def _is_generated(path: Path) -> bool:
    pages = path.glob("*.html") if path.is_dir() else [path]
    return any(GENERATOR.encode() in page.read_bytes() for page in pages)


def write_site_record(
    draft: Path, identity: str, releases: list[int], last_number: int
) -> SiteRecord:
    files, last_number = file_hashes(draft), max(last_number, *releases)
    record = SiteRecord(identity=identity, releases=releases, last_number=last_number, files=files)
    (draft / SITE_RECORD).write_bytes(sealed(record))
    return record


def folder_of(release: Path) -> ReleasesFolder | None:
    """The folder that a release lies in, unless it was copied out of it."""
    holder = Path(os.path.abspath(release)).parent  # noqa: PTH100 (it keeps links, and folds "..")
    return ReleasesFolder(holder.parent) if holder.name == "releases" else None
