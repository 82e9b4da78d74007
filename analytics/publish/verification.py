"""Checking a release: its files against its manifest, and its figures against the store."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish.building import MANIFEST
from analytics.publish.contents import Figures
from analytics.publish.figures import corrected_rules, differences, has_figures, rulebook_of
from analytics.publish.manifest import FIGURES, Manifest, Release, plain, read_release
from analytics.publish.releases_folder import ReleasesFolder, shelf_of
from analytics.rulebook.book import Rulebook
from analytics.store.location import store_path
from analytics.store.store import Store

DEMO_STORE = "demo.duckdb"
# The module whose `figures` calculates each series' figures.
_CALCULATORS = {"idf": "analytics.publish.championship", "challenge": "analytics.publish.challenge"}


@dataclass(frozen=True)
class Verdict:
    release: Release
    faults: list[str]
    notes: list[str]


def verify(folder: Path, store: str | os.PathLike[str] | None = None) -> list[Verdict]:
    """The release in `folder`, or every release below it. No notebook is run."""
    is_release = (folder / MANIFEST).exists() or (folder / FIGURES).exists()
    shelf = shelf_of(folder) if is_release else ReleasesFolder(folder)
    places = (
        [folder]
        if is_release
        else list(map(ReleasesFolder(folder).place_of, ReleasesFolder(folder).numbers()))
    )
    if not places:
        raise DominorankError(
            f"{folder}: There is no release here. Name the folder given to `dominorank publish`,"
            " or one of its releases/N."
        )
    source = Store(store_path(store or _demo_store(shelf)))
    if not source.path.exists():
        raise DominorankError(
            f"{source.path}: There is no store to calculate the figures from. Name it with --store."
        )
    others = shelf.releases() if shelf else []
    return [_verdict(read_release(place), source, others) for place in places]


def _demo_store(shelf: ReleasesFolder | None) -> Path | None:
    homes = (shelf.folder, shelf.folder.absolute().parent) if shelf else ()
    return next((home / DEMO_STORE for home in homes if (home / DEMO_STORE).is_file()), None)


def _verdict(release: Release, store: Store, others: list[Release]) -> Verdict:
    manifest, faults = release.manifest, release.damage()
    notes = list(_later_releases(release, others))
    try:
        calculate = partial(_figures, manifest, store, manifest.store_revision)
        if differing := differences(release.figures, plain(calculate(rulebook_of(manifest)))):
            faults.append(
                f"Revision {manifest.store_revision} of {store.path} does not yield the published"
                f" figures. These differ: {', '.join(differing)}."
            )
        else:
            notes += (
                _(
                    "The files are intact, but this version of dominorank corrects a rule that"
                    " changes their figures: {rule}. Publish again to correct them.",
                    rule=rule,
                )
                for rule in corrected_rules(release, calculate)
            )
            notes += _later_corrections(release, store)
    except DominorankError as error:
        faults.append(f"The figures cannot be calculated again. {error}")
    return Verdict(release, faults, notes)


def _figures(manifest: Manifest, store: Store, revision: int, rulebook: Rulebook) -> Figures:
    calculate = import_module(_CALCULATORS[manifest.series]).figures
    figures: Figures = calculate(store.path, rulebook, revision, manifest.subject)
    return figures


def _later_corrections(release: Release, store: Store) -> list[str]:
    latest, subject = store.revision(), release.manifest.subject
    try:
        if latest == release.manifest.store_revision:
            return []
        now = _figures(release.manifest, store, latest, rulebook_of(release.manifest))
        if has_figures(release, plain(now)):
            return []
    except DominorankError:
        return [f"A later correction has withdrawn {subject} from the store."]
    return [f"Later corrections exist: the store's revision {latest} yields other figures."]


def _later_releases(release: Release, others: list[Release]) -> Iterator[str]:
    own = release.manifest
    for other in (one.manifest for one in others):
        is_later = other.subject == own.subject and other.number > own.number
        if is_later and (other.replaces or 0) >= own.number:
            yield f"A later correction was published as release {other.number}."
