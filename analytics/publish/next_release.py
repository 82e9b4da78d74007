"""The next release: its manifest, whether it adds anything, and writing its folder."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import BaseModel

from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.publish import building
from analytics.publish.about import about, override_note
from analytics.publish.building import MANIFEST, Executed, write_folder
from analytics.publish.championship import figures_of
from analytics.publish.contents import HOLDS, Contents, remaining, status_of
from analytics.publish.correction import CORRECTION, can_be_quoted, correction
from analytics.publish.figures import PREVIOUS, has_figures
from analytics.publish.manifest import (
    FIGURES,
    Manifest,
    PlainFigures,
    Release,
    digest,
    file_hashes,
    plain,
    sealed,
)
from analytics.publish.notebooks import Notebook
from analytics.publish.progress import Progress
from analytics.publish.running import Runner
from analytics.publish.withholding import Withholding
from analytics.reporting.brand import brand_of
from analytics.reporting.exhibits import Link, Note
from analytics.reporting.file_names import slug
from analytics.reporting.publication import Masthead
from analytics.store.store import Store


class NextRelease:
    """One release on its way. What is `recorded` leaves out the withheld athletes' names."""

    def __init__(
        self,
        contents: Contents,
        releases: Sequence[Release],
        notebooks: Sequence[Notebook],
        runner: Runner,
    ) -> None:
        self._contents, self._notebooks, self._runner = contents, notebooks, runner
        self._earlier = [one for one in releases if one.manifest.subject == contents.subject]
        store = Store(contents.store)
        latest = store.revision() if contents.series == "idf" else 0
        self._withholding = withholding = Withholding(store, contents.revision, latest)
        self._true_figures = plain(contents.figures)
        self._figures: PlainFigures = self._true_figures
        self._public_store = file, revision = withholding.public_store(
            runner.scratch(), contents.lang
        )
        if withholding.athletes:
            public = Archive(file, rules=contents.rulebook, revision=revision)
            self._figures = plain(figures_of(public, contents.subject))
        self._previous = self._under_public_ids(contents.previous)
        baseline = (
            self._under_public_ids(contents.eve) if self._previous is None else self._previous
        )
        self.recorded = self._figures | ({} if baseline is None else plain({PREVIOUS: baseline}))

    def _under_public_ids(self, lists: pl.DataFrame | None) -> pl.DataFrame | None:
        if lists is None:
            return None
        ids = self._withholding.current_ids(lists["athlete"].unique())
        return lists.with_columns(pl.col("athlete").replace(ids))

    def manifest(self, number: int, day: date, reason: str | None) -> Manifest:
        """All but its files."""
        contents, holds = self._contents, self._contents.all_holds
        self._check_reason(reason)
        differing = [r.manifest for r in self._earlier if not has_figures(r, self._true_figures)]
        reason = reason if any(HOLDS[hold].despite for hold in holds) else None
        was_final = any(one.status != "provisional" for one in differing)
        telling: dict[str, Any] = {
            "figures_sha256": digest(self._true_figures),
            "status": status_of(remaining(holds, reason), changes_final_figures=was_final),
            "override_reason": reason,
            "replaces": differing[-1].number if differing else None,
            "lang": contents.lang,
            "title": contents.title,
            "invented": contents.invented,
            "notebooks": {notebook.name: notebook.digest for notebook in self._notebooks},
        }
        previous = None if self._previous is None else plain({"previous": self._previous})
        brand = repr(brand_of(contents.rulebook.branding))
        shown = [previous, contents.example_points, brand, _written(contents.settings)]
        is_withholding = bool(self._withholding.athletes)
        rulebook = contents.rulebook.model_dump(mode="json")
        rulebook["branding"]["logo"] = Path(contents.rulebook.branding.logo).name
        return Manifest(
            number=number,
            date=day,
            series=contents.series,
            subject=contents.subject,
            holds=holds,
            store_revision=contents.revision,
            withheld_at=self._withholding.decided_at if is_withholding else 0,
            software_version=version("dominorank"),
            rulebook=rulebook,
            identity=digest(
                [telling, *shown, *([self._figures] if self._figures != self._true_figures else [])]
            ),
            **telling,
        )

    def _check_reason(self, reason: str | None) -> None:
        if reason is None:
            return
        if not reason.strip():
            raise DominorankError(_("The reason is empty. Say why the release may be final."))
        if not can_be_quoted(reason, self._withholding):
            raise DominorankError(
                _(
                    "The reason is published, and this one gives a birth date, a withheld athlete,"
                    " or a name together with a sanction. Use the athlete's number instead."
                )
            )

    def same_as(self, manifest: Manifest) -> Manifest | None:
        """The last release in its language, if that is intact and `manifest` would add nothing."""
        last = next((r for r in reversed(self._earlier) if r.manifest.lang == manifest.lang), None)
        is_same = last and last.manifest.identity == manifest.identity and not last.damage()
        return last.manifest if last and is_same else None

    def start(self, manifest: Manifest) -> Callable[[Path, Progress], None]:
        """Starts its notebooks, and returns the function that writes its folder."""
        contents, parameters = self._contents, dict(self._contents.parameters)
        if self._previous is not None:
            parameters["previous"] = file = self._runner.scratch() / "previous.json"
            self._previous.write_json(file)
        days = [date.fromisoformat(str(parameters["as_of"]))] if "as_of" in parameters else []
        read = self._public_store
        executed = building.start(
            self._notebooks, contents, parameters, self._runner, read=read, public_days=days
        )

        def write(folder: Path, progress: Progress) -> None:
            progress.step(_("Running the release's notebooks"), len(self._notebooks))
            self._write(folder, manifest, executed(progress), progress)

        return write

    def _write(
        self, folder: Path, manifest: Manifest, executed: Executed, progress: Progress
    ) -> None:
        contents = self._contents
        if manifest.override_reason:
            executed = _announcing(executed, override_note(manifest))
        for replaced in (r for r in self._earlier if r.manifest.number == manifest.replaces):
            # The list of changes comes last, and the front page points to it.
            changes = correction(replaced, manifest, self._figures, self._withholding, progress)
            text = catalogue(manifest.lang)(
                "These figures replace those of release {number}.", number=str(manifest.replaces)
            )
            executed = replace(executed, reports=[*executed.reports, changes])
            executed = _announcing(executed, Note(text, link=Link(CORRECTION)))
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
        write_folder(
            folder,
            masthead,
            executed,
            stem=stem,
            about=about(manifest),
            runner=self._runner,
            progress=progress,
        )
        written = json.dumps(self.recorded, ensure_ascii=False, separators=(",", ":"))
        (folder / FIGURES).write_bytes(written.encode())
        recorded = manifest.model_copy(update={"files": file_hashes(folder)})
        (folder / MANIFEST).write_bytes(sealed(recorded))


def _written(value: object) -> str:
    """The same for 1 and 1.0, and for a table in any order."""
    if isinstance(value, BaseModel):
        return _written(value.model_dump())
    if isinstance(value, dict):
        return _written([f"{key}={_written(item)}" for key, item in sorted(value.items())])
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_written, value))}]"
    return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)


def _announcing(executed: Executed, note: Note) -> Executed:
    """The note heads the front page, so those who sign the bulletin see it too."""
    front, *others = executed.reports
    return replace(executed, reports=[replace(front, exhibits=[note, *front.exhibits]), *others])
