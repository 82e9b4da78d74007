"""Where the store, the releases and the site no longer agree, and the warnings that say so."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date

import polars as pl

from analytics.analysis.movement import rules_mark
from analytics.archive.archive import Archive
from analytics.facts.championship import CATEGORIES, KIND
from analytics.language import _
from analytics.publish.about import OUTDATED, WITHDRAWN, Lapse, successors
from analytics.publish.figures import (
    PREVIOUS,
    baseline_release,
    published_lists_of,
    read_lists,
    rulebook_of,
)
from analytics.publish.manifest import Manifest, Release, plain, ranking_date
from analytics.publish.site_lists import LIST_KEY
from analytics.publish.withholding import Withholding
from analytics.store.store import Store

_RESULT = ("place", "won", "effectiveness")


def lapses_of(
    standing: Sequence[Release], archive: Archive, withholding: Withholding
) -> dict[str, Lapse]:
    """The subjects whose lists or tables are not the ones that `archive` gives."""
    lapses, held = {}, set(archive.championships()["championship"])
    for release in standing:
        about, day = release.manifest, release.list_date
        marks = {rules_mark(book.ranking, day) for book in (rulebook_of(about), archive.rulebook)}
        is_same = about.store_revision == archive.revision and len(marks) == 1
        if is_same or about.store_revision > archive.revision:
            continue
        if about.subject not in held and not ranking_date(about.subject):
            lapses[about.subject] = WITHDRAWN
        elif _tables_differ(release, archive) or _lists_differ(release, archive, withholding):
            lapses[about.subject] = OUTDATED
    return lapses


def unseen_championships(archive: Archive, manifests: Sequence[Manifest]) -> set[str]:
    """Those that the site leaves out: unfinished, and never published."""
    unfinished = archive.events().filter(~pl.col("finished"))["championship"]
    return set(unfinished) - {one.subject for one in manifests}


def withdrawn_pages(
    manifests: Sequence[Manifest], store: Store
) -> dict[tuple[str, str], tuple[str, str]]:
    """Each page that the site lost, by kind and subject, with its championship's id and name."""

    def held(revision: int) -> set[str]:
        return {id for (kind, id), at in store.versions(revision).items() if kind == KIND and at}

    found, shown = {}, manifests[-1].store_revision
    still_held = held(shown)
    earlier = {one.store_revision: one for one in manifests if one.store_revision < shown}
    for revision, then in sorted(earlier.items()):
        gone = held(revision) - still_held
        if not gone:
            continue
        archive = Archive(store.path, rules=rulebook_of(then), revision=revision)
        names = dict(archive.championships().select("championship", "name").rows())
        for id in sorted(gone - unseen_championships(archive, manifests)):
            found["championship", id] = id, names[id]
            for event, rounds in archive.events(id).select("event", "rounds_played").rows():
                for part in ("final", *range(1, (rounds or 0) + 1)):
                    found["event", f"{id}/{event}/{part}"] = id, names[id]
    return found


def lapse_warnings(releases: Sequence[Release], lapses: Mapping[str, Lapse]) -> Iterator[str]:
    superseded = successors([one.manifest for one in releases])
    shown = {one.list_date: one.manifest for one in releases}
    for release in releases:
        about, lapse = release.manifest, lapses.get(release.manifest.subject)
        if lapse == OUTDATED and about.number not in superseded:
            yield _(
                "Results or rules have changed since release {number} ({title}), and the site"
                " says so. Publish it again to bring it up to date.",
                number=about.number,
                title=about.title,
            )
        elif lapse == WITHDRAWN and shown[release.list_date] == about:
            yield _(
                "{title} has been withdrawn, but the site's ranking of {date} still counts it."
                " Publish the ranking of that date to replace it.",
                title=about.title,
                date=release.list_date,
            )


def movement_warnings(
    releases: Sequence[Release], lapses: Mapping[str, Lapse], withholding: Withholding
) -> Iterator[str]:
    """For each release that the newest leaves with movement from a list other than the last.

    That is the next release by date, or the newest's own subject in another language.
    """

    def places(lists: pl.DataFrame) -> set[tuple[object, ...]]:
        athlete = pl.col("athlete").replace(withholding.current_ids(lists["athlete"].unique()))
        return set(lists.select("as_of", *LIST_KEY, athlete, "place").rows())

    *earlier, newest = releases
    superseded = successors([one.manifest for one in releases])
    for release in earlier:
        about = release.manifest
        if about.number in superseded or about.subject in lapses or PREVIOUS not in release.figures:
            continue
        baseline = baseline_release(releases, about.subject, before=release.list_date)
        is_affected = baseline is newest or about.subject == newest.manifest.subject
        if not baseline or not is_affected:
            continue
        if places(read_lists(release.figures[PREVIOUS])) != places(published_lists_of(baseline)):
            yield _(
                "Release {number} ({title}) came before release {later}, the list of {date}, so its"
                " movement is measured from another list. Publish it again to bring it up to date.",
                number=about.number,
                title=about.title,
                later=baseline.manifest.number,
                date=baseline.list_date,
            )


def unseen_warnings(archive: Archive, unseen: Collection[str], day: date) -> Iterator[str]:
    """For the championships that the site leaves out, though a list up to `day` may count them."""
    events = archive.events().filter("finished", pl.col("end") <= day)
    for championship in sorted(set(events["championship"]).intersection(unseen)):
        yield _(
            "{championship} is unfinished and unpublished, so the site leaves it out, though the"
            " ranking counts its finished events. `dominorank publish {championship}` shows it.",
            championship=championship,
        )


def lag_warnings(store: Store, shown: int) -> Iterator[str]:
    """A warning if the championships have changed since the revision that the site has `shown`."""
    then, now = store.versions(shown), store.versions(store.revision())
    changed = [
        id
        for (kind, id), version in now.items()
        if kind == KIND and then.get((kind, id)) != version
    ]
    if changed:
        yield _(
            "The site shows revision {revision} of the store, as its newest release does. It lacks"
            " later changes to {championships}, until a release is made from the latest revision.",
            revision=shown,
            championships=", ".join(sorted(changed)),
        )


def _tables_differ(release: Release, archive: Archive) -> bool:
    """Entrants' ids are not compared, since a withheld athlete's are masked."""
    now = archive.table("standings").filter(championship=release.manifest.subject)
    then = (
        (name.removeprefix("standings/"), *row)
        for name, table in release.figures.items()
        if name.startswith("standings/")
        for row in zip(*(table[column] for column in _RESULT), strict=True)
    )
    return sorted(map(repr, then)) != sorted(map(repr, now.select("event", *_RESULT).rows()))


def _lists_differ(release: Release, archive: Archive, withholding: Withholding) -> bool:
    def gist(table: dict[str, list[str]]) -> list[tuple[object, ...]]:
        ids = withholding.current_ids(table["athlete"])
        athletes = map(ids.get, table["athlete"])
        return sorted(zip(table["place"], athletes, table["points"], strict=True))

    nobody: dict[str, list[str]] = {"place": [], "athlete": [], "points": []}
    lists = {one: archive.ranking(as_of=release.list_date, category=one) for one in CATEGORIES}
    now = plain({one: rows.select(list(nobody)) for one, rows in lists.items()})
    return any(
        gist(now[one]) != gist(release.figures.get(f"ranking/{one}", nobody)) for one in CATEGORIES
    )
