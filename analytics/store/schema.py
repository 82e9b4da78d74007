"""The store's tables, and the steps that bring an older store up to them."""

import polars as pl
from duckdb import BinderException, CatalogException, DuckDBPyConnection

from analytics.facts.document import TABLES
from analytics.facts.table import FactTable

FORMAT_VERSION = 2

# MIGRATIONS[n] takes a store of format n to format n + 1, inside the caller's transaction.
MIGRATIONS = {
    1: """
ALTER TABLE championship_events ADD COLUMN weight DECIMAL(24, 12);
ALTER TABLE championship_athletes ADD COLUMN club VARCHAR;
ALTER TABLE championship_athletes ADD COLUMN number VARCHAR;
ALTER TABLE championship_athletes ADD COLUMN stand_in BOOLEAN;
CREATE TABLE register_withheld (
    version BIGINT NOT NULL, register VARCHAR, athlete VARCHAR, file VARCHAR, line BIGINT
);
CREATE TABLE register_balances (
    version BIGINT NOT NULL, register VARCHAR, date DATE, athlete VARCHAR, name VARCHAR,
    federation VARCHAR, points DECIMAL(24, 12), gender VARCHAR, category VARCHAR,
    modality VARCHAR, file VARCHAR, line BIGINT
);
CREATE TABLE register_adjustments (
    version BIGINT NOT NULL, register VARCHAR, date DATE, athlete VARCHAR,
    points DECIMAL(24, 12), reason VARCHAR, category VARCHAR, file VARCHAR, line BIGINT
);
"""
}

_LOG = """
CREATE TABLE dominorank (format_version INTEGER NOT NULL);
CREATE TABLE revisions (
    revision BIGINT PRIMARY KEY, time TIMESTAMP NOT NULL, action VARCHAR NOT NULL, reason VARCHAR
);
-- A version is the revision that wrote the document's rows. A null version withdraws it.
CREATE TABLE changes (
    revision BIGINT, kind VARCHAR, document VARCHAR, version BIGINT,
    PRIMARY KEY (revision, kind, document)
);
CREATE TABLE sources (
    revision BIGINT NOT NULL, kind VARCHAR NOT NULL, document VARCHAR NOT NULL,
    file VARCHAR NOT NULL, sha256 VARCHAR NOT NULL
);
"""

_SQL_TYPES: dict[type[pl.DataType], str] = {
    pl.String: "VARCHAR",
    pl.Int64: "BIGINT",
    pl.Decimal: "DECIMAL(24, 12)",
    pl.Boolean: "BOOLEAN",
    pl.Date: "DATE",
    pl.Datetime: "TIMESTAMP",
}


def sql_name(table: FactTable) -> str:
    return f'"{table.document}_{table.name}"'


def create_schema(connection: DuckDBPyConnection) -> None:
    connection.execute(_LOG)
    connection.execute("INSERT INTO dominorank VALUES (?)", [FORMAT_VERSION])
    for table in TABLES:
        columns = (f'"{name}" {_SQL_TYPES[type(dtype)]}' for name, dtype in table.schema.items())
        connection.execute(
            f"CREATE TABLE {sql_name(table)} (version BIGINT NOT NULL, {', '.join(columns)})"
        )


def format_version(connection: DuckDBPyConnection) -> int | None:
    """None for a DuckDB file that is not a store."""
    try:
        versions = connection.execute("SELECT format_version FROM dominorank").fetchall()
    except (CatalogException, BinderException):
        return None
    return int(versions[0][0]) if versions else None


def migrate(connection: DuckDBPyConnection) -> None:
    connection.begin()
    for step in range(format_version(connection) or FORMAT_VERSION, FORMAT_VERSION):
        connection.execute(MIGRATIONS[step])
    connection.execute("UPDATE dominorank SET format_version = ?", [FORMAT_VERSION])
    connection.commit()
