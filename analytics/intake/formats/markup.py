"""Tables in a web page, or in Excel 2003 XML. Several programs save these under the name .xls."""

import re
from typing import TYPE_CHECKING

from analytics.intake import limits
from analytics.intake.formats.sheet import Grid, UnreadableError, check_size, too_large

if TYPE_CHECKING:
    from bs4 import Tag


def is_markup(text: str) -> bool:
    return text[:1000].lstrip().startswith("<") and bool(re.search(r"(?i)<table[\s>]", text))


def markup_grids(text: str) -> list[Grid]:
    """A row's `line` is its row as a spreadsheet shows it, which is how these files are opened."""
    if len(text) > limits.MARKUP_BYTES:
        raise too_large("characters of HTML", limits.MARKUP_BYTES)
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    if len(re.findall(r"(?i)<table[\s>]", text)) > len(re.findall(r"(?i)</table\s*>", text)):
        raise UnreadableError("This stops in the middle of its table.", "Export it again.")
    try:
        page = BeautifulSoup(_closed(text), "html.parser")
    except ParserRejectedMarkup as error:
        raise UnreadableError("This web page is damaged.", "Export it again.") from error
    if sheets := page.find_all("worksheet"):
        return [_grid(sheet.find_all("row"), str(sheet.get("ss:name", ""))) for sheet in sheets]
    return [_grid([row for row in page.find_all("tr") if not row.find("table")], None)]


def _closed(text: str) -> str:
    """HTML lets a cell's or a row's end tag be left out, but this parser would then nest them."""
    text = re.sub(r"(?i)<\?xml[^>]*>|</t[dhr]\s*>", "", re.sub(r"(?i)<br\s*/?>", " ", text))
    text = re.sub(r"(?i)<t[dh](?=[\s>/])", "</td><td", text)
    return re.sub(r"(?i)<tr(?=[\s>/])", "</tr><tr", text)


def _grid(table_rows: "list[Tag]", tab: str | None) -> Grid:
    rows: list[list[str]] = []
    lines: list[int] = []
    # For each position under a merged cell: its text, and the last line that it covers.
    merged: dict[int, tuple[str, int]] = {}
    for table_row in table_rows:
        line = _count(table_row, "ss:index") or (lines[-1] + 1 if lines else 1)
        texts = {at: text for at, (text, last) in merged.items() if last >= line}
        at = 0
        for cell in table_row.find_all(["td", "cell"]):
            at = max(at, _count(cell, "ss:index") - 1)
            while at in texts:
                at += 1
            texts[at] = (cell.find("data") or cell).get_text()
            down = max(_count(cell, "rowspan") - 1, _count(cell, "ss:mergedown"))
            merged[at] = texts[at], line + down
            at += max(_count(cell, "colspan"), _count(cell, "ss:mergeacross") + 1)
        check_size(line, width := max(texts, default=-1) + 1)
        rows.append([texts.get(position, "") for position in range(width)])
        lines.append(line)
    return Grid.of_rows(rows, lines, tab)


def _count(tag: "Tag", attribute: str) -> int:
    given = str(tag.get(attribute, ""))
    return int(given) if re.fullmatch(r"[0-9]{1,9}", given) else 0
