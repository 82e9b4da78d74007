"""The page on which a release says what it is, and the one that lists a folder's releases."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from analytics.language import N_
from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish.building import MANIFEST
from analytics.publish.contents import HOLDS, remaining
from analytics.publish.manifest import Manifest
from analytics.reporting.exhibits import (
    Bullets,
    Exhibit,
    Heading,
    Item,
    KeyFigure,
    KeyFigures,
    Link,
    Links,
    Note,
    Paragraph,
    Title,
)
from analytics.reporting.publication import STATUSES, Layout, Report

_MEANS = {
    "provisional": N_("These results are provisional and may still change."),
    "final": N_("These results are final."),
    "corrected": N_("These results are final, and correct an earlier final release."),
}


class Lapse(NamedTuple):
    """Why a release no longer holds, though no other has replaced it."""

    label: str
    title: str
    notice: str


OUTDATED = Lapse(
    N_("Out of date"),
    N_("Release {number} is out of date"),
    N_("The results or the rules have changed since, and no release replaces it yet."),
)
WITHDRAWN = Lapse(
    N_("Withdrawn"),
    N_("Release {number} is withdrawn"),
    N_("This championship has been withdrawn, and its results no longer count."),
)


def about(manifest: Manifest) -> list[Exhibit]:
    say = catalogue(manifest.lang)
    facts = {
        say("Release"): str(manifest.number),
        say("Published"): say.date(manifest.date),
        say("Store revision"): str(manifest.store_revision),
        say("dominorank version"): manifest.software_version,
    }
    holds = remaining(manifest.holds, manifest.override_reason)
    checking = say(
        "The manifest records the store revision, the whole rulebook and a hash of every file."
        " With this folder and a copy of the store, “dominorank verify” checks that no file has"
        " changed and calculates the figures again."
    )
    return [
        Title(say("About this release"), manifest.title),
        KeyFigures([KeyFigure(label, value) for label, value in facts.items()]),
        Heading(say("Status")),
        Paragraph(say(_MEANS[manifest.status])),
        *([Bullets([Item(say(HOLDS[hold].cause)) for hold in holds])] if holds else []),
        *([override_note(manifest)] if manifest.override_reason else []),
        Heading(say("Checking the figures")),
        Paragraph(checking),
        Links([Item(say("Manifest"), Link("file", MANIFEST), MANIFEST)]),
    ]


def override_note(manifest: Manifest) -> Note:
    """What the publisher set aside, and why."""
    say = catalogue(manifest.lang)
    return Note(
        say(
            "Published in spite of {despite}, for this reason: {reason}",
            despite=[say(HOLDS[hold].despite) for hold in manifest.holds if HOLDS[hold].despite],
            reason=manifest.override_reason,
        )
    )


def successors(manifests: Sequence[Manifest]) -> dict[int, Manifest]:
    """Each superseded release's number, with the release to read in its place.

    One in another language supersedes it only by correcting its figures.
    """
    found: dict[int, Manifest] = {}
    for own in reversed(manifests):
        later = [m for m in manifests if m.subject == own.subject and m.number > own.number]
        newer = [m for m in later if m.lang == own.lang or m.corrects(own)]
        if standing := [m for m in newer if m.number not in found]:
            found[own.number] = max(standing, key=lambda m: (m.lang == own.lang, m.number))
    return found


def releases_report(
    name: str, manifests: Sequence[Manifest], say: Catalogue, lapses: Mapping[str, Lapse]
) -> Report:
    """A release cannot change, so a superseded one is shown below a notice, on a page of ours.

    So is one whose subject is among `lapses`.
    """
    instead = successors(manifests)

    def cards(*, superseded: bool) -> Links:
        chosen = (one for one in reversed(manifests) if (one.number in instead) == superseded)
        return Links([Item(one.title, _link(one), described(one, say, lapses)) for one in chosen])

    exhibits: list[Exhibit] = [
        Title(say("Releases"), say("Numbered, unchanging and checkable")),
        Heading(say("Current releases")),
        cards(superseded=False),
    ]
    if instead:
        kept = say(
            "These are kept as they were published. A later release has replaced each of them."
        )
        exhibits += [Heading(say("Earlier releases")), Paragraph(kept), cards(superseded=True)]
    notices = {
        str(one.number): _superseded(one, instead[one.number], say)
        if one.number in instead
        else _lapsed(one, lapses[one.subject], say)
        for one in manifests
        if one.number in instead or one.subject in lapses
    }
    return Report(name, exhibits, notices, Layout(subject="release"))


def _superseded(old: Manifest, new: Manifest, say: Catalogue) -> list[Exhibit]:
    values = {"number": str(new.number), "date": new.date}
    notice = (
        say("Its figures have been corrected. Read release {number} of {date} instead.", **values)
        if new.corrects(old)
        else say("It has been replaced. Read release {number} of {date} instead.", **values)
    )
    return [
        Title(say("Release {number} is superseded", number=str(old.number)), kicker=old.title),
        Note(notice, "warning", link=_link(new)),
        Paragraph(say("It is shown below as it was published."), small=True),
    ]


def _lapsed(old: Manifest, lapse: Lapse, say: Catalogue) -> list[Exhibit]:
    return [
        Title(say(lapse.title, number=str(old.number)), kicker=old.title),
        Note(say(lapse.notice), "warning"),
        Paragraph(say("It is shown below as it was published."), small=True),
    ]


def _link(manifest: Manifest) -> Link:
    return Link("release", str(manifest.number))


def described(manifest: Manifest, say: Catalogue, lapses: Mapping[str, Lapse]) -> str:
    parts = (
        say("Release {number}", number=str(manifest.number)),
        say(STATUSES[manifest.status]),
        say.date(manifest.date),
        catalogue(manifest.lang).word("language", "name"),
    )
    lapse = lapses.get(manifest.subject)
    return " · ".join((*parts, say(lapse.label)) if lapse else parts)


def withdrawn_page(name: str, last: Manifest | None, say: Catalogue) -> list[Exhibit]:
    """What stands at a withdrawn championship's addresses. `last` is its newest release."""
    page: list[Exhibit] = [
        Title(name, kicker=say(WITHDRAWN.label)),
        Note(say(WITHDRAWN.notice), "warning"),
    ]
    if last:
        card = Item(last.title, _link(last), described(last, say, {last.subject: WITHDRAWN}))
        page.append(Links([card]))
    return page
