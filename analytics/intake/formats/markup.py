"""Tables in a web page, or in Excel 2003 XML. Several programs save these under the name .xls."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from analytics.intake.context import UnreadableError
from analytics.intake.formats import limits
from analytics.intake.formats.appearance import as_shown
from analytics.intake.formats.sheet import Appearance, Grid, Merge
from analytics.language import N_, _

Attributes = dict[str, str | None]


def markup_grids(text: str) -> list[Grid]:
    """A row's `line` is its row as a spreadsheet shows it, which is how these files are opened."""
    limits.check(len(text), limits.MARKUP_BYTES, N_("This page has more than {most} bytes."))
    parser = _Tables()
    try:
        parser.feed(text)
        parser.close()
    except (AssertionError, ValueError, ArithmeticError) as error:
        raise UnreadableError(_("This web page is damaged."), _("Export it again.")) from error
    if parser.open_tables > 0:
        raise UnreadableError(_("This stops in the middle of its table."), _("Export it again."))
    return [Grid.of_rows(page.rows, page.tab, page.look) for page in parser.pages]


@dataclass
class _Page:
    tab: str | None = None
    look: Appearance = field(default_factory=Appearance)
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    # For each position, the last line that a cell merged from above covers.
    covered: dict[int, int] = field(default_factory=dict)


class _Tables(HTMLParser):
    """Collects the text of each cell. HTML lets the end tag of a cell or a row be left out."""

    def __init__(self) -> None:
        super().__init__()
        self.pages, self.open_tables = [_Page()], 0
        self._line = self._next = 0
        self._cell: int | None = None
        self._formats: dict[str | None, str] = {}
        self._style: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, page = dict(attrs), self.pages[-1]
        match tag:
            case "worksheet":
                sheets = [page for page in self.pages if page.tab is not None]
                self.pages, self._line = [*sheets, _Page(given.get("ss:name") or "")], 0
            case "table":
                self.open_tables += 1
                # A row that holds a whole table only lays out the page.
                if self._cell is not None and page.rows.pop(self._line, None) is not None:
                    self._line, self._cell = self._line - 1, None
            case "tr" | "row":
                self._start_row(given, page)
            case "td" | "th" | "cell":
                self._start_cell(given, page)
            case "br":
                self.handle_data(" ")
            case "style" | "comment" | "script":
                self._style, self._cell = given.get("ss:id"), None
            case "numberformat":
                written = given.get("ss:format") or ""
                self._formats[self._style] = written.replace("Percent", "0%")
            case "data" if given.get("ss:type") != "Number":
                self._style = None

    def _start_row(self, given: Attributes, page: _Page) -> None:
        self._line = _count(given, "ss:index") or self._line + 1
        self._next, self._cell = 0, None
        if _count(given, "ss:hidden") or re.search(r"display: ?none", given.get("style") or ""):
            page.look.hidden_lines.add(self._line)

    def _start_cell(self, given: Attributes, page: _Page) -> None:
        at = max(self._next, _count(given, "ss:index") - 1)
        while page.covered.get(at, 0) >= self._line > 0:
            at += 1
        bottom = self._line + max(_count(given, "rowspan") - 1, _count(given, "ss:mergedown"))
        right = at + max(_count(given, "colspan") - 1, _count(given, "ss:mergeacross"))
        limits.check_size(self._line, at + 1)
        if (bottom, right) != (self._line, at):
            page.look.merges.append(Merge(self._line, bottom, at, right))
            page.covered |= dict.fromkeys(range(at, min(right, limits.COLUMNS) + 1), bottom)
        page.rows.setdefault(self._line, {})[at] = ""
        self._cell, self._next, self._style = at, right + 1, given.get("ss:styleid")

    def handle_endtag(self, tag: str) -> None:
        self.open_tables -= tag == "table"
        if tag in ("td", "th", "tr", "data", "cell", "row", "table"):
            self._cell = None

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            number_format = self._formats.get(self._style, "") if data.strip() else ""
            self.pages[-1].rows[self._line][self._cell] += as_shown(data, number_format) or data


def _count(given: Attributes, attribute: str) -> int:
    text = given.get(attribute) or ""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0
