"""The page on which a release says what it is."""

from analytics.present.catalogue import Catalogue, catalogue
from analytics.present.exhibits import (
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
from analytics.publish.building import MANIFEST
from analytics.publish.manifest import Manifest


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
    if manifest.holds:
        exhibits.append(Bullets([Item(say(f"release.hold.{hold}")) for hold in manifest.holds]))
    if manifest.override_reason:
        exhibits.append(Note(say("release.overridden", reason=manifest.override_reason), "warning"))
    return exhibits
