"""The demonstration: the sample, in a store of its own, published every way."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from analytics.errors import DominorankError
from analytics.facts.register import WITHHELD
from analytics.importing.athletes import withhold_athlete
from analytics.importing.importer import import_files
from analytics.language import _, current_language, languages, speaking
from analytics.language.catalogue import Catalogue, catalogue
from analytics.publish import challenge, championship
from analytics.publish.manifest import RANKING
from analytics.publish.progress import Progress
from analytics.publish.release import publish
from analytics.publish.releases_folder import ReleasesFolder
from analytics.publish.report import write_report
from analytics.publish.running import Runner
from analytics.publish.site import Entrance
from analytics.publish.verification import DEMO_STORE
from analytics.publish.workspace import workbook_name
from analytics.reporting.exhibits import (
    Exhibit,
    Heading,
    Item,
    Link,
    Links,
    Paragraph,
    Printed,
)
from analytics.rulebook.loading import built_in
from analytics.shipped import shipped
from analytics.store.store import Store

_STUDY = {
    "proposals": ["three-changes", "femundo-effectiveness", "opponents-wins", "no-bonus"],
    "sweep": "ranking.participation_bonus=0:50:5",
}
_LATEST, _YEAR_END = "world-2026", f"{RANKING}2025-12-31"
_EARLY_YEARS = ("2022", "2023", "2024")
_WITHHELD = "1642"  # a junior of 2024
_NEXT = """dominorank init federation --lang {lang}
cd federation
dominorank import {workbook}
dominorank publish my-cup --lang {lang}"""


def demo(out: Path, lang: str, day: date, progress: Progress | None = None) -> Path:
    """Returns the page that leads to it all. It uses no store, rules or notebook of a user's."""
    home, store, progress = ReleasesFolder(out), out / DEMO_STORE, progress or Progress()
    home.check()
    say, is_new = catalogue(lang), not home.numbers()
    if not is_new and not store.exists():
        raise DominorankError(
            _(
                "{folder}: This holds real releases, and the demo is invented. Name another with"
                " --out.",
                folder=out,
            )
        )
    progress.step(_("Importing the sample"))
    _import_sample(store, say)
    # The year's ranking is first published from revision 1, which lacks a championship.
    other = next((one for one in languages() if one != lang), lang)
    year_end = [(_YEAR_END, other, 1), (_YEAR_END, lang, None)] if is_new else []
    releases = [(_LATEST, lang, None), *year_end]
    with ThreadPoolExecutor(1) as beside, Runner() as runner:
        rest = beside.submit(
            speaking(current_language())(_publish_the_rest), out, lang, day, runner
        )
        for turn, (subject, its_lang, revision) in enumerate(releases, 1):
            choices: dict[str, Any] = {"lang": its_lang, "day": day, "revision": revision}
            publish(
                partial(championship.contents, store, built_in(), subject, home=home, **choices),
                out,
                day,
                notebooks=None,
                progress=progress,
                entrance=_tour(say) if turn == len(releases) else None,
                runner=runner,
            )
        progress.step(_("Finishing the Challenge Series, the study and the audit"))
        rest.result()
    return home.index


def _publish_the_rest(out: Path, lang: str, day: date, runner: Runner) -> None:
    """Keeps the kernels busy while a release is being calculated."""
    store, audited = out / DEMO_STORE, {"championship": _LATEST, "as_of": day}
    common: dict[str, Any] = {"store": store, "rulebook": built_in(), "lang": lang, "day": day}
    write_report("impact", out / "impact", _STUDY, notebooks=None, runner=runner, **common)
    write_report("audit", out / "audit", audited, notebooks=None, runner=runner, **common)
    series = partial(challenge.contents, store, built_in("dcs"), lang)
    publish(series, out / "challenge", day, notebooks=None, runner=runner)


def _import_sample(store: Path, say: Catalogue) -> None:
    data = shipped("data")
    championships = sorted(path for path in (data / "sample").iterdir() if path.is_dir())
    reason = say("The sample as this version of dominorank has it.")
    if not store.exists():
        early = [path for path in championships if path.name.endswith(_EARLY_YEARS)]
        import_files(early, store=store, rules="idf")
        championships = [path for path in championships if path not in early]
        reason = say("The results of later championships were added.")
    import_files(championships, store=store, rules="idf", reason=reason)
    import_files(data / "challenge", store=store, rules="dcs", reason=reason)
    if Store(store).facts(Store(store).revision())[WITHHELD].is_empty():
        withhold_athlete(_WITHHELD, store=store)


def _tour(say: Catalogue) -> Entrance:
    parts = {
        "releases/1": (
            say("A numbered release"),
            say("Classifications, the ranking, federation statistics and a page for every athlete"),
        ),
        "challenge": (
            say("The Challenge Series"),
            say("Weekly knockouts, with releases of their own"),
        ),
        "impact": (say("An impact study"), say("Who would gain and lose if the rules changed")),
        "audit": (
            say("The committee's audit"),
            say("For the technical committee only; never part of a release"),
        ),
    }
    pages = {f"{folder}/index.html": words for folder, words in parts.items()}
    exhibits: list[Exhibit] = [
        Heading(say("A tour of dominorank")),
        Paragraph(say("Everything here was published by one command from the sample archive.")),
        Links([Item(name, Link("file", page), text) for page, (name, text) in pages.items()]),
        Heading(say("Your own championship")),
        Paragraph(say("Write blank tables, fill them in, store them and publish:")),
        Printed(_NEXT.format(lang=say.lang, workbook=workbook_name(say.lang))),
    ]
    return Entrance(exhibits, list(pages))
