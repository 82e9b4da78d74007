"""The rows of an HTML table. They are the bulk of a site, so no template is run for them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from html import escape
from itertools import chain, islice
from types import NoneType
from typing import Any

from analytics.render.html.links import PageLinks
from analytics.reporting.exhibits import Column, Table
from analytics.reporting.tables import NUMERIC, cell_texts, joined, tones

# From texts that are already escaped, and the subjects that they stand for, to links.
_Linker = Callable[[Sequence[str], Sequence[Any]], list[str]]
_escaped = lru_cache(maxsize=50_000)(escape)


def classes(column: Column) -> str:
    flags = {
        "n": column.style in NUMERIC and not column.medal,
        "pl": column.medal,
        "w": column.wide,
        "b": column.strong,
    }
    return " ".join(name for name, applies in flags.items() if applies)


def rows(table: Table, links: PageLinks, *, is_folded: bool = False) -> list[str]:
    """Each row's cells, as HTML. No link leads to a row that `is_folded` inside another."""
    columns = [_cells(table, c, partial(_anchors, links, c.link, is_folded)) for c in table.columns]
    return list(map("".join, zip(*columns, strict=True)))


def _anchors(
    links: PageLinks, page: str, is_folded: bool, texts: Sequence[str], subjects: Sequence[Any]
) -> list[str]:
    ids = [
        str(one) if text and one is not None else ""
        for text, one in zip(texts, subjects, strict=True)
    ]
    linked = zip(texts, ids, links.hrefs(page, ids), strict=True)
    if page != "athlete" or is_folded or links.athlete:
        return [f'<a href="{to}">{text}</a>' if to else text for text, _id, to in linked]
    return [
        f'<a{links.row_attribute(id)} href="{to}">{text}</a>' if to else text
        for text, id, to in linked
    ]


def _cells(table: Table, column: Column, link: _Linker) -> list[str]:
    values = table.values[column.name]
    cells = _texts(table, column)
    if column.link:
        cells = _linked(cells, values, table.values[column.link_by or column.name], link)
    cells = _decorated(cells, values, column)
    if column.under and any(below := table.values[column.under]):
        lines = [_escaped(joined(line)) for line in below]
        if column.under_link_by:
            lines = _linked(lines, below, table.values[column.under_link_by], link)
        cells = [c + (u and f"<small>{u}</small>") for c, u in zip(cells, lines, strict=True)]
    own, toned = classes(column), tones(table, column)
    styles = {tone: f"{own} {tone}".strip() for tone in set(toned)}
    tags = {tone: f'<td class="{style}">' if style else "<td>" for tone, style in styles.items()}
    return [f"{tags[tone]}{cell}</td>" for cell, tone in zip(cells, toned, strict=True)]


def _texts(table: Table, column: Column) -> list[str]:
    """Thousands of pages repeat the same names, numbers and dates, so each is worded once."""
    values = table.values[column.name]
    # A list can be no key, and as keys 1 and 1.0 are the same.
    if column.style == "text" and set(map(type, values)) - {str, NoneType}:
        return list(map(escape, cell_texts(table, column)))
    known = _worded(column, table.lang)
    if new := list(set(values).difference(known)):
        texts = cell_texts(replace(table, values={column.name: new}), column)
        known.update(zip(new, map(escape, texts), strict=True))
    return list(map(known.__getitem__, values))


@lru_cache(maxsize=500)
def _worded(column: Column, lang: str) -> dict[Any, str]:
    return {}


def _linked(
    cells: list[str], values: Sequence[Any], subjects: Sequence[Any], link: _Linker
) -> list[str]:
    """A cell that lists several members gets a link for each."""
    if list not in set(map(type, subjects)):
        return link(cells, subjects)
    members = [
        [(name, id) for name, id in zip(names, ids, strict=True) if name]
        if isinstance(names, list) and len(names) == len(ids or ())
        else []
        for names, ids in zip(values, subjects, strict=True)
    ]
    everyone = list(chain.from_iterable(members))
    anchors = iter(link([_escaped(name) for name, _id in everyone], [id for _name, id in everyone]))
    texts = [" / ".join(islice(anchors, len(own))) for own in members]
    # Beside a name that is no link, colour alone would have to tell them apart.
    return [
        f'<span class="mixed">{text}</span>' if 0 < text.count("</a>") < len(own) else text or cell
        for cell, text, own in zip(cells, texts, members, strict=True)
    ]


def _decorated(cells: list[str], values: Sequence[Any], column: Column) -> list[str]:
    pairs = zip(cells, values, strict=True)
    if column.medal:
        return [f'<b class="medal m{int(v)}">{c}</b>' if v in (1, 2, 3) else c for c, v in pairs]
    if column.style == "date":
        return [f'<time datetime="{escape(v)}">{c}</time>' if v else c for c, v in pairs]
    if column.bar and (most := max((v for v in values if v and v > 0), default=0)):
        bar = '{}<i class="bar" style="--v:{:.0%}"></i>'
        return [bar.format(c, max(v or 0, 0) / most) for c, v in pairs]
    return cells
