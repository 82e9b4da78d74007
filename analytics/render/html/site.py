"""A folder of pages: one for each report, and one for each of its subjects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from babel.numbers import get_decimal_symbol

from analytics.render.html.body import Body, asset, templates
from analytics.reporting.exhibits import Exhibit, Item, Link, Links, Title
from analytics.reporting.file_names import file_names
from analytics.reporting.publication import Masthead, Report, title_of

GENERATOR = '<meta name="generator" content="dominorank">'
_FOLDERS = ("index", "assets", "data", "notebooks")
_STYLES = ("page.css", "exhibits.css")


class Site:
    """The first report is the front page. `Link("file", path)` leads to one of `files`.

    A report's page stands alone, so that it can be sent by itself. The many subjects' pages share
    one style sheet, script and logo.
    """

    def __init__(
        self,
        masthead: Masthead,
        reports: Sequence[Report],
        *,
        files: Sequence[str] = (),
        downloads: Mapping[str, str] | None = None,
    ) -> None:
        self.masthead = masthead
        self.reports = [self._with_own_page(report) for report in reports if any(report.pages())]
        self.files = files
        self.downloads = downloads or {}

    def written(self) -> Iterator[tuple[str, bytes]]:
        for report in self.reports:
            for subject, exhibits in report.pages():
                page = self._page(report, subject, exhibits)
                yield self._addresses[report.name, subject], page.encode()
        if any(report.subjects for report in self.reports):
            yield "assets/site.css", asset(*_STYLES).encode()
            yield "assets/site.js", asset("tables.js").encode()
            yield f"assets/logo.{self.masthead.brand.logo_format}", self.masthead.brand.logo

    def _with_own_page(self, report: Report) -> Report:
        if report.exhibits:
            return report
        titles = {one: title_of(page) or Title(one) for one, page in report.subjects.items()}
        cards = [Item(t.text, Link(report.name, one), t.subtitle) for one, t in titles.items()]
        return replace(report, exhibits=[Links(cards)])

    @cached_property
    def _addresses(self) -> dict[tuple[str, str | None], str]:
        found: dict[tuple[str, str | None], str] = {("file", file): file for file in self.files}
        stems = file_names((report.name for report in self.reports), taken=_FOLDERS)
        for report in self.reports:
            stem = stems[report.name]
            found[report.name, None] = f"{'index' if report is self.reports[0] else stem}.html"
            for subject, name in file_names(report.subjects).items():
                found[report.name, subject] = f"{stem}/{name}.html"
                found.setdefault((report.layout.subject, subject), f"{stem}/{name}.html")
        return found

    @cached_property
    def _menu(self) -> list[tuple[str, str, str]]:
        return [
            (report.name, report.label(self.masthead.say), self._addresses[report.name, None])
            for report in self.reports
            if report.layout.menu
        ]

    def _page(self, report: Report, subject: str | None, exhibits: Sequence[Exhibit]) -> str:
        say, root = self.masthead.say, "" if subject is None else "../"
        own = self._addresses[report.name, subject]

        def address(page: str, of: str | None) -> str | None:
            target = self._addresses.get((page, of))
            return root + target if target and target != own else None

        title = title_of(exhibits) or Title(subject or report.label(say))
        body = Body(say, address)
        content = body.render([exhibit for exhibit in exhibits if exhibit is not title])
        return (
            templates()
            .get_template("page.html")
            .render(
                masthead=self.masthead,
                say=say,
                generator=GENERATOR,
                decimal=get_decimal_symbol(say.locale),
                root=root,
                address=address,
                report=report,
                title=title,
                content=content,
                contents=body.contents,
                menu=self._menu,
                downloads=self.downloads,
                is_front=own == "index.html",
                style=asset(*_STYLES),
                script=asset("tables.js"),
            )
        )
