"""Named tables as a new folder of CSV files or one new workbook, which read back unchanged."""

import codecs
import io
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.language import _

WORKBOOK_ROWS = 1_048_576

# An apostrophe keeps such a cell from running as a formula. Reading takes one off again.
_FORMULA = r"^('*[=+@-])"
# A workbook's cells are typed, so there it guards only the text that reading would alter.
_ALTERED = r"""^('+[=+@-]|=")"""


def write_tables(
    tables: Mapping[str, pl.DataFrame], out: Path, texts: Mapping[str, str] | None = None
) -> None:
    """Writes all or nothing, and never over anything. `out` is a workbook if it ends in .xlsx.

    `texts` are further files by name. In a workbook each is a sheet with a line a row.
    """
    if out.suffix.lower() in (".csv", ".xls", ".ods", ".zip"):
        raise DominorankError(_("{out}: Name a folder, or a workbook that ends in .xlsx.", out=out))
    is_workbook = out.suffix.lower() == ".xlsx"
    if out.exists() and (is_workbook or not out.is_dir() or any(out.iterdir())):
        raise DominorankError(
            _("{out}: This exists already. Choose another name, or remove it.", out=out)
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(out.parent, ".export-") as scratch:
        draft = scratch / "draft"
        (_write_workbook if is_workbook else _write_folder)(tables, texts or {}, draft)
        if out.is_dir():
            for file in list(draft.iterdir()):
                move(file, out / file.name)
        else:
            move(draft, out)


def _as_written(rows: pl.DataFrame, guarded: str) -> pl.DataFrame:
    return rows.with_columns(
        pl.col(pl.String).str.replace(guarded, "'$1"),
        pl.col(pl.Boolean).replace_strict({True: "yes", False: "no"}, default=None),
        pl.col(pl.Datetime).dt.to_string("%Y-%m-%d %H:%M:%S%.f UTC"),
    )


def _as_csv(rows: pl.DataFrame) -> str:
    plain = pl.selectors.decimal().cast(pl.String).str.replace(r"\.0+$|(\.\d*?[1-9])0+$", "$1")
    # 1.125 could be read as a thousand and more, and 1.1250 cannot.
    clear = plain.str.replace(r"^(-?[1-9]\d{0,2}\.\d{3})$", "${1}0")
    return _as_written(rows, _FORMULA).with_columns(clear).write_csv()


def _write_folder(tables: Mapping[str, pl.DataFrame], texts: Mapping[str, str], out: Path) -> None:
    out.mkdir()
    for name, rows in tables.items():
        # Without the byte order mark, Excel takes UTF-8 for a Windows encoding.
        content = codecs.BOM_UTF8 + _as_csv(rows).encode()
        (out / f"{name}.csv").write_bytes(content)
    for name, text in texts.items():
        (out / name).write_text(text, encoding="utf-8", newline="\n")


def _write_workbook(
    tables: Mapping[str, pl.DataFrame], texts: Mapping[str, str], out: Path
) -> None:
    from xlsxwriter import Workbook

    if any(rows.height >= WORKBOOK_ROWS for rows in tables.values()):
        raise DominorankError(_("A table has more rows than a sheet can hold. Export to a folder."))
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        bold = book.add_format({"bold": True, "bottom": 1})
        text, day = (book.add_format({"num_format": form}) for form in ("@", "yyyy-mm-dd"))
        for name, rows in tables.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for at, column in enumerate(_as_written(rows, _ALTERED)):
                is_text = column.dtype == pl.String
                style = text if is_text else day if column.dtype == pl.Date else None
                width = column.cast(pl.String).str.len_chars().fill_null(0).to_list()
                sheet.set_column(at, at, min(40, max([len(column.name), *width]) + 2), style)
                sheet.write_string(0, at, column.name, bold)
                write = sheet.write_string if is_text else sheet.write
                for row, value in enumerate(column, 1):
                    if value is not None:
                        write(row, at, value, style)
        for name, lines in texts.items():
            sheet = book.add_worksheet(Path(name).stem)
            for row, line in enumerate(lines.splitlines()):
                sheet.write_string(row, 0, line)
    out.write_bytes(content.getvalue())
