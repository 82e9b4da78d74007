"""Exhibits as HTML, for a page of the site or for a notebook's output."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from analytics.language.catalogue import Catalogue
from analytics.render.html import cells
from analytics.render.html.links import PageLinks
from analytics.reporting.cells import parser
from analytics.reporting.exhibits import Column, Exhibit, Heading, Item, Link, Links, Table
from analytics.reporting.file_names import slug
from analytics.reporting.outline import ungrouped
from analytics.reporting.tables import joined

TEMPLATES = Path(__file__).parent / "templates"
LONG_TABLE = 15  # rows; a longer table can be searched
SHORT_LINK = 32  # letters; links no longer than this stand in a line


@cache
def templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@cache
def asset(*names: str) -> Markup:
    return Markup("".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names))


@lru_cache(maxsize=500)  # thousands of pages have the same columns
def _head(*columns: Column) -> Markup:
    macros: Any = templates().get_template("exhibits.html").module
    return Markup(macros.head(columns, cells.classes))


class Body:
    """Renders one page's exhibits, and keeps its headings for the page's contents."""

    def __init__(
        self,
        say: Catalogue,
        links: PageLinks | None = None,
        data_address: Callable[[Table], str | None] = lambda _: None,
    ) -> None:
        """`data_address` leads to a table's CSV and JSON files, less their endings."""
        self.say = say
        self.links = links or PageLinks()
        self.data_address = data_address
        self.contents: dict[str, str] = {}
        self._anchors: Counter[str] = Counter()

    def render(self, exhibits: Sequence[Exhibit]) -> Markup:
        macros: Any = templates().get_template("exhibits.html").module
        parts: list[Markup] = []
        for kind, run in groupby(ungrouped(exhibits), lambda exhibit: exhibit.kind):
            shown = Markup().join(getattr(macros, kind)(exhibit, self) for exhibit in run)
            parts.append(macros.podiums(shown) if kind == "podium" else shown)
        return Markup().join(parts)

    def href(self, link: Link | None) -> str | None:
        return self.links.href(link.page, link.subject) if link else None

    def anchor(self, heading: Heading) -> str:
        name = slug(heading.text) or "section"
        self._anchors[name] += 1
        anchor = f"{name}.{self._anchors[name]}".removesuffix(".1")
        if heading.level == 2:
            self.contents[anchor] = heading.text
        return anchor

    def prose(self, markdown: str) -> Markup:
        return Markup(parser().render(markdown))

    def head(self, table: Table) -> Markup:
        return _head(*table.columns)

    def is_long(self, table: Table) -> bool:
        return table.height > LONG_TABLE

    def lacks_a_link(self, items: Sequence[Item]) -> bool:
        return not all(self.href(item.link) for item in items)

    def is_line(self, links: Links) -> bool:
        return all(not item.detail and len(item.text) <= SHORT_LINK for item in links.items)

    def opener_label(self, table: Table) -> str:
        return table.title or self.say("Show the details")

    def name_column(self, table: Table) -> int:
        """The column that says whose row it is, which stays in view while the others scroll."""
        return next((at for at, c in enumerate(table.columns[:3], 1) if c.style == "text"), 0)

    def abbreviated(self, table: Table) -> list[Column]:
        """The columns whose label on a phone needs a key."""
        columns = [*table.columns, *(table.breakdown.columns if table.breakdown else ())]
        # "Fed." for "Federation" needs none.
        unclear = (
            c for c in columns if len(c.short) == 1 or not c.label.startswith(c.short.rstrip("."))
        )
        return list({c.short: c for c in unclear}.values())

    def plain_rows(self, table: Table) -> Markup:
        return Markup("".join([f"<tr>{row}</tr>\n" for row in cells.rows(table, self.links)]))

    def opening_rows(self, table: Table, breakdown: Table) -> Iterator[tuple[Markup, Markup]]:
        """Each row's cells, with the rows that it opens on."""
        inner: dict[str, list[str]] = {}
        folded = cells.rows(breakdown, self.links, is_folded=True)
        for key, row in zip(breakdown.values[table.by], folded, strict=True):
            inner.setdefault(joined(key), []).append(f"<tr>{row}</tr>")
        for key, row in zip(table.values[table.by], cells.rows(table, self.links), strict=True):
            yield Markup(row), Markup("".join(inner.get(joined(key), ())))
