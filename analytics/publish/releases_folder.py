"""The folder that holds numbered releases, and the page that leads to them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from analytics.atomic_files import move
from analytics.errors import DominorankError
from analytics.language.catalogue import catalogue
from analytics.publish.building import drafting
from analytics.publish.manifest import Manifest, Release, read_release
from analytics.publish.progress import SILENT, Progress
from analytics.render.html.pages import GENERATOR, Pages
from analytics.reporting.brand import Brand
from analytics.reporting.exhibits import Exhibit, Heading, Item, Link, Links, Paragraph, Title
from analytics.reporting.publication import Masthead, Report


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

    def releases(self, progress: Progress = SILENT) -> list[Release]:
        """Oldest first. One that cannot be read keeps its number, and blocks no other."""
        found = []
        for number in self.numbers():
            try:
                found.append(read_release(self.place_of(number)))
            except DominorankError as error:
                progress.warn(str(error))
        return found

    def check(self) -> None:
        """Refuses a folder in which publishing would overwrite someone's own page."""
        cure = "Name another folder with --out."
        if self.folder.exists() and not self.folder.is_dir():
            raise DominorankError(f"{self.folder}: This is a file, not a folder. {cure}")
        if self.index.exists() and not (self.numbers() and GENERATOR in self._index_text()):
            raise DominorankError(
                f"{self.index}: This page does not lead to releases, and is left alone. {cure}"
            )

    def _index_text(self) -> str:
        return self.index.read_text(encoding="utf-8", errors="replace")

    def write_index(self, brand: Brand) -> None:
        manifests = [release.manifest for release in reversed(self.releases())]
        newest, say = manifests[0], catalogue(manifests[0].lang)
        current = {(one.subject, one.lang): one for one in reversed(manifests)}.values()
        standing = [one for one in manifests if one in current and not _is_stale(one, manifests)]
        exhibits: list[Exhibit] = [
            Title(newest.title, _described(newest), kicker=say("shelf.newest")),
            Heading(say("shelf.current")),
            _cards(standing),
        ]
        if earlier := [one for one in manifests if one not in standing]:
            exhibits += [Heading(say("shelf.earlier")), Paragraph(say("shelf.earlier_text"))]
            exhibits.append(_cards(earlier))
        masthead = Masthead(
            title=say("shelf.title"),
            lang=newest.lang,
            brand=brand,
            day=newest.date,
            invented=newest.invented,
        )
        buttons = {address(newest): say("shelf.open")}
        self.write_page(masthead, exhibits, [address(one) for one in manifests], buttons)

    def write_page(
        self,
        masthead: Masthead,
        exhibits: Sequence[Exhibit],
        targets: Sequence[str],
        buttons: dict[str, str],
    ) -> None:
        site = Pages(masthead, [Report("index", exhibits)], files=targets, downloads=buttons)
        [(name, page)] = site.written()
        with drafting(self.folder) as scratch:
            (scratch / name).write_bytes(page)
            move(scratch / name, self.index)


def shelf_of(release: Path) -> ReleasesFolder | None:
    """The shelf that a release lies on, unless it was copied off it."""
    holder = Path(os.path.abspath(release)).parent  # noqa: PTH100 (it keeps links, and folds "..")
    return ReleasesFolder(holder.parent) if holder.name == "releases" else None


def address(manifest: Manifest) -> str:
    return f"releases/{manifest.number}/index.html"


def _is_stale(manifest: Manifest, newest_first: Sequence[Manifest]) -> bool:
    """Whether its figures were corrected in a release of another language."""
    latest = next(one for one in newest_first if one.subject == manifest.subject)
    return latest.figures_sha256 != manifest.figures_sha256


def _described(manifest: Manifest) -> str:
    say = catalogue(manifest.lang)
    release = say("site.release", number=str(manifest.number))
    status = say(f"release.status.{manifest.status}")
    return " · ".join((release, status, say.date(manifest.date), say("language.name")))


def _cards(manifests: Iterable[Manifest]) -> Links:
    return Links(
        [Item(one.title, Link("file", address(one)), _described(one)) for one in manifests]
    )
