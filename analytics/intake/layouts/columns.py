"""Which position of a sheet each column is read from, and what is left unread."""

import re

import polars as pl

from analytics.facts.spellings import spelling_files
from analytics.facts.table import Column
from analytics.intake.cells.words import all_nearest, any_of, spaced
from analytics.intake.context import Intake, quoted
from analytics.intake.formats.sheet import Sheet
from analytics.intake.layouts.forms import local_header
from analytics.intake.layouts.headers import Header, bare, spellings
from analytics.intake.layouts.saved_headers import IGNORE, how_to_map

# Leaving one of these unread would change who wins.
_DECISIVE = ("penalty", "incident", "points", "no_show", "card")


def refuse_missing(sheet: Sheet, header: Header, intake: Intake) -> None:
    unknown = [text for at, text in header.texts.items() if at not in header.meanings]
    for name in header.missing:
        near = (text for text in unknown if _near_columns(text, header) == {name})
        example = quoted(next(near, "Your header"))
        cure = f"Add or rename it, or {how_to_map(example, name)}."
        intake.refuse(f"There is no column '{name}'.", cure, sheet.file, [header.line])


def positions(sheet: Sheet, header: Header, body: pl.DataFrame, intake: Intake) -> dict[str, str]:
    """The position of each column. Every other position that holds anything is reported."""
    filled = [at for at in sheet.positions if body[at].null_count() < body.height]
    chosen = {}
    for column in header.layout.columns:
        if own := [at for at, name in header.meanings.items() if name == column.name]:
            rivals = [at for at in own if at in filled] or own[:1]
            chosen[column.name] = _one_of(rivals, column, sheet, header, body, intake)
    for at in filled:
        if at not in header.meanings:
            _report_unread(at, sheet, header, body, intake)
    return chosen


def _one_of(
    rivals: list[str],
    column: Column,
    sheet: Sheet,
    header: Header,
    body: pl.DataFrame,
    intake: Intake,
) -> str:
    """Of several columns that mean the same, the one that bears the column's usual name."""
    if all(body[at].equals(body[rivals[0]]) for at in rivals[1:]):
        return rivals[0]
    usual = {bare(local_header(column.name, lang)) for lang in spelling_files()}
    first = [at for at in rivals if bare(header.texts[at]) in usual]
    kept = (first or rivals)[0]
    listed = " and ".join(f"'{quoted(header.texts[at])}'" for at in rivals)
    fault = f"The columns {listed} each mean '{column.name}', and they differ."
    other = quoted(header.texts[next(at for at in rivals if at != kept)])
    cure = f"Remove or rename one, or {how_to_map(other, IGNORE)}."
    if len(first) == 1 and not column.name.startswith(_DECISIVE):
        fault += f" Only '{quoted(header.texts[kept])}' is read."
        intake.warn(fault, cure, sheet.file, [header.line])
    else:
        intake.refuse(fault, cure, sheet.file, [header.line])
    return kept


def _report_unread(
    at: str, sheet: Sheet, header: Header, body: pl.DataFrame, intake: Intake
) -> None:
    if at not in header.texts:
        _report_headless(at, sheet, header, body, intake)
        return
    text, where = quoted(header.texts[at]), (sheet.file, [header.line])
    alike = _near_columns(text, header)
    near = min(alike) if len(alike) == 1 and "%" not in text else None
    has_troubles = any(column.name.startswith(_DECISIVE[:2]) for column in header.layout.columns)
    sounds_decisive = re.search(rf"\b({any_of('troubles')}|w ?o\b)", spaced(text))
    if has_troubles and (sounds_decisive or any(name.startswith(_DECISIVE[:2]) for name in alike)):
        guess = f"Did you mean '{near}'? " if near and near.startswith(_DECISIVE) else ""
        intake.refuse(
            f"The column '{text}' is not known, and may hold penalties or incidents.",
            f"{guess}Rename it, or if it changes no result, {how_to_map(text, IGNORE)}.",
            *where,
        )
    else:
        cure = f"If it is '{near}', rename it or" if near else "To hear no more of it,"
        cure += f" {how_to_map(text, near or IGNORE)}."
        intake.warn(f"The column '{text}' is not known, and is ignored.", cure, *where)


def _report_headless(
    at: str, sheet: Sheet, header: Header, body: pl.DataFrame, intake: Intake
) -> None:
    rows = body.select("line", cell=at, file=pl.lit(sheet.file)).drop_nulls("cell")
    if sheet.width_of and int(at) >= sheet.width_of(header.line):
        intake.refuse_rows(
            rows,
            "This row has more cells than the header.",
            'Remove the extra ones, or put "quotes" around a value that holds the separator.',
        )
    else:
        fault = f"Column {int(at) + 1} has no header, and is ignored."
        intake.warn_rows(rows.head(1), fault, "Give it one if it should be read.")


def _near_columns(text: str, header: Header) -> set[str]:
    """The absent columns that `text` is most like. `Puntos` fits either side's points."""
    known = spellings(header.layout)
    unused = [word for word, name in known.items() if name not in {*header.columns, IGNORE}]
    return {known[word] for word in all_nearest(bare(text), unused)}
