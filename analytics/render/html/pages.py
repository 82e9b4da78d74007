"""A folder of pages: one for each report, and one for each of its subjects."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from analytics.language.catalogue import Catalogue
from analytics.render.html.body import Body, asset, templates
from analytics.render.html.links import PageLinks
from analytics.render.html.search import script, script_words
from analytics.reporting.exhibits import Exhibit, Item, Link, Links, Table, Title
from analytics.reporting.file_names import file_names
from analytics.reporting.publication import Masthead, Report, title_of

GENERATOR = '<meta name="generator" content="dominorank">'
STYLES = ("page.css", "exhibits.css")

PageKey = tuple[str, str | None]  # a report's name or a kind of subject, and the subject
Addresses = dict[PageKey, str]
DataKind = tuple[str, Hashable]  # the pattern of a data file's address, and its columns
Files = Iterator[tuple[str, bytes]]


@dataclass
class Noted:
    """What later files need to know of the pages that have been written."""

    rows: dict[str, set[str]] = field(default_factory=dict)  # the athletes on each page
    federations: set[str] = field(default_factory=set)
    search: dict[str, list[str]] = field(default_factory=dict)  # each page's entry
    # The first page with each kind of data file, and its table.
    data: dict[DataKind, tuple[str, Table]] = field(default_factory=dict)

    def add_data(self, kind: DataKind, page: str, table: Table) -> None:
        if kind not in self.data or page < self.data[kind][0]:
            self.data[kind] = page, table

    def add(self, other: "Noted") -> None:
        """The outcome is the same however the pages were shared out."""
        self.rows |= other.rows
        self.federations |= other.federations
        self.search |= other.search
        for kind, sample in other.data.items():
            self.add_data(kind, *sample)


class Pages:
    """The first report is the front page. `Link("file", path)` leads to one of `files`.

    A report's page stands alone, so that it can be sent by itself. The many subjects' pages share
    one style sheet, script and logo. `Link("release", number)` leads to one of `releases`, or to a
    page with that subject, which then shows the release in a frame below its own exhibits.
    """

    _top = ""  # the way to `files` and `releases`

    def __init__(
        self,
        masthead: Masthead,
        reports: Sequence[Report],
        *,
        files: Sequence[str] = (),
        releases: Sequence[int] = (),
        downloads: Mapping[str, str] | None = None,
    ) -> None:
        self.masthead = masthead
        self.reports = [self._with_own_page(report) for report in reports if any(report.pages())]
        self._outside: Addresses = {("file", file): self._top + file for file in files} | {
            ("release", str(number)): f"{self._top}releases/{number}/index.html"
            for number in releases
        }
        self.downloads = downloads or {}
        self.noted = Noted()

    def stages(self) -> list[list[PageKey]]:
        """Athletes come last, when it is known which pages have a row for each of them."""
        others: list[PageKey] = []
        athletes: list[PageKey] = []
        for report in self.reports:
            stage = athletes if report.layout.subject == "athlete" else others
            stage += [(report.name, None)] if report.exhibits else []
            stage += ((report.name, subject) for subject in report.subjects)
        return [others, athletes]

    def files(self, pages: Sequence[PageKey]) -> Files:
        """Those of one stage can be written in any order, or at once."""
        reports = {report.name: report for report in self.reports}
        for name, subject in pages:
            yield from self._files(reports[name], subject, reports[name].page(subject))

    def last_files(self) -> Files:
        if self._shares_assets:
            yield "assets/site.css", asset(*STYLES).encode()
            yield "assets/site.js", script(self.noted.federations).encode()
            yield f"assets/logo.{self.masthead.brand.logo_format}", self.masthead.brand.logo

    @property
    def _shares_assets(self) -> bool:
        return any(one.subjects and one.layout.subject != "release" for one in self.reports)

    def _with_own_page(self, report: Report) -> Report:
        if report.exhibits:
            return report
        titles = {one: title_of(page) or Title(one) for one, page in report.subjects.items()}
        cards = [Item(t.text, Link(report.name, one), t.subtitle) for one, t in titles.items()]
        return replace(report, exhibits=[Links(cards)])

    @cached_property
    def addresses(self) -> Addresses:
        found: Addresses = {}
        taken = ("index", "assets", "data", "notebooks")
        stems = file_names((report.name for report in self.reports), taken)
        for report in self.reports:
            stem = stems[report.name]
            found[report.name, None] = f"{'index' if report is self.reports[0] else stem}.html"
            for subject, name in file_names(report.subjects).items():
                found[report.name, subject] = f"{stem}/{name}.html"
                found.setdefault((report.layout.subject, subject), f"{stem}/{name}.html")
        return self._outside | found

    @cached_property
    def _menu(self) -> list[tuple[str, str]]:
        return [
            (report.label(self.masthead.say), self.addresses[report.name, None])
            for report in self.reports
            if report.layout.menu
        ]

    def _files(self, report: Report, subject: str | None, exhibits: Sequence[Exhibit]) -> Files:
        own = self.addresses[report.name, subject]
        body = Body(self.masthead.say, self._links(report, subject, "../" * own.count("/")))
        stands_alone = subject is None or not self._shares_assets
        yield own, self._page(report, subject, exhibits, body, stands_alone=stands_alone)

    def _links(self, report: Report, subject: str | None, root: str) -> PageLinks:
        athlete = subject if report.layout.subject == "athlete" else None
        own = self.addresses[report.name, subject]
        return PageLinks(self.addresses, own, root, self.noted.rows, athlete)

    def _page(
        self,
        report: Report,
        subject: str | None,
        exhibits: Sequence[Exhibit],
        body: Body,
        **options: Any,
    ) -> bytes:
        """`options` are further values for the template."""
        say, links = self.masthead.say, body.links
        title = title_of(exhibits) or Title(subject or report.label(say))
        content = body.render([exhibit for exhibit in exhibits if exhibit is not title])
        self.noted.federations.update(links.federations)
        values = {
            "masthead": self.masthead,
            "words": _furniture(say),
            "generator": GENERATOR,
            "links": links,
            "layout": report.layout,
            "title": title,
            "content": content,
            "contents": body.contents,
            "menu": self._menu,
            "section": self.addresses.get((report.name, None)),
            "downloads": self.downloads,
            "is_front": links.own == "index.html",
            "site": None,
            **options,
        }
        if report.layout.subject == "release" and subject:
            values["frame"] = links.root + self._outside["release", subject]
        if options["stands_alone"]:
            values |= {"style": asset(*STYLES), "script": script(links.federations)}
        return templates().get_template(values.get("template", "page.html")).render(values).encode()


@cache
def _furniture(say: Catalogue) -> dict[str, Any]:
    """The words around a page's content, and under `script` those that its script writes."""
    return {
        "skip": say("Skip to the content"),
        "menu": say("Sections"),
        "contents": say("On this page"),
        "made_with": say("Made with dominorank"),
        "languages": say("Languages"),
        "search": say("Find an athlete, federation or championship"),
        "script": script_words(say),
    }
