"""The rows under a header, without repeated headers, round headings, totals and notes."""

import re
from collections.abc import Mapping

import polars as pl

from analytics.facts.table import Kind
from analytics.intake.cells.words import any_of, round_in, spaced
from analytics.intake.context import LISTED_ROWS, Intake, quoted
from analytics.intake.formats import limits
from analytics.intake.layouts.forms import OWN_FIGURES
from analytics.intake.layouts.headers import Header
from analytics.language import _

Cells = Mapping[str, str]  # a row's filled cells, by position

_TOTAL = rf"(?i)^(sub-?|grand? )?{any_of('total')}:?$"
_SIGNATURE = re.compile(rf"_{{3}}|\.{{5}}|:$|^\W*{any_of('signature')}\b")
# Signatures are looked for in this many rows at the end.
_FOOT_ROWS = 8
_WHERE = ("round", "table")
_UNIT = r"^([(\[]\D*[)\]]|[-–—=]+)$"
_NUMBER = re.compile(r"[-+\d.,\s%]+")
_REMARK = re.compile(r"^[#*]|^[-=`~]{3}|: |( \S+){6}")
# A row typed with another separator, or with spaces, is a single cell but is not a remark.
_WHOLE_ROW = re.compile(
    r"(^|[,;\t|])\s*\d+\s*[,;\t|].*[,;\t|]|[,;\t|].*[,;\t|]\s*\d+$|^\d+ .* \d+$"
)


def body_of(header: Header, intake: Intake) -> pl.DataFrame:
    """The rows of data. `heading` is the round named by a line such as `Ronda 2` above them."""
    sheet = header.sheet
    count = sheet.cells["line"].head(limits.HEADER_ROWS).to_list().index(header.line) + 1
    top, rows = _filled(sheet.cells.head(count)), sheet.cells.slice(count)
    suspects = _filled(_may_be_no_data(rows, top))
    _refuse_data_above(top, header, intake)
    headings = {
        line: number
        for line, cells in (top | suspects).items()
        if (number := _heading(cells, header))
    }
    # Each page of a printout repeats the title and the header.
    repeated = [_lowered(cells) for cells in top.values()]
    skipped = [n for n, cells in suspects.items() if n in headings or _lowered(cells) in repeated]
    others = {line: suspects[line] for line in sorted(suspects.keys() - set(skipped))}
    asides = [n for n, cells in others.items() if _is_note(cells, header) or _is_total(n, others)]
    unlabelled = _signatures(rows, header) | _bare_totals(rows, header, [*skipped, *asides])
    others |= unlabelled
    asides = sorted({*asides, *unlabelled} - {*skipped})
    for line in asides[:LISTED_ROWS]:
        text = quoted(_first(others[line]))
        fault = _("'{text}' is taken for a note or a total, and is ignored.", text=text)
        intake.warn(fault, _("If it is data, fill in the rest of its row."), sheet.file, [line])
    if skipped or asides:
        rows = rows.filter(~pl.col("line").is_in([*skipped, *asides]))
    if not headings:
        return rows
    return rows.join_asof(
        pl.DataFrame({"line": [*headings], "heading": [*headings.values()]}), on="line"
    )


def _filled(rows: pl.DataFrame) -> dict[int, Cells]:
    return {
        row.pop("line"): {at: cell for at, cell in row.items() if cell and at != "line"}
        for row in rows.iter_rows(named=True)
    }


def _first(cells: Cells) -> str:
    return next(iter(cells.values()))


def _lowered(cells: Cells) -> Cells:
    return {at: cell.lower() for at, cell in cells.items()}


def _may_be_no_data(rows: pl.DataFrame, top: Mapping[int, Cells]) -> pl.DataFrame:
    """The few rows that need a slow check: they have one cell, or start like a title or total."""
    cells = [column for column in rows.drop("line") if column.null_count() < rows.height]
    if not cells:
        return rows
    starts = [
        case(_first(row)) for row in top.values() for case in (str, str.upper, str.lower, str.title)
    ]
    first = pl.select(pl.coalesce(cells)).to_series() if cells[0].has_nulls() else cells[0]
    words = first.unique()
    odd = words.filter(words.is_in(starts) | words.str.contains(f"{_TOTAL}|{_UNIT}"))
    filled = pl.sum_horizontal(pl.exclude("line").is_not_null().cast(pl.UInt16))
    return rows.filter((filled == 1) | first.is_in(odd.implode()))


def _is_under_names(cells: Cells, header: Header) -> bool:
    return any(header.kinds.get(at) in (Kind.TEXT, Kind.ATHLETE) for at in cells)


def _heading(cells: Cells, header: Header) -> int | None:
    if len(cells) > 1 or "round" not in header.layout.schema:
        return None
    # Under a header of names, `R2` may be somebody's id.
    is_short = not re.search(r"[^\W\d]{3}", text := _first(cells))
    number, rest = round_in(text)
    # A date may follow it.
    is_heading = all(map(str.isdecimal, rest)) and not (is_short and _is_under_names(cells, header))
    return number if is_heading else None


