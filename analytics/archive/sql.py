"""The archive's tables, for SQL and as frames."""

import re
from functools import cached_property
from pathlib import Path

import polars as pl

from analytics.analysis.tables.declared import PRIVATE_COLUMNS, TABLES, meanings
from analytics.analysis.tables.rows import ArchiveTables
from analytics.archive.results import ResultQueries
from analytics.errors import DominorankError, suggestion
from analytics.language import _
from analytics.store.location import PathLike
from analytics.store.sql import run_query, write_tables


def tables_named(query: str) -> set[str]:
    """The tables that a query may read. A column's name can add one, which only costs time."""
    return TABLES.keys() & re.findall(r"\w+", query.lower())


def known_table(name: str) -> str:
    if name not in TABLES:
        cure = suggestion(str(name), TABLES, most_listed=len(TABLES))
        raise DominorankError(_("There is no table '{name}'. {cure}", name=name, cure=cure))
    return name


class SqlQueries(ResultQueries):
    def tables(self) -> pl.DataFrame:
        """A row for each column of each table, with its `type` and `meaning`.

        >>> from analytics import sample_archive
        >>> sample_archive().tables().filter(table="matches", column="won")["meaning"].item()
        'Matches won: 1 or 0 in a row for one match'
        """
        return meanings()

    def table(self, name: str) -> pl.DataFrame:
        """One of `tables`, for the whole archive, with ids, names and dates.

        >>> from analytics import sample_archive
        >>> sample_archive().table("championships")["year"].to_list()
        [2022, 2023, 2024, 2025, 2026, 2026]
        """
        return self._tables[known_table(name)]

    def sql(self, query: str, /, **given: object) -> pl.DataFrame:
        """The rows of a read-only query on `tables`, in DuckDB's SQL.

        A polars frame in `given` is one more table. Any other value fills the place `$name`.

        >>> from analytics import sample_archive
        >>> query = "select count(*) from championships where level = $level"
        >>> sample_archive().sql(query, level="world").item()
        3
        """
        frames = {name: one for name, one in given.items() if isinstance(one, pl.DataFrame)}
        values = {name: one for name, one in given.items() if name not in frames}
        # The others stay empty. They are there for `show tables` and for DuckDB's suggestions.
        empty = {name: table.schema.to_frame() for name, table in TABLES.items()}
        named = {name: self.table(name) for name in tables_named(query) - frames.keys()}
        return run_query(query, empty | named | frames, values)

    def export_tables(self, out: PathLike, *, private: bool = False) -> list[str]:
        """Writes the tables to a new `.duckdb` file, or else to a new folder of Parquet files.

        Birth dates, sanctions and the reasons for adjustments are written only with `private`.
        Returns the tables' names. The last one, `meanings`, describes the others.

        >>> from tempfile import TemporaryDirectory
        >>> from analytics import sample_archive
        >>> with TemporaryDirectory() as folder:
        ...     "sanctions" in sample_archive().export_tables(f"{folder}/tables.duckdb")
        False
        """
        out = Path(out)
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
            name: self.table(name).drop(hidden, strict=False)
            for name, table in TABLES.items()
            if private or not table.private
        }
        tables["meanings"] = meanings().filter(
            pl.col("table").is_in(list(tables)), ~pl.col("column").is_in(hidden)
        )
        write_tables(out, tables)
        return list(tables)

    @cached_property
    def _tables(self) -> ArchiveTables:
        if not self.revision:
            raise DominorankError(
                _(
                    "{store}: Nothing is stored here. Run `dominorank import`, or name another"
                    " store with --store.",
                    store=self._store.path,
                )
            )
        return ArchiveTables(self._calculation, self._list, self.revision)
