"""The datasets as one formatted workbook, in which text is never a formula or a link."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

import polars as pl
import xlsxwriter

from analytics.language import N_
from analytics.render.datasets import Dataset, dictionary
from analytics.reporting.exhibits import Column
from analytics.reporting.publication import Masthead
from analytics.reporting.tables import joined, word_for

LONGEST_SHEET_NAME = 31
HEAD_ROW = 4  # below the title, the imprint and the cautions
_MEDALS = {1: "#F7DC7A", 2: "#DDE2E8", 3: "#EDBF98"}
_LABELS = {
    "sheet": N_("Sheet"),
    "table": N_("Data table"),
    "rows": N_("Rows"),
    "column": N_("Column"),
    "label": N_("Heading"),
    "type": N_("Type"),
    "meaning": N_("Meaning"),
}


def workbook(masthead: Masthead, tables: Sequence[Dataset]) -> bytes:
    content, say = io.BytesIO(), masthead.say
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        created = datetime.combine(masthead.day, time())
        about = {"title": masthead.title, "author": masthead.brand.name or "dominorank"}
        book.set_properties({**about, "created": created})
        writer = _Writer(book, masthead)
        contents = writer.sheet(say("Contents"), masthead.title)
        sheets = [writer.fill(writer.sheet(_tab(one, say.lang), one.title), one) for one in tables]
        listing = pl.DataFrame(
            {
                "sheet": [sheet.name for sheet in sheets],
                "table": [one.title for one in tables],
                "rows": [one.frame.height for one in tables],
            }
        )
        writer.fill(contents, _own_table(listing, masthead))
        link = book.add_format({"font_color": "blue", "underline": 1, "indent": 1})
        for row, sheet in enumerate(sheets, HEAD_ROW + 1):
            contents.write_url(row, 0, f"internal:'{sheet.name}'!A1", link, sheet.name)
        meanings = writer.sheet(say("Data dictionary"), say("Data dictionary"))
        writer.fill(meanings, _own_table(dictionary(tables), masthead))
    return content.getvalue()


def _own_table(frame: pl.DataFrame, masthead: Masthead) -> Dataset:
    return Dataset("", "", [Column(n, masthead.say(_LABELS[n])) for n in frame.columns], frame)


def _tab(table: Dataset, lang: str) -> str:
    """A table's name is English, so any other language has as much of its title as fits."""
    if lang == "en":
        return table.name
    # Excel forbids these signs in a sheet's name.
    parts = re.sub(r"[][:*?/\\']", " ", table.title).split(" · ")
    # A report's long title says less than the rest does, but an event's or a list's is short.
    while any(len(part) > LONGEST_SHEET_NAME // 2 for part in parts[:-1]):
        parts.pop(0)
    name = " ".join(" ".join(parts).split()) or table.name
    return name if len(name) <= LONGEST_SHEET_NAME else f"{name[: LONGEST_SHEET_NAME - 1]}…"


def _labelled_apart(columns: Sequence[Column]) -> Iterator[Column]:
    """A page may head a name and its code alike, but a pivot table needs each heading once."""
    taken = set()
    for column in columns:
        is_taken = column.label in taken
        yield replace(column, label=f"{column.label} ({column.name})") if is_taken else column
        taken.add(column.label)


class _Writer:
    def __init__(self, book: Any, masthead: Masthead) -> None:
        self.book, self.masthead = book, masthead

    def sheet(self, name: str, title: str) -> Any:
        masthead, style = self.masthead, self.book.add_format
        sheet = self.book.add_worksheet(self._free_name(name))
        big = {"bold": True, "font_size": 15, "font_color": masthead.brand.deep}
        sheet.set_row(0, 24)
        sheet.write_string(0, 0, title, style(big))
        imprint = " · ".join(filter(None, (masthead.brand.name, masthead.title, masthead.imprint)))
        sheet.write_string(1, 0, imprint, style({"font_color": "#586373"}))
        sheet.write_string(2, 0, " ".join(masthead.cautions), style({"font_color": "#8A4B00"}))
        sheet.hide_gridlines(2)
        sheet.freeze_panes(HEAD_ROW + 1, 0)
        sheet.repeat_rows(0, HEAD_ROW)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&R&P / &N")
        return sheet

    def _free_name(self, wanted: str) -> str:
        taken = {"history", *(sheet.name.lower() for sheet in self.book.worksheets())}
        name, turn = wanted[:LONGEST_SHEET_NAME], 1
        while name.lower() in taken:
            turn += 1
            name = f"{wanted[: LONGEST_SHEET_NAME - 1 - len(str(turn))]}~{turn}"
        return name

    def fill(self, sheet: Any, table: Dataset) -> Any:
        for at, column in enumerate(_labelled_apart(table.columns)):
            self._column(sheet, at, column, table.frame[column.name])
        sheet.set_row(HEAD_ROW, 32)
        sheet.autofilter(HEAD_ROW, 0, HEAD_ROW + table.frame.height, len(table.columns) - 1)
        if len(table.columns) > 8:
            sheet.set_landscape()
        return sheet

    def _column(self, sheet: Any, at: int, column: Column, series: pl.Series) -> None:
        head = {"bold": True, "font_color": "white", "text_wrap": True, "valign": "top"}
        # A heading stands over its figures, and the margin parts a number from the text after it.
        side = {"align": "right" if series.dtype.is_numeric() else "left", "indent": 1}
        head |= {"bg_color": self.masthead.brand.deep, **side}
        sheet.write_string(HEAD_ROW, at, column.label, self.book.add_format(head))
        look = {"bottom": 1, "bottom_color": "#DFE2E6", "bold": column.strong, **side}
        look["num_format"] = _number_format(column, series)
        plain = self.book.add_format(look)
        medals = {p: self.book.add_format(look | {"bg_color": c}) for p, c in _MEDALS.items()}
        values = [self._value(column, value) for value in series.to_list()]
        for row, value in enumerate(values, HEAD_ROW + 1):
            style = medals.get(value, plain) if column.medal else plain
            # `write` would turn text that looks like a formula or an address into one.
            (sheet.write_string if isinstance(value, str) else sheet.write)(row, at, value, style)
        longest = max((len(v) if isinstance(v, str) else 9 for v in values), default=0)
        word = max(map(len, column.label.split()), default=0)
        sheet.set_column(at, at, min(70, max(longest + 3, word + 5, len(column.label) / 2 + 6)))

    def _value(self, column: Column, value: Any) -> Any:
        say = self.masthead.say
        if value is None:
            return None
        if column.words:
            return word_for(value, column, say)
        if column.style == "date":
            return date.fromisoformat(value)
        if isinstance(value, bool):
            return say.value(value)
        return joined(value) if isinstance(value, list) else value


def _number_format(column: Column, series: pl.Series) -> str:
    """Excel shows these with the reader's own separators."""
    if column.style == "date":
        return "yyyy-mm-dd"
    if not series.dtype.is_numeric() or column.style == "text":
        return "General"
    is_whole = column.style == "percent" or (series.drop_nulls() % 1 == 0).all()
    decimals = (0 if is_whole else 2) if column.decimals is None else column.decimals
    number = re.sub(r"\.$", "", f"#,##0.{'0' * decimals}")
    if column.style in ("signed", "movement"):
        return f"+{number};-{number};{number}"
    return f"{number}%" if column.style == "percent" else number
