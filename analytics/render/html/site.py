"""The permanent site in one language: its addresses, its search, and the data beside its pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from xml.sax.saxutils import escape

from anyascii import anyascii

from analytics.language.catalogue import Catalogue, catalogue
from analytics.render.datasets import DICTIONARY, Dataset, data_of, dictionary, frame_of, merged
from analytics.render.html.body import Body
from analytics.render.html.links import PageLinks
from analytics.render.html.pages import Addresses, Files, Pages
from analytics.render.html.search import assignment
from analytics.reporting.exhibits import (
    Column,
    Exhibit,
    Item,
    Link,
    Links,
    Note,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.file_names import file_names, slug
from analytics.reporting.outline import walk
from analytics.reporting.publication import Masthead, Report, title_of
from analytics.reporting.tables import table

PREFIX = "site-"
# The kinds of subject that the search box finds, in the order that it lists them.
_FOUND = ("federation", "championship", "athlete")
# The address of each kind of subject's page. The parts of a subject are divided by slashes, and
# an event's last part is a round or "final".
_PATTERNS = {
    "championship": "championships/{}/index.html",
    "event": "championships/{}/{}/round-{}.html",
    "listing": "ranking/{}/{}.html",
}
_PLACES = {"championship": "ID", "event": "ID/EVENT/N", "listing": "DATE/LIST"}


@dataclass(frozen=True)
class Surroundings:
    """What one language's pages must know of the rest of the folder."""

    languages: Sequence[str]
    base: str = ""  # the address of the folder on the web, with its last slash
    merged: Mapping[str, str] = field(default_factory=dict)  # athletes' old ids, with the new


