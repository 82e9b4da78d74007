"""The permanent site around a folder's releases: what it is made from, and writing it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import polars as pl

from analytics.archive.archive import Archive
from analytics.language import _
from analytics.language.catalogue import catalogue
from analytics.publish import building
from analytics.publish.about import (
    Lapse,
    described,
    releases_report,
    successors,
    withdrawn_page,
)
from analytics.publish.building import Sources, without_cautions, write_files, write_pages
from analytics.publish.contents import remaining
from analytics.publish.figures import rulebook_of
from analytics.publish.manifest import Manifest, Release, digest
from analytics.publish.notebooks import Notebook, find_notebook, notebooks_of
from analytics.publish.progress import Progress
from analytics.publish.running import Runner
from analytics.publish.site_gaps import (
    lapse_warnings,
    lapses_of,
    movement_warnings,
    unseen_championships,
    unseen_warnings,
    withdrawn_pages,
)
from analytics.publish.site_lists import site_lists
from analytics.publish.withholding import Withholding
from analytics.render.html.addresses import PREFIX, sitemap
from analytics.render.html.pages import Pages
from analytics.render.html.site import Site, Surroundings
from analytics.reporting.brand import Brand, brand_of
from analytics.reporting.exhibits import Exhibit, Title
from analytics.reporting.publication import Masthead, Report
from analytics.reporting.rulebook_text import edition_in_words
from analytics.reporting.website import LISTS_FILE, RELEASES_FILE
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import uses_example_points
from analytics.store.store import Store

# A release's notebooks that serve the site too: the name and the place in the menu of each there.
_BORROWED = {"records": (f"{PREFIX}records", 50), "method": (f"{PREFIX}rules", 70)}

# Writes a site into a folder.
Writer = Callable[[Path], None]


@dataclass(frozen=True)
class Entrance:
    """What the page at the top of the folder shows after the front page, and files it leads to."""

    exhibits: Sequence[Exhibit] = ()
    files: Sequence[str] = ()


@dataclass(frozen=True)
class SitePlan:
    """`rulebook` is today's, and gives only the branding and the places that qualify."""

    releases: Sequence[Release]  # oldest first
    store: Store
    rulebook: Rulebook
    own_notebooks: Path | None
    entrance: Entrance

    @cached_property
    def manifests(self) -> list[Manifest]:
        return [release.manifest for release in self.releases]

    @property
    def _newest(self) -> Manifest:
        return self.manifests[-1]

    @property
    def _languages(self) -> list[str]:
        return sorted({one.lang for one in self.manifests})

    @cached_property
    def _brand(self) -> Brand:
        return brand_of(self.rulebook.branding)

    @property
    def _base(self) -> str:
        address = self.rulebook.branding.address
        return address and f"{address.rstrip('/')}/"

    @property
    def entries(self) -> list[str]:
        """What it may write at the top of the folder."""
        if self._newest.series == "challenge":
            return ["index.html", "superseded"]
        return ["index.html", *self._languages, *(["sitemap.xml"] if self._base else [])]

    @cached_property
    def _notebooks(self) -> list[Notebook]:
        if self._newest.series == "challenge":
            return []
        borrowed = (find_notebook(name, self.own_notebooks) for name in _BORROWED)
        return [*notebooks_of("site", self.own_notebooks), *borrowed]

    @cached_property
    def _withholding(self) -> Withholding:
        return Withholding(self.store, self._newest.store_revision, self.store.revision())

    @cached_property
    def identity(self) -> str:
        return digest(
            [
                [(one.number, one.identity) for one in self.manifests],
                {notebook.name: notebook.digest for notebook in self._notebooks},
                sorted(map(self._withholding.mask, self._withholding.athletes)),
                [repr(self._brand), self._base, repr(self.rulebook.qualification)],
                [repr(self.entrance), version("dominorank")],
            ]
        )

    def start(self, runner: Runner, progress: Progress) -> Writer:
        """Starts its notebooks, which then run while the release is being written."""
        if self._newest.series == "challenge":
            return lambda folder: write_pages(folder, self._list_of_releases(), runner)
        archive = Archive(
            self.store.path, rules=self._rulebook, revision=self._newest.store_revision
        )
        lapses = lapses_of(self._standing, archive, self._withholding)
        invented = bool(archive.championships()["invented"].any())
        lists = site_lists(self._standing, self._withholding)
        unseen = unseen_championships(archive, self.manifests)
        last_day = self._last_day(archive, unseen)
        days = [last_day, *lists["as_of"].unique()]
        for warning in (
            *lapse_warnings(self.releases, lapses),
            *movement_warnings(self.releases, lapses, self._withholding),
            *unseen_warnings(archive, unseen, max(one.list_date for one in self._standing)),
            *self._withholding.warnings(),
        ):
            progress.warn(warning)
        started = {}
        for lang in self._languages:
            published = runner.scratch()
            lists.write_parquet(published / LISTS_FILE)
            self._releases(lang, lapses).write_parquet(published / RELEASES_FILE)
            sources = Sources(
                store=self.store.path,
                revision=self._newest.store_revision,
                rulebook=self._rulebook,
                lang=lang,
            )
            started[lang] = building.start(
                self._notebooks,
                sources,
                {"championship": None, "as_of": last_day, "published": published},
                runner,
                read=self._withholding.public_store(published, lang, without=unseen),
                public_days=[*days, *(one.date for one in self.manifests)],
            )

        def write(folder: Path) -> None:
            listed = []
            for lang in self._languages:
                doing = _("Updating the site ({lang})", lang=lang)
                progress.step(doing, len(self._notebooks) + 1)
                reports = started.pop(lang)(progress).reports
                site = self._site(lang, reports, lapses, invented=invented)
                write_pages(folder / lang, site, runner)
                if lang == self._newest.lang:
                    write_files(folder, [("index.html", site.entrance(self.entrance.exhibits))])
                listed += site.listed()
                progress.advance()
            if self._base:
                write_files(folder, sitemap(self._base, listed))

        return write

    @cached_property
    def _rulebook(self) -> Rulebook:
        today = {"qualification": self.rulebook.qualification, "uncorrected": ()}
        return rulebook_of(self._newest).model_copy(update=today)

    def _last_day(self, archive: Archive, unseen: set[str]) -> date:
        """The last day shown. A ranking of a date that has not come makes no records."""
        ends = archive.championships().select("championship", "end").rows()
        shown = [end for championship, end in ends if championship not in unseen]
        today = max(one.date for one in self.manifests)
        return max([*shown, *(min(one.list_date, today) for one in self._standing)])

    @cached_property
    def _standing(self) -> list[Release]:
        """The newest release of each subject, oldest first."""
        newest = {one.manifest.subject: one for one in self.releases}
        return sorted(newest.values(), key=lambda one: one.manifest.number)

    def _releases(self, lang: str, lapses: Mapping[str, Lapse]) -> pl.DataFrame:
        """Those that are not superseded, newest first."""
        superseded, say = successors(self.manifests), catalogue(lang)
        return pl.DataFrame(
            {
                "release": str(about.number),
                "subject": about.subject,
                "as_of": one.list_date,
                "published": about.date,
                "status": about.status,
                "example_points": "example_points" in about.holds,
                "future_date": "future_date" in about.holds,
                "title": about.title,
                "described": described(about, say, lapses),
                "in_language": about.lang == lang,
                "edition": edition_in_words(rules.edition_on(one.list_date), say),
                "outdated": about.subject in lapses,
                "disputed": "blocking_findings" in remaining(about.holds, about.override_reason),
            }
            for one in reversed(self.releases)
            if (about := one.manifest).number not in superseded
            for rules in [rulebook_of(about).ranking]
        )

    def _masthead(self, lang: str, title: str) -> Masthead:
        return Masthead(
            title=self._brand.name or title,
            lang=lang,
            brand=self._brand,
            day=self._newest.date,
            revision=self._newest.store_revision,
            invented=any(one.invented for one in self.manifests),
        )

    def _site(
        self, lang: str, ran: Sequence[Report], lapses: Mapping[str, Lapse], *, invented: bool
    ) -> Site:
        say, numbers = catalogue(lang), [one.number for one in self.manifests]
        masthead = replace(
            self._masthead(lang, say("Results and rankings")),
            invented=invented,
            example_points=uses_example_points(self._rulebook),
        )
        reports = [without_cautions(_placed(report), masthead) for report in ran]
        reports.sort(key=lambda report: report.layout.order)
        reports.append(releases_report(f"{PREFIX}releases", self.manifests, say, lapses))
        last = {one.subject: one for one in self.manifests}
        withdrawn = {
            page: withdrawn_page(name, last.get(championship), say)
            for page, (championship, name) in withdrawn_pages(self.manifests, self.store).items()
        }
        around = Surroundings(self._languages, self._base, self._withholding.redirects(), withdrawn)
        return Site(masthead, reports, around, files=self.entrance.files, releases=numbers)

    def _list_of_releases(self) -> Pages:
        """The Challenge Series has only a list of its releases."""
        newest, say = self._newest, catalogue(self._newest.lang)
        report = releases_report("superseded", self.manifests, say, {})
        title = Title(newest.title, described(newest, say, {}), kicker=say("Latest release"))
        return Pages(
            self._masthead(newest.lang, say("Official publications")),
            [replace(report, exhibits=[title, *report.exhibits[1:]])],
            releases=[one.number for one in self.manifests],
            downloads={f"releases/{newest.number}/index.html": say("Open the release")},
        )


def _placed(report: Report) -> Report:
    name, order = _BORROWED.get(report.name, (report.name, report.layout.order))
    return replace(report, name=name, layout=report.layout.model_copy(update={"order": order}))
