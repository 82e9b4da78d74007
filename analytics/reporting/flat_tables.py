"""Tables for spreadsheets and programs: English column names and plain numbers."""

import polars as pl

# A spreadsheet runs a cell that starts like this as a formula. An apostrophe keeps it text.
_FORMULA_START = r"^([=@\t\r]|[+-].*[^\d.])"
_JOINED_LISTS = pl.selectors.list().cast(pl.List(pl.String)).list.join("; ")
_PLAIN_CELLS = (
    pl.col(pl.String).str.replace(_FORMULA_START, "'$1"),
    pl.col(pl.Float64).round(6).replace(-0.0, 0.0),
)


def as_csv(table: pl.DataFrame, separator: str = ",") -> str:
    """Lists are joined with semicolons, and a whole number of points has no decimals."""
    flat = table.with_columns(_JOINED_LISTS).with_columns(_PLAIN_CELLS)
    return flat.write_csv(
        separator=separator,
        decimal_comma=separator == ";",
        float_scientific=False,
        datetime_format="%Y-%m-%dT%H:%M:%SZ",
    )


def as_excel_csv(table: pl.DataFrame) -> str:
    """For Excel where the decimal mark is a comma. It needs the first character to read UTF-8."""
    return "\N{BYTE ORDER MARK}" + as_csv(table, ";")


def as_json(table: pl.DataFrame) -> str:
    return table.write_json() + "\n"
