"""Checking a release's files and figures, and the files of the site around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from analytics.errors import DominorankError
from analytics.language import _
from analytics.publish import challenge
from analytics.publish.building import MANIFEST
from analytics.publish.championship import public_figures
from analytics.publish.contents import Figures
from analytics.publish.figures import corrected_rules, differences, has_figures, rulebook_of
from analytics.publish.manifest import FIGURES, Manifest, Release, plain, read_release
from analytics.publish.progress import OnProgress, Progress
from analytics.publish.releases_folder import SITE_RECORD, ReleasesFolder, folder_of
from analytics.publish.staging import DRAFT
from analytics.publish.withholding import Withholding
from analytics.rulebook.book import Rulebook
from analytics.shipped import PathLike, store_path
from analytics.store.store import Store

DEMO_STORE = "demo.duckdb"


@dataclass(frozen=True)
class Verdict:
    """What `verify` found of one release, or of the site. It passed if it has no `faults`."""

    number: int | None  # None for the site
    summary: str
    faults: tuple[str, ...]
    notes: tuple[str, ...]


def verify(
    folder: PathLike, store: PathLike | None = None, *, progress: OnProgress | None = None
) -> list[Verdict]:
    """Checks the release in `folder`, or else every release below it and the site.

    No notebook is run. `progress` is called as by `publish_release`, which has an example of both.
    """
    given, steps = Path(folder), Progress(progress)
    is_release = (given / MANIFEST).exists() or (given / FIGURES).exists()
    whole = ReleasesFolder(given)
    home = folder_of(given) if is_release else whole
    places = [given] if is_release else [whole.place_of(number) for number in whole.numbers()]
    if not places:
        raise DominorankError(
            _(
                "{folder}: There is no release here. Name the folder given to `dominorank"
                " publish`, or one of its releases/N.",
                folder=given,
            )
        )
    source = Store(store_path(store or _demo_store(home)))
    if not source.path.exists():
        raise DominorankError(
            _(
                "{store}: There is no store to calculate the figures from. Name it with --store.",
                store=source.path,
            )
        )
    others, verdicts = [one.manifest for one in (home.releases() if home else ())], []
    steps.step(_("Checking the releases"), len(places))
    for place in places:
        verdicts.append(_of_release(read_release(place), source, others))
        steps.advance()
    return verdicts if is_release else [*verdicts, _of_site(whole, others)]


def _demo_store(home: ReleasesFolder | None) -> Path | None:
    folders = (home.folder, home.folder.absolute().parent) if home else ()
    return next((one / DEMO_STORE for one in folders if (one / DEMO_STORE).is_file()), None)


def _of_site(home: ReleasesFolder, manifests: list[Manifest]) -> Verdict:
    record, failed = home.site_record(), _("The site FAILS the check:")
    notes = tuple(
        _("{folder} is an unfinished draft. The next `publish` removes it.", folder=draft)
        for draft in home.folder.glob(f"{DRAFT}*")
    )
    if not record:
        if all(one.format == 1 for one in manifests) and not (home.folder / SITE_RECORD).exists():
            summary = _("The page around these releases has no record, so it was not checked.")
            return Verdict(None, summary, (), notes)
        fault = _("{file} is missing or has been changed.", file=home.folder / SITE_RECORD)
        return Verdict(None, failed, (fault,), notes)
    faults = [*home.site_damage(record), *home.strays()]
    faults += (_("{file} is missing.", file=folder) for folder in home.missing(record))
    for number in sorted({one.number for one in manifests} - set(record.releases)):
        faults.append(_("It does not show release {number}. Publish again.", number=number))
    passed = _("The site is intact: all {count} files are as published.", count=len(record.files))
    return Verdict(None, failed if faults else passed, tuple(faults), notes)


def _of_release(release: Release, store: Store, others: list[Manifest]) -> Verdict:
    manifest, faults = release.manifest, release.damage()
    notes = [
        _("A later correction was published as release {number}.", number=other.number)
        for other in others
        if other.corrects(manifest)
    ]
    try:
        calculate = partial(
            _figures, manifest, store, manifest.store_revision, manifest.withheld_at
        )
        if differing := differences(release.figures, plain(calculate(rulebook_of(manifest)))):
            faults.append(
                _(
                    "Revision {revision} of {store} does not yield the published figures. These"
                    " differ: {tables}.",
                    revision=manifest.store_revision,
                    store=store.path,
                    tables=", ".join(differing),
                )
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
        faults.append(_("The figures cannot be calculated again. {fault}", fault=error))
    about = {**dict(manifest), "count": len(manifest.files)}
    summary = (
        _("Release {number} ({subject}, {lang}) FAILS the check:", **about)
        if faults
        else _(
            "Release {number} ({subject}, {lang}) is intact: all {count} files are as published,"
            " and store revision {store_revision} yields its figures.",
            **about,
        )
    )
    return Verdict(manifest.number, summary, tuple(faults), tuple(notes))


def _figures(
    manifest: Manifest, store: Store, revision: int, withheld_at: int, rulebook: Rulebook
) -> Figures:
    if manifest.series == "challenge":
        return challenge.figures(store.path, rulebook, revision, manifest.subject)
    withholding = Withholding(store, store.revision(revision), store.revision(withheld_at))
    return public_figures(withholding, rulebook, manifest.subject, manifest.lang)


def _later_corrections(release: Release, store: Store) -> Iterator[str]:
    latest, manifest = store.revision(), release.manifest
    if latest == manifest.store_revision:
        return
    try:
        now = _figures(manifest, store, latest, 0, rulebook_of(manifest))
    except DominorankError:
        yield _(
            "A later correction has withdrawn {subject} from the store.", subject=manifest.subject
        )
        return
    if not has_figures(release, plain(now)):
        yield _(
            "Later corrections exist: the store's revision {revision} yields other figures.",
            revision=latest,
        )
