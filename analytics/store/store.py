"""Reading any revision of the store, and adding the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from analytics.errors import DominorankError
from analytics.facts.championship import ATHLETES
from analytics.facts.consecutive_rows import run_heads
from analytics.facts.document import TABLES, Document, Facts, tables_of
from analytics.facts.register import BALANCES
from analytics.facts.table import FactTable
from analytics.language import _
from analytics.store.connection import exists, reading, writing
from analytics.store.schema import sql_name

# The version of each document, by its kind and id; None if it is withdrawn.
Versions = dict[tuple[str, str], int | None]

# QUALIFY, because arg_max would skip the null that withdraws a document.
_AS_OF = """
SELECT kind, document, version FROM changes WHERE revision <= ?
QUALIFY row_number() OVER (PARTITION BY kind, document ORDER BY revision DESC) = 1
"""

_HISTORY = """
SELECT revision, time, action, reason, kind, document, version,
    (SELECT list(file ORDER BY file) FROM sources s WHERE {same}) AS files,
    (SELECT list(sha256 ORDER BY file) FROM sources s WHERE {same}) AS sha256
FROM revisions JOIN changes c USING (revision) ORDER BY revision, kind, document
""".format(same="(s.revision, s.kind, s.document) = (c.revision, c.kind, c.document)")

_HISTORY_SCHEMA = pl.Schema(
    {
        "revision": pl.Int64(),
        "time": pl.Datetime("us"),
        **dict.fromkeys(("action", "reason", "kind", "document"), pl.String()),
        "version": pl.Int64(),
        **dict.fromkeys(("files", "sha256"), pl.List(pl.String)),
    }
)


class StoreChangedError(DominorankError):
    """Another writer got in between the reading of the store and the commit."""


@dataclass(frozen=True)
class Pointer:
    """Makes an older version of a document current again, or with no version withdraws it."""

    kind: str
    id: str
    version: int | None


@dataclass(frozen=True)
class Store:
    """A store that need not exist yet: until the first commit it reads as empty, at revision 0."""

    path: Path

    def revision(self, wanted: int | None = None) -> int:
        """The latest revision, or `wanted` once it is known to exist."""
        latest = 0
        if exists(self.path):
            with reading(self.path) as connection:
                latest = _latest(connection)
        if wanted is not None and not 0 <= wanted <= latest:
            raise DominorankError(
                _(
                    "{store}: There is no revision {wanted}; the latest is {latest}."
                    " `dominorank history` lists them.",
                    store=self.path,
                    wanted=wanted,
                    latest=latest,
                )
            )
        return latest if wanted is None else wanted

    def facts(self, revision: int, *, without: Collection[FactTable] = ()) -> Facts:
        """Every document as it stood at `revision`, before merges are applied."""
        if not revision:
            return Facts()
        with reading(self.path) as connection:
            current = _as_of(connection, revision)
            wanted = (table for table in _used_tables(connection) if table not in without)
            return Facts({table: _rows(connection, table, current) for table in wanted})

    def versions(self, revision: int) -> Versions:
        if not revision:
            return {}
        with reading(self.path) as connection:
            return _as_of(connection, revision)

    def athlete_ids(self) -> set[str]:
        """Every id ever stored. A revert may bring one back, so none is given out again."""
        return {athlete for athlete, _name in self.names_ever(self.revision())}

    def names_ever(self, revision: int) -> set[tuple[str, str]]:
        """Each id with each name that it has had up to `revision`, corrected or withdrawn too."""
        if not revision:
            return set()
        query = " UNION ".join(
            f"SELECT athlete, name FROM {sql_name(table)} WHERE version <= {revision:d}"
            for table in (ATHLETES, BALANCES)
        )
        with reading(self.path) as connection:
            return set(connection.execute(query).fetchall())

    def history(self) -> pl.DataFrame:
        """A row for each document that each revision changed. Times are in UTC."""
        rows = []
        if exists(self.path):
            with reading(self.path) as connection:
                rows = connection.execute(_HISTORY).fetchall()
        return pl.DataFrame(rows, schema=_HISTORY_SCHEMA, orient="row")

    def commit(
        self, changes: Sequence[Document | Pointer], *, after: int, action: str, reason: str | None
    ) -> int:
        """Adds the revision that follows `after`, whole or not at all, and returns its number."""
        revision = after + 1
        with writing(self.path) as connection:
            if _latest(connection) != after:
                raise StoreChangedError(
                    _(
                        "{store}: The store has changed since this was checked, so nothing was"
                        " stored. Check it again.",
                        store=self.path,
                    )
                )
            now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
            _insert(connection, "revisions", revision, now, action, reason)
            for change in changes:
                if isinstance(change, Document):
                    _write(connection, change, revision)
                version = revision if isinstance(change, Document) else change.version
                _insert(connection, "changes", revision, change.kind, change.id, version)
        return revision


def _latest(connection: DuckDBPyConnection) -> int:
    [(latest,)] = connection.execute("SELECT max(revision) FROM revisions").fetchall()
    return int(latest or 0)


def _as_of(connection: DuckDBPyConnection, revision: int) -> Versions:
    rows = connection.execute(_AS_OF, [revision]).fetchall()
    return {(kind, document): version for kind, document, version in rows}


def _used_tables(connection: DuckDBPyConnection) -> list[FactTable]:
    """Most stores use a few of the tables, and a query costs time even on an empty one."""
    counts = ", ".join(f"(SELECT count(*) FROM {sql_name(table)})" for table in TABLES)
    [sizes] = connection.execute(f"SELECT {counts}").fetchall()
    return [table for table, size in zip(TABLES, sizes, strict=True) if size]


def _rows(connection: DuckDBPyConnection, table: FactTable, current: Versions) -> pl.DataFrame:
    own = [(id, version) for (kind, id), version in current.items() if kind == table.document]
    versions = ", ".join(f"{version or 0:d}" for version in {0, *(version for _id, version in own)})
    query = f"SELECT * FROM {sql_name(table)} WHERE version IN ({versions})"
    # One revision may have written several documents, of which only some are still current.
    wanted = pl.DataFrame(own, {table.document: pl.String, "version": pl.Int64}, orient="row")
    rows = pl.DataFrame(connection.sql(query)).rechunk()
    if run_heads(rows, wanted.columns).join(wanted, on=wanted.columns, how="anti").height:
        rows = rows.join(wanted, on=wanted.columns, how="semi", maintain_order="left")
    return table.conform(rows)


class _ArrowStream:
    """Hands a frame to DuckDB as a plain Arrow stream, which spares us pyarrow."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self._rows = rows

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._rows.__arrow_c_stream__(requested_schema)


def _write(connection: DuckDBPyConnection, document: Document, revision: int) -> None:
    for table in tables_of(document.kind):
        if (rows := document.facts[table]).height:
            connection.register("incoming", _ArrowStream(rows))
            connection.execute(
                f"INSERT INTO {sql_name(table)} BY NAME"
                f" SELECT {revision:d} AS version, * FROM incoming"
            )
            connection.unregister("incoming")
    for source in document.sources:
        about = (revision, document.kind, document.id)
        _insert(connection, "sources", *about, source.file, source.sha256)


def _insert(connection: DuckDBPyConnection, table: str, *values: object) -> None:
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
