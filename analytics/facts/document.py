"""Every table that the store holds, and facts in memory: of one document, or a whole archive."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import polars as pl

from analytics.facts import challenge, championship, committee, register
from analytics.facts.table import SOURCE, FactTable

TABLES = (*championship.TABLES, *committee.TABLES, *register.TABLES, *challenge.TABLES)


@dataclass(frozen=True)
class Facts:
    """Rows by table, as in `facts[RESULTS]`. A table that was not given is empty."""

    tables: Mapping[FactTable, pl.DataFrame] = field(default_factory=dict)

    def __getitem__(self, table: FactTable) -> pl.DataFrame:
        return self.tables.get(table, table.no_rows)

    @classmethod
    def concat(cls, parts: Iterable["Facts"]) -> Self:
        frames: dict[FactTable, list[pl.DataFrame]] = {}
        for part in parts:
            for table, rows in part.tables.items():
                frames.setdefault(table, []).append(rows)
        return cls({table: pl.concat(rows) for table, rows in frames.items()})

    def replacing(self, table: FactTable, rows: pl.DataFrame) -> "Facts":
        return Facts({**self.tables, table: table.conform(rows)})

    def where(self, kind: str, condition: pl.Expr) -> "Facts":
        """Keeps the documents of `kind` whose id meets `condition`, and all of other kinds."""
        return Facts(
            {
                table: rows.filter(condition) if table.document == kind and rows.height else rows
                for table, rows in self.tables.items()
            }
        )

    def of_document(self, kind: str, id: str) -> "Facts":
        """Only one document's rows. There are none if it is not here."""
        own = {table: rows for table, rows in self.tables.items() if table.document == kind}
        return Facts(own).where(kind, pl.col(kind) == id)

    def with_id(self, id: str) -> "Facts":
        """With every row marked as belonging to the document `id`."""
        tables = self.tables.items()
        return Facts({t: rows.with_columns(pl.lit(id).alias(t.document)) for t, rows in tables})

    def of_event(self, event: str) -> "Facts":
        """Keeps one event's rows, and the whole of each table that names no event."""
        tables = self.tables.items()
        return Facts(
            {t: rows.filter(event=event) if "event" in rows else rows for t, rows in tables}
        )

    def with_documents(self, documents: Sequence["Document"]) -> "Facts":
        """With each of `documents` in place of any version that is here."""
        others = self
        for one in documents:
            others = others.where(one.kind, pl.col(one.kind) != one.id)
        return Facts.concat([others, *(one.facts for one in documents)])

    def content(self, table: FactTable) -> pl.DataFrame:
        """A table's rows, whatever their order and wherever they were read."""
        return self[table].drop(*SOURCE).sort(pl.all())


@dataclass(frozen=True)
class Source:
    """A file that facts were read from."""

    file: str
    sha256: str


@dataclass(frozen=True)
class Document:
    """The store's unit: a championship, a challenge week or a register, always written whole."""

    kind: str
    id: str
    facts: Facts
    sources: tuple[Source, ...] = ()
    # In a document that was just read, the provisional ids of athletes who came with only a name.
    unidentified: tuple[str, ...] = ()


def tables_of(kind: str) -> tuple[FactTable, ...]:
    """The tables that make up one kind of document."""
    return tuple(table for table in TABLES if table.document == kind)


def is_register(name: str) -> bool:
    """Whether a user means the register, by its own name or by one of its tables'."""
    return name in (register.KIND, *(table.name for table in tables_of(register.KIND)))