def _is_note(cells: Cells, header: Header) -> bool:
    """A row of (units) or dashes, a remark, or words alone in a column that holds no names."""
    if all(re.fullmatch(_UNIT, cell) for cell in cells.values()):
        return True
    if len(cells) > 1 or len(header.columns) == 1 or _WHOLE_ROW.search(text := _first(cells)[:500]):
        return False
    is_words = re.search(r"[^\W\d]{3}", text) and not _is_under_names(cells, header)
    return bool(is_words or _REMARK.search(text))


def _is_total(line: int, rows: Mapping[int, Cells]) -> bool:
    """`Total` and then only numbers. If the next or previous row starts so, it names an event."""
    first, *others = rows[line].values()
    is_run = any(
        _first(rows[next_to]) == first for next_to in (line - 1, line + 1) if next_to in rows
    )
    are_figures = all(_NUMBER.fullmatch(cell) or cell == first for cell in others)
    return bool(re.match(_TOTAL, first)) and are_figures and not is_run


def _bare_totals(rows: pl.DataFrame, header: Header, skipped: list[int]) -> dict[int, Cells]:
    """Rows that name nobody, and whose numbers add up the rows above or those since a total."""
    names = [at for at, kind in header.kinds.items() if kind in (Kind.TEXT, Kind.ATHLETE)]
    names = [at for at in names if not header.meanings[at].startswith(OWN_FIGURES)]
    if not names:
        return {}
    nameless = rows.filter(pl.all_horizontal(pl.col(names).is_null())).head(limits.HEADER_ROWS)
    scores = [at for at, name in header.meanings.items() if name in ("points_a", "points_b")]
    found: dict[int, Cells] = {}
    for line, cells in _filled(nameless).items():
        figures = {at: cell for at, cell in cells.items() if header.meanings.get(at) not in _WHERE}
        if not figures or not all(map(_NUMBER.fullmatch, figures.values())):
            continue
        above = rows.filter(pl.col("line") < line, ~pl.col("line").is_in([*skipped, *found]))
        runs = (above, above.filter(pl.col("line") > max(found, default=0)))
        if any(run.height and _adds_up(run, figures, scores) for run in runs):
            found[line] = cells
    return found


def _adds_up(rows: pl.DataFrame, totals: Cells, scores: list[str]) -> bool:
    """Whether each total is that of its column, or a lone one is that of all the `scores`."""

    def amount(cells: pl.Series) -> float:
        plain = cells.str.replace_all(r"[.,\s](\d{3})\b", "$1").str.replace_many(
            {",": ".", "−": "-"}
        )
        return round(float(plain.cast(pl.Float64, strict=False).sum()), 2)

    written = {at: amount(pl.Series([total])) for at, total in totals.items()}
    is_grand = bool(scores) and [*written.values()] == [sum(amount(rows[at]) for at in scores)]
    return is_grand or all(amount(rows[at]) == total for at, total in written.items())


def _signatures(rows: pl.DataFrame, header: Header) -> dict[int, Cells]:
    """The last rows, from a line to sign on or a word such as `Firma`, if they hold no data."""
    foot = _filled(rows.tail(_FOOT_ROWS + 1))
    fullest = max(map(len, foot.values()), default=0)
    last_data = max((n for n, cells in foot.items() if _is_data(cells, header, fullest)), default=0)
    foot = {line: cells for line, cells in foot.items() if line > last_data}
    signed = [line for line, cells in foot.items() if any(map(_is_signature, cells.values()))]
    # The row above may hold the signers' names, if it follows a gap or fills the same columns.
    start = min(signed, default=0)
    if start - 1 in foot:
        follows_gap = start - 2 not in {*foot, last_data}
        if follows_gap or foot[start - 1].keys() == foot[start].keys():
            start -= 1
    return {line: cells for line, cells in foot.items() if signed and line >= start}


def _is_signature(cell: str) -> bool:
    return bool(_SIGNATURE.search(cell) or _SIGNATURE.search(spaced(cell)))


def _is_data(cells: Cells, header: Header, fullest: int) -> bool:
    """Whether a row has a figure where one belongs, or fills in all that a row needs."""
    counted = (at for at, kind in header.kinds.items() if kind in (Kind.WHOLE, Kind.DECIMAL))
    if any(_NUMBER.fullmatch(cells.get(at, "").strip(".")) for at in counted):
        return True
    required = {column.name for column in header.layout.columns if column.required}
    has_required = required and required <= {header.meanings.get(at) for at in cells}
    is_labelled = _is_signature(_first(cells)) and not re.search(r"\w$", _first(cells))
    is_signed = is_labelled or all(map(_is_signature, cells.values()))
    return bool(has_required or len(cells) == fullest) and not is_signed


def _refuse_data_above(top: Mapping[int, Cells], header: Header, intake: Intake) -> None:
    """Sorting a sheet can leave its header in the middle."""
    kinds = header.kinds
    for line, cells in top.items():
        filled = [at for at in cells if at in kinds and not cells[at].endswith(":")]
        numbers = [_NUMBER.fullmatch(cells[at]) for at in filled if kinds[at] is Kind.WHOLE]
        if numbers and all(numbers) and len(filled) >= max(3, len(kinds) // 2 + 1):
            fault = _(
                "This looks like data, but the header is below it, on row {line}.", line=header.line
            )
            intake.refuse(fault, _("Move the header to the top."), header.sheet.file, [line])
