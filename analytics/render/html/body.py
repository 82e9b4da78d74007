"""Exhibits as HTML, for a page of the site or for a notebook's output."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from analytics.language.catalogue import Catalogue
from analytics.render.html import cells
from analytics.reporting.exhibits import Exhibit, Heading, Link, Table
from analytics.reporting.file_names import slug
from analytics.reporting.markdown import parser
from analytics.reporting.outline import ungrouped
from analytics.reporting.tables import joined

TEMPLATES = Path(__file__).parent / "templates"
LONG_TABLE = 15  # rows; a longer table can be searched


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


class Body:
    """Renders one page's exhibits, and keeps its headings for the page's contents."""

    classes = staticmethod(cells.classes)

    def __init__(self, say: Catalogue, address: cells.Address = lambda *_: None) -> None:
        self.say = say
        self.address = address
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
        return self.address(link.page, link.subject) if link else None

    def anchor(self, heading: Heading) -> str:
        name = slug(heading.text) or "section"
        self._anchors[name] += 1
        anchor = f"{name}.{self._anchors[name]}".removesuffix(".1")
        if heading.level == 2:
            self.contents[anchor] = heading.text
        return anchor

    def prose(self, markdown: str) -> Markup:
        return Markup(parser().render(markdown))

    def is_long(self, table: Table) -> bool:
        return table.height > LONG_TABLE

    def rows(self, table: Table) -> Iterator[tuple[Markup, list[Markup]]]:
        """Each row's cells, with the rows that it opens on."""
        own = cells.rows(table, self.address)
        if not table.breakdown:
            return ((row, []) for row in own)
        inner: dict[str, list[Markup]] = {}
        keys = table.breakdown.values[table.by]
        for key, row in zip(keys, cells.rows(table.breakdown, self.address), strict=True):
            inner.setdefault(joined(key), []).append(row)
        return zip(own, (inner.get(joined(k), []) for k in table.values[table.by]), strict=True)