class Site(Pages):
    """A report called `site-NAME` has its pages in the folder NAME, and is `Link("NAME")`."""

    def __init__(
        self,
        masthead: Masthead,
        reports: Sequence[Report],
        around: Surroundings,
        *,
        files: Sequence[str] = (),
        releases: Sequence[int] = (),
    ) -> None:
        """`files` and `releases` lie in the folder above, which all languages share."""
        documented = [*reports, _data_report(reports, masthead.say)]
        super().__init__(masthead, documented, files=files, releases=releases)
        self._around = around
        self._found: list[tuple[int, list[str]]] = []

    _shares_assets = True
    _top = "../"

    @cached_property
    def addresses(self) -> Addresses:
        meanings = (f"{DICTIONARY}.csv", f"{DICTIONARY}.json")
        found: Addresses = {("file", file): file for file in meanings}
        for report in self.reports:
            name, kind = report.name.removeprefix(PREFIX), report.layout.subject
            if report.exhibits:
                own = "index.html" if report is self.reports[0] else f"{slug(name)}/index.html"
                found[report.name, None] = found[name, None] = own
            for subject, address in _subject_addresses(report, report.subjects).items():
                found[report.name, subject] = address
                found.setdefault((kind, subject), address)
        return self._outside | found

    def written(self) -> Files:
        yield from super().written()
        yield from self._redirects()
        entries = [entry for _, entry in sorted(self._found, key=lambda found: found[0])]
        yield "assets/search-index.js", assignment("const searchIndex", entries).encode()
        yield from data_of(DICTIONARY, dictionary(_documented(self.reports, self._say)))

    def entrance(self, exhibits: Sequence[Exhibit] = ()) -> bytes:
        """The front page as it lies above the languages' folders, with `exhibits` at its end."""
        front, root = self.reports[0], f"{self.masthead.lang}/"
        body = Body(self._say, PageLinks(self.addresses, "index.html", root))
        return self._site_page(front, None, [*front.exhibits, *exhibits], body, top="")

    def listed(self) -> list[str]:
        """The addresses that a sitemap gives."""
        pages = {to for (kind, _), to in self.addresses.items() if kind not in ("file", "release")}
        return [f"{self.masthead.lang}/{page}" for page in sorted(pages)]

    @property
    def _say(self) -> Catalogue:
        return self.masthead.say

    def _files(self, report: Report, subject: str | None, exhibits: Sequence[Exhibit]) -> Files:
        own, kind = self.addresses[report.name, subject], report.layout.subject
        links = self._links(report, subject, "../" * own.count("/"))
        stems = {id(one): _data_stem(own, name) for name, one in _data_tables(exhibits).items()}
        body = Body(self._say, links, lambda one: stems.get(id(one), "").rpartition("/")[2])
        yield own, self._site_page(report, subject, exhibits, body)
        for one in _data_tables(exhibits).values():
            yield from data_of(stems[id(one)], frame_of(one))
        if subject is not None and kind in _FOUND and (title := title_of(exhibits)):
            # An athlete's federation is the first that their page leads to.
            codes = {"federation": [subject], "athlete": list(links.federations)[:1]}.get(kind)
            keys = [subject, *(codes if codes is not None else [title.subtitle])]
            keys += [] if title.text.isascii() else _romanised(title.text)
            detail = " · ".join(filter(None, (title.kicker, title.subtitle)))
            self._found.append(
                (_FOUND.index(kind), [own, title.text, detail, *dict.fromkeys(keys)])
            )

    def _site_page(
        self,
        report: Report,
        subject: str | None,
        exhibits: Sequence[Exhibit],
        body: Body,
        **options: Any,
    ) -> bytes:
        links = body.links
        site = {
            "languages": {
                lang: catalogue(lang).word("language", "name") for lang in self._around.languages
            },
            "top": options.pop("top", f"{links.root}../"),
            "base": self._around.base,
            "canonical": options.pop("canonical", links.own),
        }
        section = self.addresses.get((links.own.partition("/")[0], None), "index.html")
        options |= {"site": site, "section": section, "template": "site.html"}
        return self._page(report, subject, exhibits, body, stands_alone=False, **options)

    def _redirects(self) -> Files:
        """A merged athlete's old address leads to the new one."""
        for report in (one for one in self.reports if one.layout.subject == "athlete"):
            moved = {o: n for o, n in self._around.merged.items() if n in report.subjects}
            for old, own in _subject_addresses(report, moved).items():
                new = self.addresses["athlete", moved[old]]
                if own in self._taken:
                    continue
                title = title_of(report.subjects[moved[old]]) or Title(moved[old])
                text = self._say("This record has moved to a new address.")
                page: list[Exhibit] = [title, Note(text, link=Link("athlete", moved[old]))]
                body = Body(self._say, PageLinks(self.addresses, own, "../"))
                yield (
                    own,
                    self._site_page(report, old, page, body, redirect=f"../{new}", canonical=new),
                )

    @cached_property
    def _taken(self) -> set[str]:
        return set(self.addresses.values())


def _pattern(report: Report) -> str:
    folder = slug(report.name.removeprefix(PREFIX))
    return _PATTERNS.get(report.layout.subject, f"{folder}/{{}}.html")


def _subject_addresses(report: Report, subjects: Iterable[str]) -> dict[str, str]:
    pattern = _pattern(report)
    parts = {subject: _parts(subject, pattern.count("{}")) for subject in subjects}
    # An id is spelt so that it differs from the others in its own folder.
    siblings: dict[tuple[str, ...], set[str]] = {}
    for path in parts.values():
        for depth, part in enumerate(path):
            siblings.setdefault(path[:depth], set()).add(part)
    spelt = {folder: file_names(ids, taken=("index",)) for folder, ids in siblings.items()}
    return {
        subject: pattern.format(
            *(spelt[path[:depth]][part] for depth, part in enumerate(path))
        ).replace("/round-final.html", "/index.html")
        for subject, path in parts.items()
    }


def _parts(subject: str, count: int) -> tuple[str, ...]:
    """Of several parts only the second, an event's id, may hold a slash itself."""
    if count == 1:
        return (subject,)
    first, _, rest = subject.partition("/")
    return first, *rest.rsplit("/", count - 2)


