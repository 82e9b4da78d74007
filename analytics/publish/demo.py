"""The demonstration: the sample, in a store of its own, published every way."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from analytics.archive.archive import Archive
from analytics.errors import DominorankError
from analytics.importing.importer import import_files
from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish import challenge, championship
from analytics.publish.progress import SILENT, Progress
from analytics.publish.release import publish
from analytics.publish.releases_folder import ReleasesFolder
from analytics.publish.report import write_report
from analytics.publish.second_process import alongside
from analytics.publish.verification import DEMO_STORE
from analytics.publish.workspace import workbook_name
from analytics.reporting.brand import brand_of
from analytics.reporting.exhibits import (
    Exhibit,
    Heading,
    Item,
    Link,
    Links,
    Paragraph,
    Printed,
    Title,
)
from analytics.reporting.publication import Masthead
from analytics.rulebook.loading import built_in
from analytics.shipped import shipped

_STUDY = {
    "proposals": ["three-changes", "femundo-effectiveness", "opponents-wins", "no-bonus"],
    "sweep": "ranking.participation_bonus=0:50:5",
}
_THE_REST = ("challenge", "impact", "audit")
_NEXT = """dominorank init federation --lang {lang}
cd federation
dominorank import {workbook}
dominorank publish my-cup --lang {lang}"""


def demo(out: Path, lang: str, day: date, progress: Progress = SILENT) -> Path:
    """Returns the page that leads to it all. It uses no store, rules or notebook of a user's."""
    shelf, store, say = ReleasesFolder(out), out / DEMO_STORE, catalogue(lang)
    shelf.check()
    if shelf.numbers() and not store.exists():
        raise DominorankError(
            f"{out}: This holds real releases, and the demo is invented. Name another with --out."
        )
    progress.step("Importing the sample")
    _import_sample(store)
    stored = Archive(store, rules=built_in()).championships()
    latest = stored.filter(level="world")["championship"][-1]
    with alongside(partial(_publish_the_rest, out, latest, lang, day), "The rest of the demo"):
        progress.step("Calculating and auditing")
        main = championship.contents(store, built_in(), latest, shelf=shelf, lang=lang, day=day)
        release = publish(main, out, day, notebooks=None, progress=progress)
        progress.step("Finishing the Challenge Series, the study and the audit")
    folders = {"release": release.folder} | {part: out / part for part in _THE_REST}
    pages = {part: folder / "index.html" for part, folder in folders.items()}
    addresses = {part: page.relative_to(out).as_posix() for part, page in pages.items()}
    brand = brand_of(built_in().branding)
    masthead = Masthead(title="dominorank", lang=lang, brand=brand, day=day, invented=True)
    buttons = {addresses["release"]: say("shelf.open")}
    shelf.write_page(masthead, _tour(main.title, addresses, say), [*addresses.values()], buttons)
    return shelf.index


def _publish_the_rest(out: Path, championship: str, lang: str, day: date) -> None:
    store, audited = out / DEMO_STORE, {"championship": championship, "as_of": day}
    common: dict[str, Any] = {"store": store, "rulebook": built_in(), "lang": lang, "day": day}
    write_report("impact", out / "impact", _STUDY, notebooks=None, **common)
    write_report("audit", out / "audit", audited, notebooks=None, **common)
    publish(
        challenge.contents(store, built_in("dcs"), lang), out / "challenge", day, notebooks=None
    )


def _import_sample(store: Path) -> None:
    data, reason = shipped("data"), "The sample as this version of dominorank has it."
    championships = sorted(path for path in (data / "sample").iterdir() if path.is_dir())
    import_files(championships, store=store, rules="idf", reason=reason)
    import_files(data / "challenge", store=store, rules="dcs", reason=reason)


def _tour(title: str, addresses: dict[str, str], say: Catalogue) -> list[Exhibit]:
    names = {part: say(f"demo.{part}") for part in addresses} | {"release": title}
    cards = [Item(names[p], Link("file", to), say(f"demo.{p}_text")) for p, to in addresses.items()]
    return [
        Title(say("demo.title"), say("demo.subtitle"), kicker=say("demo.kicker")),
        Heading(say("demo.release")),
        Links(cards),
        Heading(say("demo.next")),
        Paragraph(say("demo.next_text")),
        Printed(_NEXT.format(lang=say.lang, workbook=workbook_name(say.lang))),
    ]
