"""The SQL tables of an archive, queried or written to files."""

from collections.abc import Callable, Mapping
from pathlib import Path

import polars as pl

from analytics.analysis.tables.declared import PRIVATE_COLUMNS, TABLES, meanings, tables_named
from analytics.errors import DominorankError
from analytics.language import _
from analytics.store.sql import run_query, write_tables

# Works out the table of a name.
TableSource = Callable[[str], pl.DataFrame]


def query_tables(rows_of: TableSource, query: str, given: Mapping[str, object]) -> pl.DataFrame:
    """Only the tables that the query names are worked out."""
    frames = {name: one for name, one in given.items() if isinstance(one, pl.DataFrame)}
    values = {name: one for name, one in given.items() if name not in frames}
    # The others stay empty. They are there for `show tables` and for DuckDB's suggestions.
    empty = {name: table.schema.to_frame() for name, table in TABLES.items()}
    named = {name: rows_of(name) for name in tables_named(query) - frames.keys()}
    return run_query(query, empty | named | frames, values)


def export_tables(rows_of: TableSource, out: Path, *, private: bool) -> list[str]:
    """Returns the names of the tables that it wrote."""
    if out.exists():
        raise DominorankError(
            _("{out}: This exists already, and was left alone. Choose a new name.", out=out)
        )
    if out.suffix.lower() in (".parquet", ".csv", ".xlsx", ".sqlite", ".db", ".json"):
        raise DominorankError(
            _(
                "{out}: Name a file that ends in .duckdb, or a folder for the Parquet files.",
                out=out,
            )
        )
    hidden = () if private else PRIVATE_COLUMNS
    tables = {
        name: rows_of(name).drop(hidden, strict=False)
        for name, table in TABLES.items()
        if private or not table.private
    }
    tables["meanings"] = meanings().filter(
        pl.col("table").is_in(list(tables)), ~pl.col("column").is_in(hidden)
    )
    write_tables(out, tables)
    return list(tables)
