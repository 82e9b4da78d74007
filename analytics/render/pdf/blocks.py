"""Exhibits as the plain data that bulletin.typ sets."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from analytics.reporting import exhibits as ex
from analytics.reporting.cells import parser
from analytics.reporting.outline import without_idle_headings
from analytics.reporting.tables import NUMERIC, cell_texts, joined

Block = dict[str, Any]

FONT = "Libertinus Serif"  # it comes with Typst, so it is the same on every machine
WIDEST_TEXT = 30  # letters; longer text wraps


def printed(exhibits: Sequence[ex.Exhibit]) -> list[ex.Exhibit]:
    """What paper gets: no exhibit that is for the screen, nor a heading left with nothing."""
    return without_idle_headings(_unfolded(exhibits))


def _unfolded(exhibits: Sequence[ex.Exhibit]) -> Iterator[ex.Exhibit]:
    for exhibit in exhibits:
        if not exhibit.bulletin:
            continue
        if isinstance(exhibit, ex.Details):
            yield ex.Heading(exhibit.summary, 3)
        if isinstance(exhibit, ex.Details | ex.Group):
            yield from _unfolded(exhibit.exhibits)
        else:
            yield exhibit


def blocks(exhibits: Sequence[ex.Exhibit], folder: Path) -> list[Block]:
    """Pictures are saved in `folder`."""
    found: list[Block] = []
    for kind, run in groupby(exhibits, lambda exhibit: exhibit.kind):
        made = [_block(exhibit, folder) for exhibit in run]
        found += [{"kind": "podiums", "podiums": made}] if kind == "podium" else made
    return found


def _block(exhibit: ex.Exhibit, folder: Path) -> Block:
    match exhibit:
        case ex.Table() if exhibit.height:
            return _table(exhibit)
        case ex.Table():
            return asdict(ex.Paragraph(exhibit.empty, small=True))
        case ex.Prose():
            return _markup(SyntaxTreeNode(parser().parse(exhibit.markdown))) | {"kind": "prose"}
        case ex.Figure():
            svg = re.sub(r'font-family="[^"]*"', f'font-family="{FONT}"', exhibit.svg)
            size = re.search(r'<svg[^>]*?\swidth="([\d.]+)(px)?"', svg)
            image = {"file": saved(svg.encode(), "svg", folder), "width": size and float(size[1])}
            return asdict(exhibit) | image | {"svg": "", "phone_svg": ""}
        case ex.Picture():
            file = saved(base64.b64decode(exhibit.base64), exhibit.format, folder)
            return asdict(ex.Figure("", exhibit.alt)) | {"file": file, "width": None}
        case _:
            return asdict(exhibit)


def saved(content: bytes, suffix: str, folder: Path) -> str:
    name = f"{len(list(folder.iterdir()))}.{suffix}"
    (folder / name).write_bytes(content)
    return name


def _markup(node: SyntaxTreeNode) -> Block:
    text = "" if node.children or node.is_root or node.is_nested else node.content
    return {
        "type": node.type,
        "text": text,
        "children": [_markup(child) for child in node.children],
    }


def _table(table: ex.Table) -> Block:
    columns = [column for column in table.columns if column.bulletin]
    return {
        "kind": "table",
        "title": table.title,
        "note": " ".join(filter(None, (table.note, *(column.note for column in columns)))),
        "height": table.height,
        "columns": [_column(table, column) for column in columns],
    }


def _column(table: ex.Table, column: ex.Column) -> Block:
    # The font lacks the triangles.
    signs = str.maketrans("▲▼", "↑↓")
    cells = [text.translate(signs) for text in cell_texts(table, column)]
    under = [joined(line) for line in table.values.get(column.under, ())]
    longest = max(*map(len, cells), *(len(line) * 0.8 for line in under), 2)
    label = max(*map(len, column.label.split()), len(column.label) / 2, 0)
    return {
        "label": column.label,
        "align": "center" if column.medal else "right" if column.style in NUMERIC else "left",
        "letters": max(min(longest, WIDEST_TEXT), label * 0.95) + 2,
        "strong": column.strong,
        "medal": column.medal,
        "cells": cells,
        "under": under,
    }
