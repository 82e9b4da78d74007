"""The rows of an HTML table. They are the bulk of a site, so no template is run for them."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from markupsafe import Markup

from analytics.reporting.exhibits import Column, Table
from analytics.reporting.tables import NUMERIC, cell_texts, joined, tones

# From a kind of page and a subject to that page's address, if the site has it.
Address = Callable[[str, str | None], str | None]


def classes(column: Column) -> str:
    flags = {
        "n": column.style in NUMERIC and not column.medal,
        "pl": column.medal,
        "w": column.wide,
        "b": column.strong,
    }
    return " ".join(name for name, applies in flags.items() if applies)


def rows(table: Table, address: Address) -> list[Markup]:
    """Each row's cells."""
    columns = [_cells(table, column, address) for column in table.columns]
    return [Markup("".join(cells)) for cells in zip(*columns, strict=True)]


def _cells(table: Table, column: Column, address: Address) -> list[str]:
    values = table.values[column.name]
    cells = [escape(text) for text in cell_texts(table, column)]
    if column.link:
        subjects = table.values[column.link_by or column.name]
        cells = [
            _linked(cell, value, subject, lambda one: address(column.link, one))
            for cell, value, subject in zip(cells, values, subjects, strict=True)
        ]
    cells = _decorated(cells, values, column)
    if column.under:
        lines = (escape(joined(line)) for line in table.values[column.under])
        cells = [c + (u and f"<small>{u}</small>") for c, u in zip(cells, lines, strict=True)]
    own = classes(column)
    styles = (f"{own} {tone}".strip() for tone in tones(table, column))
    return [
        f'<td class="{style}">{cell}</td>' if style else f"<td>{cell}</td>"
        for cell, style in zip(cells, styles, strict=True)
    ]


def _linked(cell: str, value: Any, subject: Any, address: Callable[[str], str | None]) -> str:
    if isinstance(subject, list):
        if not isinstance(value, list) or len(value) != len(subject):
            return cell
        members = ((name, one) for name, one in zip(value, subject, strict=True) if name)
        return " / ".join(_linked(escape(name), name, one, address) for name, one in members)
    target = cell and subject is not None and address(str(subject))
    return f'<a href="{target}">{cell}</a>' if target else cell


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
