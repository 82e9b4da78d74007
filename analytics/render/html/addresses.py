"""The addresses of the site's pages, which never change, and the sitemap that lists them."""

from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

from analytics.render.html.pages import Files
from analytics.reporting.file_names import file_names, slug
from analytics.reporting.publication import Report

PREFIX = "site-"  # of a site notebook's name
# The address of each kind of subject's page. The parts of a subject are divided by slashes, and
# an event's last part is a round or "final".
_PATTERNS = {
    "championship": "championships/{}/index.html",
    "event": "championships/{}/{}/round-{}.html",
    "listing": "ranking/{}/{}.html",
}
_PLACES = {"championship": "ID", "event": "ID/EVENT/N", "listing": "DATE/LIST"}


def _pattern(report: Report) -> str:
    folder = slug(report.name.removeprefix(PREFIX))
    return _PATTERNS.get(report.layout.subject, f"{folder}/{{}}.html")


def subject_addresses(report: Report, subjects: Iterable[str]) -> dict[str, str]:
    pattern = _pattern(report)
    parts = {subject: _parts(subject, pattern.count("{}")) for subject in subjects}
    # An id is spelt so that it differs from the others in its own folder.
    siblings: dict[tuple[str, ...], set[str]] = {}
    for path in parts.values():
        for depth, part in enumerate(path):
            siblings.setdefault(path[:depth], set()).add(part)
    spelt = {folder: file_names(ids, taken=("index",)) for folder, ids in siblings.items()}
    return {
        subject: _filled(pattern, (spelt[path[:depth]][part] for depth, part in enumerate(path)))
        for subject, path in parts.items()
    }


def _parts(subject: str, count: int) -> tuple[str, ...]:
    """Of several parts only the second, an event's id, may hold a slash itself."""
    if count == 1:
        return (subject,)
    first, _, rest = subject.partition("/")
    return first, *rest.rsplit("/", count - 2)


def own_address(report: Report, *, is_front: bool) -> str:
    return "index.html" if is_front else f"{slug(report.name.removeprefix(PREFIX))}/index.html"


def described_address(report: Report, subject: str | None, *, is_front: bool) -> str:
    """With words in capitals for the ids, as in `athletes/ID.html`."""
    if subject is None:
        return own_address(report, is_front=is_front)
    places = _PLACES.get(report.layout.subject, "ID").split("/")
    if report.layout.subject == "event" and subject.endswith("/final"):
        places[-1] = "final"
    return _filled(_pattern(report), places)


def _filled(pattern: str, parts: Iterable[str]) -> str:
    return pattern.format(*parts).replace("/round-final.html", "/index.html")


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
