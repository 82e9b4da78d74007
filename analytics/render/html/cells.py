"""The rows of an HTML table. They are the bulk of a site, so no template is run for them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Any

from analytics.render.html.links import PageLinks
from analytics.reporting.exhibits import Column, Table
from analytics.reporting.tables import NUMERIC, cell_texts, joined, tones

# From a text that is already escaped, and the subject that it stands for, to a link.
_Linker = Callable[[str, Any], str]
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
    columns = [_cells(table, c, _linker(c.link, links, is_folded)) for c in table.columns]
    return list(map("".join, zip(*columns, strict=True)))


def _linker(page: str, links: PageLinks, is_folded: bool) -> _Linker:
    marks_rows = page == "athlete" and not is_folded and not links.athlete

    def link(text: str, subject: Any) -> str:
        if not text or subject is None or not (target := links.href(page, str(subject))):
            return text
        if marks_rows and (row := links.new_row(str(subject))):
            return f'<a id="{row}" href="{target}">{text}</a>'
        return f'<a href="{target}">{text}</a>'

    return link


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
    """Thousands of pages repeat the same numbers and dates, so each is worded once."""
    values = table.values[column.name]
    if column.style == "text":
        return list(map(_escaped, cell_texts(table, column)))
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

    def linked(cell: str, value: Any, subject: Any) -> str:
        if not isinstance(subject, list):
            return link(cell, subject)
        if not isinstance(value, list) or len(value) != len(subject):
            return cell
        members = zip(value, subject, strict=True)
        parts = [link(_escaped(name), one) for name, one in members if name]
        text = " / ".join(parts)
        # Beside a name that is no link, colour alone would have to tell them apart.
        is_mixed = 0 < text.count("</a>") < len(parts)
        return f'<span class="mixed">{text}</span>' if is_mixed else text

    return list(map(linked, cells, values, subjects))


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
