"""Making a release: built aside, recorded, and moved into place whole."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analytics.atomic_files import move
from analytics.errors import DominorankError
from analytics.language.catalogue import catalogue
from analytics.publish.about import about, override_note
from analytics.publish.building import MANIFEST, Executed, drafting, execute, write_folder
from analytics.publish.contents import Contents
from analytics.publish.correction import CORRECTION, correction
from analytics.publish.manifest import FIGURES, Manifest, Release, digest, file_hashes, plain
from analytics.publish.notebooks import OWN_FOLDER, Notebook, notebooks_of
from analytics.publish.privacy import is_discreet
from analytics.publish.progress import SILENT, Progress
from analytics.publish.releases_folder import ReleasesFolder
from analytics.publish.status import OVERRIDABLE, holds_of, remaining, status_of
from analytics.reporting.brand import Brand, brand_of
from analytics.reporting.exhibits import Link, Note
from analytics.reporting.file_names import slug
from analytics.reporting.publication import Masthead, Status
from analytics.store.store import Store


@dataclass(frozen=True)
class Published:
    number: int
    folder: Path
    is_new: bool
    status: Status
    holds: tuple[str, ...]  # what keeps it provisional


def publish(
    contents: Contents,
    out: str | os.PathLike[str],
    day: date | None = None,
    reason: str | None = None,
    *,
    notebooks: Path | None = OWN_FOLDER,
    progress: Progress = SILENT,
) -> Published:
    """Adds a release to the folder `out`, unless it has this very one already.

    `reason` publishes in spite of blocking audit findings or the example points table.
    """
    shelf, brand = ReleasesFolder(Path(out)), brand_of(contents.rulebook.branding)
    shelf.check()
    _check_reason(reason, contents)
    earlier = _releases_of_subject(shelf, contents, progress)
    members = notebooks_of(contents.series, notebooks)
    manifest = _manifest(contents, earlier, members, brand, reason).model_copy(
        update={"number": max(shelf.numbers(), default=0) + 1, "date": day or date.today()}
    )
    last = next((one for one in reversed(earlier) if one.manifest.lang == contents.lang), None)
    if last and last.manifest.identity == manifest.identity and not last.damage():
        manifest, is_new = last.manifest, False
    else:
        replaced = next((one for one in earlier if one.manifest.number == manifest.replaces), None)
        with drafting(shelf.folder) as scratch:
            executed = _executed(contents, members, scratch, progress)
            if manifest.override_reason:
                executed = _announcing(executed, override_note(manifest))
            if replaced:
                executed = _with_correction(executed, replaced, manifest, contents, progress)
            _write(scratch / "release", manifest, contents, executed, progress)
            _move_in(scratch / "release", shelf.place_of(manifest.number))
        is_new = True
    shelf.write_index(brand)
    holds = remaining(manifest.holds, manifest.override_reason)
    folder = shelf.place_of(manifest.number)
    return Published(manifest.number, folder, is_new, manifest.status, holds)


def _check_reason(reason: str | None, contents: Contents) -> None:
    if reason is None:
        return
    if not reason.strip():
        raise DominorankError("The reason is empty. Say why the release may be final.")
    if not is_discreet(reason, Store(contents.store).facts(contents.revision), contents.lang):
        raise DominorankError(
            "The reason is published, and this one gives a birth date, or a name together with a"
            " sanction. Use the athlete's number instead."
        )


def _releases_of_subject(
    shelf: ReleasesFolder, contents: Contents, progress: Progress
) -> list[Release]:
    releases = shelf.releases(progress)
    if any(release.manifest.series != contents.series for release in releases):
        raise DominorankError(
            f"{shelf.folder}: The Challenge Series and the federation's championships are published"
            " apart, and this holds the other's releases. Name another folder with --out."
        )
    return [release for release in releases if release.manifest.subject == contents.subject]


def _manifest(
    contents: Contents,
    earlier: Sequence[Release],
    notebooks: Sequence[Notebook],
    brand: Brand,
    reason: str | None,
) -> Manifest:
    """All but its number, its date and its files."""
    figures, holds = digest(plain(contents.figures)), holds_of(contents)
    differing = [one.manifest for one in earlier if one.manifest.figures_sha256 != figures]
    reason = reason if set(holds) & set(OVERRIDABLE) else None
    was_final = any(one.status != "provisional" for one in differing)
    telling: dict[str, Any] = {
        "figures_sha256": figures,
        "status": status_of(remaining(holds, reason), changes_final_figures=was_final),
        "override_reason": reason,
        "replaces": differing[-1].number if differing else None,
        "lang": contents.lang,
        "title": contents.title,
        "invented": contents.invented,
        "notebooks": {notebook.name: notebook.digest for notebook in notebooks},
    }
    previous = None if contents.previous is None else plain({"previous": contents.previous})
    rulebook = contents.rulebook.model_dump(mode="json")
    rulebook["branding"]["logo"] = Path(contents.rulebook.branding.logo).name
    return Manifest(
        number=0,
        date=date.min,
        series=contents.series,
        subject=contents.subject,
        holds=holds,
        store_revision=contents.revision,
        software_version=version("dominorank"),
        rulebook=rulebook,
        identity=digest([telling, previous, contents.example_points, repr(brand)]),
        **telling,
    )


def _executed(
    contents: Contents, notebooks: Sequence[Notebook], scratch: Path, progress: Progress
) -> Executed:
    parameters = dict(contents.parameters)
    if contents.previous is not None:
        parameters["previous"] = file = scratch / "previous.json"
        contents.previous.write_json(file)
    return execute(
        notebooks, contents, parameters, scratch=scratch, progress=progress, is_public=True
    )


def _with_correction(
    executed: Executed,
    replaced: Release,
    manifest: Manifest,
    contents: Contents,
    progress: Progress,
) -> Executed:
    """The list of changes comes last, and the front page points to it."""
    text = catalogue(contents.lang)("correction.banner", number=str(manifest.replaces))
    changes = correction(replaced, manifest, contents, progress)
    executed = replace(executed, reports=[*executed.reports, changes])
    return _announcing(executed, Note(text, link=Link(CORRECTION)))


def _announcing(executed: Executed, note: Note) -> Executed:
    """The note heads the front page, so those who sign the bulletin see it too."""
    front, *others = executed.reports
    return replace(executed, reports=[replace(front, exhibits=[note, *front.exhibits]), *others])


def _write(
    folder: Path, manifest: Manifest, contents: Contents, executed: Executed, progress: Progress
) -> None:
    masthead = Masthead(
        title=contents.title,
        lang=contents.lang,
        brand=brand_of(contents.rulebook.branding),
        day=manifest.date,
        series=contents.series,
        revision=contents.revision,
        number=manifest.number,
        status=manifest.status,
        invented=contents.invented,
        example_points=contents.example_points,
    )
    stem = "-".join(filter(None, (slug(contents.subject), contents.lang, str(manifest.number))))
    write_folder(folder, masthead, executed, stem=stem, about=about(manifest), progress=progress)
    figures = json.dumps(plain(contents.figures), ensure_ascii=False, separators=(",", ":"))
    (folder / FIGURES).write_bytes(figures.encode())
    recorded = manifest.model_copy(update={"files": file_hashes(folder)})
    (folder / MANIFEST).write_bytes(recorded.sealed())


def _move_in(draft: Path, place: Path) -> None:
    if place.exists():
        raise DominorankError(f"{place}: Someone else published this number meanwhile. Try again.")
    place.parent.mkdir(parents=True, exist_ok=True)
    move(draft, place)
