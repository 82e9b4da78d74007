"""Exhibits from the Markdown, HTML and SVG of a notebook's author. None may fetch anything."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup
from markdown_it.tree import SyntaxTreeNode

from analytics.reporting.brand import picture_format
from analytics.reporting.cells import parser, plain_text
from analytics.reporting.exhibits import (
    Column,
    Exhibit,
    Figure,
    Heading,
    Link,
    Paragraph,
    Picture,
    Prose,
    Table,
    Title,
)

Attachments = Mapping[str, Mapping[str, str]]

_SVG = "http://www.w3.org/2000/svg"
_OUTSIDE = re.compile(r"@import|url\(\s*['\"]?(?!#|data:)[^'\"#]")


def from_markdown(source: str, folder: Path, attachments: Attachments) -> Iterator[Exhibit]:
    lines = source.splitlines()
    for block in SyntaxTreeNode(parser().parse(source)).children:
        if block.type == "heading":
            text = _text(block)
            heading = Heading(text, 2 if block.tag == "h2" else 3, link=_notebook_linked(block))
            yield Title(text) if block.tag == "h1" else heading
        elif block.type == "table":
            yield _table(
                [[_text(c) for c in row.children] for p in block.children for row in p.children]
            )
        elif block.map:
            images = [node for node in block.walk() if node.type == "image"]
            pictures = [shown for i in images for shown in _pictures(i, folder, attachments)]
            if not pictures or _text(block) != " ".join(image.content for image in images):
                yield Prose("\n".join(lines[slice(*block.map)]))
            yield from pictures


def _notebook_linked(node: SyntaxTreeNode) -> Link | None:
    """A link to a notebook, which JupyterLab opens, leads to that notebook's page."""
    addresses = (unquote(str(one.attrs["href"])) for one in node.walk() if one.type == "link")
    return next((Link(Path(one).stem) for one in addresses if one.endswith(".ipynb")), None)


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(plain_text(n.token) for n in node.walk() if n.type == "inline" and n.token)


def _pictures(image: SyntaxTreeNode, folder: Path, attachments: Attachments) -> list[Exhibit]:
    """A picture pasted into the cell, or in a file beside the notebook."""
    address = unquote(str(image.attrs["src"]))
    if pasted := attachments.get(address.removeprefix("attachment:")):
        content = base64.b64decode(next(iter(pasted.values())))
    elif not re.match(r"\w\w+:|//", address) and (folder / address).is_file():
        content = (folder / address).read_bytes()
    else:
        return []
    kind, encoded = picture_format(content), base64.b64encode(content).decode()
    if kind == "svg":
        return from_svg(content.decode(errors="replace"), image.content)
    return [Picture(encoded, "png" if kind == "png" else "jpeg", image.content)] if kind else []


def from_svg(svg: str, alt: str = "") -> list[Exhibit]:
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError:
        return from_html(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [child for child in element if not _is_active(child)]
        named = ((name.rpartition("}")[2], value) for name, value in element.attrib.items())
        element.attrib = {name: value for name, value in named if _stays_inside(name, value)}
    root.set("xmlns", _SVG)
    return [Figure(ElementTree.tostring(root, encoding="unicode"), alt)]


def _is_active(element: ElementTree.Element) -> bool:
    tag = element.tag.rpartition("}")[2]
    return tag in ("script", "foreignObject") or bool(_OUTSIDE.search(element.text or ""))


def _stays_inside(name: str, value: str) -> bool:
    if name in ("href", "src"):
        return value.startswith(("#", "data:"))
    return not name.startswith("on") and not _OUTSIDE.search(value)


def from_html(html: str) -> list[Exhibit]:
    """Its text and its tables. A PDF and a workbook could make nothing of the rest."""
    soup = BeautifulSoup(html, "html.parser")
    for unread in soup(["script", "style"]):
        unread.decompose()
    tables = [
        [[cell.get_text(" ", strip=True) for cell in row(["th", "td"])] for row in found("tr")]
        for found in (table.extract() for table in soup("table"))
    ]
    text = " ".join(soup.get_text(" ").split())
    return [*([Paragraph(text)] if text else []), *(_table(rows) for rows in tables if any(rows))]


def _table(rows: Sequence[Sequence[str]]) -> Table:
    width = max(map(len, rows))
    head, *body = ([*row, *[""] * (width - len(row))] for row in rows)
    return Table(
        columns=[Column(str(at), label, style="text") for at, label in enumerate(head)],
        values={str(at): [row[at] for row in body] for at in range(width)},
    )
