"""The page on which a release says what it is."""

from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish.building import MANIFEST
from analytics.publish.manifest import Manifest
from analytics.publish.status import OVERRIDABLE, remaining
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


def about(manifest: Manifest) -> list[Exhibit]:
    say = catalogue(manifest.lang)
    facts = {
        "number": str(manifest.number),
        "date": say.date(manifest.date),
        "revision": str(manifest.store_revision),
        "software": manifest.software_version,
    }
    return [
        Title(say("release.about"), manifest.title),
        KeyFigures([KeyFigure(say(f"release.{key}"), value) for key, value in facts.items()]),
        Heading(say("release.status_heading")),
        *_status(manifest, say),
        Heading(say("release.checking")),
        Paragraph(say("release.checking_text")),
        Links([Item(say("release.manifest"), Link("file", MANIFEST), MANIFEST)]),
    ]


def _status(manifest: Manifest, say: Catalogue) -> list[Exhibit]:
    exhibits: list[Exhibit] = [Paragraph(say(f"release.means.{manifest.status}"))]
    if holds := remaining(manifest.holds, manifest.override_reason):
        exhibits.append(Bullets([Item(say(f"release.hold.{hold}")) for hold in holds]))
    if manifest.override_reason:
        exhibits.append(override_note(manifest))
    return exhibits


def override_note(manifest: Manifest) -> Note:
    """What the publisher set aside, and why."""
    say = catalogue(manifest.lang)
    despite = [say(f"release.despite.{hold}") for hold in manifest.holds if hold in OVERRIDABLE]
    return Note(say("release.overridden", despite=despite, reason=manifest.override_reason))