def _romanised(name: str) -> list[str]:
    """The script spells alphabets in Latin letters by itself, but not syllables or characters."""
    if max(name) < "\u0590":
        return []
    latin = anyascii(name)
    return [latin, "".join(f" {letter}" if letter.isupper() else letter for letter in latin)]


def _data_tables(exhibits: Sequence[Exhibit]) -> dict[str, Table]:
    """A page's tables that come as data too, by their names. The first of a name has it."""
    tables = [x for x in walk(exhibits) if isinstance(x, Table) and slug(x.data) and x.height]
    return {slug(one.data): one for one in reversed(tables)}


def _data_stem(page: str, name: str) -> str:
    """`athletes/7.html` has `athletes/7.matches`, and `ranking/index.html` has `ranking/list`."""
    folder, slash, file = page.removesuffix(".html").rpartition("/")
    return f"{folder}{slash}{name if file == 'index' else f'{file}.{name}'}"


def _documented(reports: Sequence[Report], say: Catalogue) -> list[Dataset]:
    """One of each kind of data file, named by the pattern of its address, with every column."""
    found: dict[str, dict[tuple[str, ...], Table]] = {}
    for report in reports:
        folder = "" if report is reports[0] else f"{slug(report.name.removeprefix(PREFIX))}/"
        places = _PLACES.get(report.layout.subject, "ID").split("/")
        for subject, exhibits in report.pages():
            page = _pattern(report).format(*places)
            if subject is None:
                page = f"{folder}index.html"
            elif report.layout.subject == "event" and subject.endswith("/final"):
                page = page.replace("round-N", "index")
            for name, one in _data_tables(exhibits).items():
                found.setdefault(_data_stem(page, name), {}).setdefault(tuple(one.values), one)
    return [merged(stem, [*tables.values()], say) for stem, tables in sorted(found.items())]


def _data_report(reports: Sequence[Report], say: Catalogue) -> Report:
    meanings = dictionary(_documented(reports, say))
    columns = [
        Column("column", say("Column"), under="type"),
        Column("meaning", say("Meaning")),
    ]
    exhibits: list[Exhibit] = [
        Title(say("Open data")),
        Paragraph(
            say(
                "A table with CSV and JSON under it comes in both forms, in UTF-8, with English"
                " column names and plain numbers. The files lie beside their page, and their"
                " addresses never change. Add .csv or .json to an address below."
            )
        ),
        Links(
            [Item(f"dictionary.{x}", Link("file", f"data/dictionary.{x}")) for x in ("csv", "json")]
        ),
    ]
    for (name,), rows in meanings.group_by("table", maintain_order=True):
        exhibits.append(table(rows, columns, say, title=name))
    return Report(f"{PREFIX}data", exhibits)


def sitemap(base: str, addresses: Sequence[str]) -> Files:
    """`sitemap.xml`. Past the 50,000 addresses that one file may hold, it lists further files."""

    def listing(outer: str, inner: str, targets: Iterable[str]) -> bytes:
        lines = "".join(f"<{inner}><loc>{escape(base + to)}</loc></{inner}>\n" for to in targets)
        head = '<?xml version="1.0" encoding="UTF-8"?>\n'
        space = "http://www.sitemaps.org/schemas/sitemap/0.9"
        return f'{head}<{outer} xmlns="{space}">\n{lines}</{outer}>\n'.encode()

    parts = [addresses[at : at + 50_000] for at in range(0, len(addresses), 50_000)]
    if len(parts) == 1:
        yield "sitemap.xml", listing("urlset", "url", addresses)
        return
    names = [f"sitemap-{number}.xml" for number, _ in enumerate(parts, 1)]
    yield "sitemap.xml", listing("sitemapindex", "sitemap", names)
    yield from (
        (name, listing("urlset", "url", part)) for name, part in zip(names, parts, strict=True)
    )
