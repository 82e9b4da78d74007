"""Making a release: built aside with the site, recorded, and moved into place whole."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish.championship import RANKING_NOTEBOOKS
from analytics.publish.contents import HOLDS, Contents, remaining
from analytics.publish.manifest import (
    Manifest,
    Release,
    ranking_date,
)
from analytics.publish.next_release import NextRelease
from analytics.publish.notebooks import OWN_FOLDER, Notebook, find_notebook, notebooks_of
from analytics.publish.progress import Progress
from analytics.publish.releases_folder import (
    SITE_RECORD,
    ReleasesFolder,
    SiteRecord,
    write_site_record,
)
from analytics.publish.running import Runner
from analytics.publish.site import Entrance, SitePlan
from analytics.publish.site_gaps import lag_warnings
from analytics.publish.staging import alone_in, drafting, swap_in
from analytics.reporting.publication import STATUSES, Status
from analytics.store.store import Store


@dataclass(frozen=True)
class Published:
    """What `publish_release` did. If nothing had changed, this is the release that stands."""

    number: int
    folder: Path
    site: Path  # the page to open
    is_new: bool
    status: Status
    summary: str
    holds: tuple[str, ...]  # what keeps it provisional, each in words with its cure
    warnings: tuple[str, ...]


def publish(
    plan: Callable[[], Contents],
    out: Path,
    day: date,
    reason: str | None = None,
    *,
    notebooks: Path | None = OWN_FOLDER,
    progress: Progress | None = None,
    entrance: Entrance | None = Entrance(),  # noqa: B008 (it is frozen)
    runner: Runner | None = None,
) -> Published:
    """Adds a release to the folder `out`, unless it has this very one, and updates the site.

    `reason` publishes in spite of blocking audit findings or the example points table. With no
    `entrance` the site is left for a later release to bring up to date.
    """
    home, progress = ReleasesFolder(out), progress or Progress()
    home.check()
    running = nullcontext(runner) if runner else Runner()
    with running as runner, alone_in(out), drafting(out) as scratch:
        progress.step(_("Calculating and auditing"))
        runner.warm_up()
        contents, releases = plan(), home.releases(progress)
        for warning in contents.warnings:
            progress.warn(warning)
        _check_series(home, releases, contents)
        draft = NextRelease(contents, releases, _notebooks(contents, notebooks, progress), runner)
        record = home.site_record() or SiteRecord()
        last_number = _last_number(home, record, progress)
        manifest = draft.manifest(last_number + 1, day, reason)
        standing = draft.same_as(manifest)
        if not standing:
            place = home.place_of(manifest.number)
            releases.append(Release(place, manifest, unwritten_figures=draft.recorded))
        store = Store(contents.store)
        site = SitePlan(releases, store, contents.rulebook, notebooks, entrance or Entrance())
        home.check(site.entries)
        is_site_due = entrance and (record.identity != site.identity or home.site_damage(record))

        write_release = None if standing else draft.start(manifest)
        write_site = site.start(runner, progress) if is_site_due else None
        new, entries = scratch / "new", []
        if write_release:
            write_release(scratch / "release", progress)
            entries.append(f"releases/{manifest.number}")
        if write_site:
            write_site(new)
            numbers = [one.number for one in site.manifests]
            written = write_site_record(new, site.identity, numbers, last_number)
            entries += [*sorted({*written.entries, *record.entries}), SITE_RECORD]
        if entrance and contents.series == "idf":
            for warning in lag_warnings(store, site.manifests[-1].store_revision):
                progress.warn(warning)
        _move_in(scratch, home, manifest.number if write_release else None, entries)
    return _outcome(home, standing or manifest, not standing, contents, progress)


def _last_number(home: ReleasesFolder, record: SiteRecord, progress: Progress) -> int:
    for folder in home.missing(record):
        progress.warn(
            _(
                "{folder} is missing, so the site leaves that release out. If that is a"
                " mistake, put it back and publish again.",
                folder=folder,
            )
        )
    return max([record.last_number, *home.numbers()])


def _move_in(scratch: Path, home: ReleasesFolder, number: int | None, entries: list[str]) -> None:
    draft = ReleasesFolder(scratch / "new")
    if number:
        if home.place_of(number).exists():
            raise DominorankError(
                _(
                    "{folder}: Someone else published this number meanwhile. Try again.",
                    folder=home.place_of(number),
                )
            )
        draft.place_of(number).parent.mkdir(parents=True)
        (scratch / "release").rename(draft.place_of(number))
    swap_in(draft.folder, home.folder, entries)


def _outcome(
    home: ReleasesFolder, manifest: Manifest, is_new: bool, contents: Contents, progress: Progress
) -> Published:
    holds = (HOLDS[hold] for hold in remaining(manifest.holds, manifest.override_reason))
    values = {"number": manifest.number, "status": _(STATUSES[manifest.status]).lower()}
    return Published(
        summary=_("Release {number} is published as {status}.", **values)
        if is_new
        else _(
            "Nothing has changed since release {number} ({status}), so there is no new release.",
            **values,
        ),
        number=manifest.number,
        folder=home.place_of(manifest.number),
        site=home.index,
        is_new=is_new,
        status=manifest.status,
        holds=tuple(f"{_(hold.cause)} {hold.cure and _(hold.cure)}".strip() for hold in holds),
        warnings=tuple(progress.warnings),
    )


def _check_series(home: ReleasesFolder, releases: Sequence[Release], contents: Contents) -> None:
    if any(release.manifest.series != contents.series for release in releases):
        raise DominorankError(
            _(
                "{folder}: The Challenge Series and the federation's championships are published"
                " apart, and this holds the other's releases. Name another folder with --out.",
                folder=home.folder,
            )
        )


def _notebooks(contents: Contents, own: Path | None, progress: Progress) -> list[Notebook]:
    if not ranking_date(contents.subject):
        return notebooks_of(contents.series, own)
    ranking, *others = (find_notebook(name, own) for name in RANKING_NOTEBOOKS)
    if "as_of" not in ranking.parameters():
        progress.warn(
            _(
                "{file} has no parameter `as_of`, so it cannot show the ranking of a date. The"
                " shipped notebook was used in its place.",
                file=ranking.file,
            )
        )
        ranking = find_notebook(ranking.name, None)
    return [ranking, *others]
