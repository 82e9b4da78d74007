"""The permanent site in one language: its addresses, its search, and the data beside its pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from anyascii import anyascii

from analytics.language.catalogue import Catalogue, catalogue
from analytics.render.datasets import DICTIONARY, data_of, dictionary, frame_of
from analytics.render.html.addresses import (
    PREFIX,
    described_address,
    own_address,
    subject_addresses,
)
from analytics.render.html.body import Body
from analytics.render.html.links import PageLinks
from analytics.render.html.open_data import (
    DATA_REPORT,
    data_report,
    data_stem,
    data_tables,
    documented,
)
from analytics.render.html.pages import Addresses, Files, PageKey, Pages
from analytics.render.html.search import assignment
from analytics.reporting.exhibits import (
    Exhibit,
    Item,
    Link,
    Links,
    Note,
    Table,
    Title,
)
from analytics.reporting.publication import Masthead, Report, title_of

# The kinds of subject that the search box finds, in the order that it lists them.
_FOUND = ("federation", "championship", "athlete")


@dataclass(frozen=True)
class Surroundings:
    """What one language's pages must know of the rest of the folder."""

    languages: Sequence[str]
    base: str = ""  # the address of the folder on the web, with its last slash
    merged: Mapping[str, str] = field(default_factory=dict)  # athletes' old ids, with the new
    # What stands in place of a withdrawn page, by its kind and subject.
    withdrawn: Mapping[tuple[str, str], Sequence[Exhibit]] = field(default_factory=dict)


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
        reports = [*reports, data_report([], masthead.say)]
        super().__init__(masthead, reports, files=files, releases=releases)
        self._around = around

    _shares_assets = True
    _top = "../"

    def _with_own_page(self, report: Report) -> Report:
        return super()._with_own_page(report) if report.layout.menu else report

    @cached_property
    def addresses(self) -> Addresses:
        meanings = (f"{DICTIONARY}.csv", f"{DICTIONARY}.json")
        found: Addresses = {("file", file): file for file in meanings}
        for report in self.reports:
            name, kind = report.name.removeprefix(PREFIX), report.layout.subject
            if report.exhibits:
                own = own_address(report, is_front=report is self.reports[0])
                found[report.name, None] = found[name, None] = own
            for subject, address in subject_addresses(report, report.subjects).items():
                found[report.name, subject] = address
                found.setdefault((kind, subject), address)
        return self._outside | found

    def stages(self) -> list[list[PageKey]]:
        """The page that documents the data files waits until they are known."""
        return [[key for key in stage if key[0] != DATA_REPORT] for stage in super().stages()]

    def last_files(self) -> Files:
        samples = ((stem, one) for (stem, _), (_, one) in sorted(self.noted.data.items()))
        datasets = documented(samples, self._say)
        data = data_report(datasets, self._say)
        yield from self._files(data, None, data.exhibits)
        yield from super().last_files()
        for report in self.reports:
            yield from self._former_addresses(report)
        found = (
            self.addresses[report.name, subject]
            for kind in _FOUND
            for report in self.reports
            if report.layout.subject == kind
            for subject in report.subjects
        )
        entries = [self.noted.search[page] for page in found if page in self.noted.search]
        yield "assets/search-index.js", assignment("const searchIndex", entries).encode()
        yield from data_of(DICTIONARY, dictionary(datasets))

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
        stems = {id(one): data_stem(own, name) for name, one in data_tables(exhibits).items()}
        body = Body(self._say, links, lambda one: stems.get(id(one), "").rpartition("/")[2])
        yield own, self._site_page(report, subject, exhibits, body)
        pattern = described_address(report, subject, is_front=report is self.reports[0])
        for name, one in data_tables(exhibits).items():
            self.noted.add_data((data_stem(pattern, name), _filled_columns(one)), own, one)
            yield from data_of(stems[id(one)], frame_of(one))
        if subject is not None and kind in _FOUND and (title := title_of(exhibits)):
            # An athlete's federation is the first that their page leads to.
            codes = {"federation": [subject], "athlete": list(links.federations)[:1]}.get(kind)
            keys = [subject, *(codes if codes is not None else [title.subtitle])]
            keys += [] if title.text.isascii() else _romanised(title.text)
            detail = " · ".join(filter(None, (title.kicker, title.subtitle)))
            self.noted.search[own] = [own, title.text, detail, *dict.fromkeys(keys)]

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

    def _former_addresses(self, report: Report) -> Files:
        """An address that has lost its page says why, and leads on."""
        kind, say = report.layout.subject, self._say
        if kind == "athlete":
            moved = {o: n for o, n in self._around.merged.items() if n in report.subjects}
            for old, own in self._vacant(report, moved):
                yield from self._redirect(report, own, moved[old])
        withdrawn = {id: page for (of, id), page in self._around.withdrawn.items() if of == kind}
        for id, own in self._vacant(report, withdrawn):
            yield own, self._notice(report, own, withdrawn[id])
        if kind in _FOUND:
            # `K1` had the address `k1` until `k1` came, and both gained a hash.
            alike: dict[str, list[str]] = {}
            for id in report.subjects:
                alike.setdefault(id.lower(), []).append(id)
            for id, own in self._vacant(report, [id for id in alike if len(alike[id]) > 1]):
                cards = [
                    Item(_title(report, one).text, Link(report.name, one), one) for one in alike[id]
                ]
                page: list[Exhibit] = [Title(say("Which one do you mean?")), Links(cards)]
                yield own, self._notice(report, own, page)

    def _vacant(self, report: Report, ids: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of `ids` with the address that it would have, unless a page is there."""
        addresses = subject_addresses(report, ids).items()
        return ((id, own) for id, own in addresses if own not in self._taken)

    def _redirect(self, report: Report, own: str, athlete: str) -> Files:
        """A data file cannot redirect, so it is written at the old address too."""
        new = self.addresses["athlete", athlete]
        text = self._say("This record has moved to a new address.")
        page: list[Exhibit] = [_title(report, athlete), Note(text, link=Link("athlete", athlete))]
        yield own, self._notice(report, own, page, redirect=f"../{new}", canonical=new)
        for name, one in data_tables(report.page(athlete)).items():
            yield from data_of(data_stem(own, name), frame_of(one))

    def _notice(self, report: Report, own: str, page: Sequence[Exhibit], **options: Any) -> bytes:
        body = Body(self._say, PageLinks(self.addresses, own, "../" * own.count("/")))
        return self._site_page(report, None, page, body, **options)

    @cached_property
    def _taken(self) -> set[str]:
        return set(self.addresses.values())


def _title(report: Report, subject: str) -> Title:
    return title_of(report.page(subject)) or Title(subject)


def _filled_columns(table: Table) -> tuple[tuple[str, bool], ...]:
    """Each column, and whether it has a value. An empty one does not show its type."""
    return tuple((name, values.count(None) < len(values)) for name, values in table.values.items())


def _romanised(name: str) -> list[str]:
    """The script spells alphabets in Latin letters by itself, but not syllables or characters."""
    if max(name) < "\u0590":
        return []
    latin = anyascii(name)
    return [latin, "".join(f" {letter}" if letter.isupper() else letter for letter in latin)]
