"""A championship workbook to fill in, with drop-down lists and a sheet of help."""

import io
import math
from datetime import UTC, date, datetime
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, EVENTS, RESULTS
from analytics.facts.spellings import table_name, usual
from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.intake.layouts.championship_sheets import OWN_TABLES
from analytics.intake.layouts.forms import BY_TABLE, SEATS, local_header
from analytics.language.catalogue import Catalogue, catalogue
from analytics.render.blank_help import STEPS, TABLE_HELP

# How far down a sheet the lists and checks reach.
_LAST_ROW = 20_000
_HELP_WIDTH = 100
_BLUE, _PALE = "#1f3a5f", "#dde5ef"
_RESULTS = (
    *("event", "round", "table", *SEATS, "points_a", "points_b"),
    *(f"{name}_{seat}" for name in ("penalty", "incident") for seat in SEATS),
)
_NEEDED = {RESULTS: _RESULTS[:9]}
_FORMS = {
    Kind.DATE: "yyyy-mm-dd",
    Kind.WHOLE: "0",
    Kind.PENALTY: "General",
    Kind.DECIMAL: "General",
}


def blank_columns(table: FactTable) -> list[FactColumn]:
    if table is RESULTS:
        return [next(c for c in BY_TABLE.columns if c.name == name) for name in _RESULTS]
    return [c for c in table.columns if (table, c.name) != (CHAMPIONSHIP, "invented")]


def blank_workbook(lang: str) -> bytes:
    say, content = catalogue(lang), io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        _add_help(book, say)
        for table in OWN_TABLES:
            _add_table(book, table, say)
    return content.getvalue()


def _add_help(book: Any, say: Catalogue) -> None:
    sheet = book.add_worksheet(usual("words", "help", lang=say.lang))
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    plain = {"text_wrap": True, "valign": "top", "bottom": 1, "bottom_color": _PALE}
    label = book.add_format({**plain, "bold": True, "font_color": _BLUE})
    link = book.add_format({**plain, "bold": True, "font_color": _BLUE, "underline": 1})
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, 1, _HELP_WIDTH)
    title = book.add_format({"bold": True, "font_size": 16, "font_color": _BLUE})
    sheet.set_row(0, 26)
    sheet.write_string(0, 0, say("How to fill in this workbook"), title)
    steps = [(say(label), say(text)) for label, text in STEPS.items()]
    tables = [
        (table_name(table.name, say.lang), say(TABLE_HELP[table.name])) for table in OWN_TABLES
    ]
    for row, (name, text) in enumerate([*steps, *tables], 2):
        sheet.set_row(row, 15 * math.ceil(len(text) / _HELP_WIDTH) + 8)
        if (name, text) in tables:
            sheet.write_url(row, 0, f"internal:'{name}'!A2", link, name)
        else:
            sheet.write_string(row, 0, name, label)
        sheet.write_string(row, 1, text, book.add_format(plain))


def _add_table(book: Any, table: FactTable, say: Catalogue) -> None:
    sheet = book.add_worksheet(table_name(table.name, say.lang))
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    if table.required or table is RESULTS:
        sheet.set_tab_color(_BLUE)
    for at, column in enumerate(blank_columns(table)):
        header = local_header(column.name, say.lang)
        # Text cells keep the zeros of an id like 007.
        style = book.add_format({"num_format": _FORMS.get(column.kind, "@")})
        sheet.set_column(at, at, 32 if column.name == "name" else max(13, len(header) + 3), style)
        is_needed = column.required or column.name in _NEEDED.get(table, ())
        colours = {"bg_color": _BLUE, "font_color": "white"} if is_needed else {"bg_color": _PALE}
        sheet.write_string(0, at, header, book.add_format({"bold": True, **colours}))
        if check := _validation(table, column, say):
            sheet.data_validation(1, at, _LAST_ROW, at, check)


def _validation(table: FactTable, column: FactColumn, say: Catalogue) -> dict[str, object] | None:
    if column.choices:
        values = list(column.choices.written_in(say.lang).values())
        # A level may be any word.
        return {"validate": "list", "source": values, "show_error": column.kind is Kind.CHOICE}
    if column.kind is Kind.FLAG:
        return {
            "validate": "list",
            "source": [usual("words", word, lang=say.lang) for word in ("yes", "no")],
        }
    if column.name == "event" and table is not EVENTS:
        return {"validate": "list", "source": _ids_of(EVENTS, say)}
    if column.kind is Kind.ATHLETE and table is not ATHLETES:
        return {"validate": "list", "source": _ids_of(ATHLETES, say), "show_error": False}
    if column.kind is Kind.WHOLE and column.minimum is not None:
        error = say("Type a whole number, {least} or more.", least=column.minimum)
        least = {"criteria": ">=", "value": column.minimum}
        return {"validate": "integer", **least, "error_message": error}
    if column.kind is Kind.DATE:
        earliest = {"criteria": ">", "value": date(1900, 3, 1)}
        return {
            "validate": "date",
            **earliest,
            "error_message": say("Type a date, like 2025-10-26."),
        }
    return None


def _ids_of(table: FactTable, say: Catalogue) -> str:
    sheet = table_name(table.name, say.lang)
    letter = xl_col_to_name([column.name for column in table.columns].index(table.key[0]))
    return f"='{sheet}'!${letter}$2:${letter}${_LAST_ROW}"
