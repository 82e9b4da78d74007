"""SQL over frames, and their export. Both work on a copy in memory, never on the store."""

import re
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import duckdb
import polars as pl
from duckdb import StatementType
from duckdb.sqltypes import DuckDBPyType

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.language import _

_SEALED: dict[str, str | bool | int | float | list[str]] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# A PIVOT is a MULTI statement.
_QUESTIONS = (StatementType.SELECT, StatementType.EXPLAIN, StatementType.MULTI)

# DuckDB's sums are too wide for a chart to take, so numbers become one of two plain types.
# A type that is not named here, such as an interval or a struct, becomes text.
_PLAIN_TYPES = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint", "hugeint", "null"), "BIGINT"),
    **dict.fromkeys(("utinyint", "usmallint", "uinteger"), "BIGINT"),
    **dict.fromkeys(("float", "double", "decimal"), "DOUBLE"),
    "timestamp": "TIMESTAMP",
    "date": "DATE",
    "boolean": "BOOLEAN",
}


def run_query(
    query: str, tables: Mapping[str, pl.DataFrame], values: Mapping[str, object]
) -> pl.DataFrame:
    """The rows of one query that reads `tables`. `values` fill its `$name` places."""
    with closing(duckdb.connect(config=_SEALED)) as connection:
        try:
            _check(connection.extract_statements(query))
            _create(connection, tables)
            connection.execute("BEGIN TRANSACTION READ ONLY")
            rows = connection.sql(_unterminated(query), params=dict(values) or None)
            if rows is None:
                raise _read_only()
            return _as_frame(rows)
        except duckdb.TransactionException:
            raise _read_only() from None
        except duckdb.Error as error:
            raise DominorankError(_with_hint(str(error))) from None


def _with_hint(message: str) -> str:
    """DuckDB's own `sql` finds a frame by its variable's name, so users expect that here."""
    if not (unknown := re.search(r"Table with name (\w+) does not exist", message)):
        return message
    hint = _(
        "In Python, a polars frame becomes a table if it is passed by name:"
        " archive.sql(query, {name}={name})",
        name=unknown[1],
    )
    return f"{message}\n{hint}"


def _check(statements: list[duckdb.Statement]) -> None:
    if any(statement.type not in _QUESTIONS for statement in statements):
        raise _read_only()
    if len(statements) != 1:
        raise DominorankError(_("Give one query, such as: select * from ranking limit 10"))


def _unterminated(query: str) -> str:
    """DuckDB nests the query in another, where a semicolon before a last comment is an error."""
    text = query.encode()
    last = max(at for at, kind in duckdb.tokenize(query) if kind != duckdb.token_type.comment)
    return text[:last].decode() if text[last:].startswith(b";") else query


def _read_only() -> DominorankError:
    return DominorankError(
        _(
            "SQL is read-only here, so nothing was changed. To correct a result, mend its file and"
            " import it again. For a copy that you can change, run `dominorank export-tables`."
        )
    )


def _as_frame(rows: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    rows = rows.project("*")  # A second column called `name` becomes `name_1`.
    columns = zip(map(_quoted, rows.columns), rows.types, strict=True)
    plain = rows.project(", ".join(f"{name}::{_plain(kind)} AS {name}" for name, kind in columns))
    # Run to its end first, so that an error in a late row is still DuckDB's own.
    return pl.DataFrame(plain.materialize())


def _plain(kind: DuckDBPyType) -> str:
    if kind.id == "list":
        return _PLAIN_TYPES.get(kind.child.id, "VARCHAR") + "[]"
    return _PLAIN_TYPES.get(kind.id, "VARCHAR")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _create(connection: duckdb.DuckDBPyConnection, tables: Mapping[str, pl.DataFrame]) -> None:
    for name, rows in tables.items():
        connection.from_arrow(rows.__arrow_c_stream__()).create(_quoted(name))


def write_tables(out: Path, tables: Mapping[str, pl.DataFrame]) -> None:
    """A DuckDB file, or else a folder of Parquet files. It is written whole, or not at all."""
    out.parent.mkdir(parents=True, exist_ok=True)
    write = _write_database if out.suffix.lower() == ".duckdb" else _write_parquet
    with scratch_in(out.parent, ".new-tables-") as scratch:
        try:
            write(scratch / out.name, tables)
        except (duckdb.Error, pl.exceptions.ComputeError, OSError) as error:
            raise DominorankError(
                _(
                    "{out}: The tables could not be written ({fault}). Check that the disk has"
                    " room.",
                    out=out,
                    fault=str(error).rpartition(": ")[2],
                )
            ) from error
        move(scratch / out.name, out)


def _write_database(file: Path, tables: Mapping[str, pl.DataFrame]) -> None:
    # So that older DuckDB releases can open the file too.
    connection = duckdb.connect(file, config={"storage_compatibility_version": "v1.2.0"})
    with closing(connection):
        _create(connection, tables)
        connection.execute("CHECKPOINT")


def _write_parquet(folder: Path, tables: Mapping[str, pl.DataFrame]) -> None:
    folder.mkdir()
    for name, rows in tables.items():
        rows.write_parquet(folder / f"{name}.parquet")
