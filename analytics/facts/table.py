"""How a table is declared. One declaration drives reading, checking, storing and export."""

from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property

import polars as pl

from analytics.facts.spellings import Choices, spelt


class Kind(Enum):
    """What a column holds."""

    TEXT = auto()
    ATHLETE = auto()  # an athlete's id: text that follows merges
    FEDERATION = auto()  # a federation's code
    CHOICE = auto()
    WHOLE = auto()
    DECIMAL = auto()  # exact, to twelve decimals
    PENALTY = auto()  # only read: points, or a percentage of the goal
    FLAG = auto()
    DATE = auto()
    MOMENT = auto()  # a date and time, held in UTC


_TYPES: dict[Kind, pl.DataType] = {
    Kind.WHOLE: pl.Int64(),
    Kind.DECIMAL: pl.Decimal(24, 12),
    Kind.FLAG: pl.Boolean(),
    Kind.DATE: pl.Date(),
    Kind.MOMENT: pl.Datetime("us"),
}

SOURCE: dict[str, pl.DataType] = {"file": pl.String(), "line": pl.Int64()}


@dataclass(frozen=True, eq=False)
class FactColumn:
    """A column of a table. Its other headers, in each language, are in language/spellings/."""

    name: str
    kind: Kind
    _: KW_ONLY
    required: bool = False
    default: str | int | bool | None = None
    minimum: int | None = None
    choices: Choices = field(default_factory=Choices)
    maximum: int = 999_999_999
    ordinal: bool = False  # it may be written like 2nd, 2º or =2

    @property
    def type(self) -> pl.DataType:
        return _TYPES.get(self.kind, pl.String())


@dataclass(frozen=True, eq=False)
class FactTable:
    """A table of one kind of document. No two rows of a document share a `key`, if it has one."""

    document: str
    name: str
    columns: tuple[FactColumn, ...]
    key: tuple[str, ...] = ()
    required: bool = False

    @property
    def spellings(self) -> tuple[str, ...]:
        """The other names that people give it."""
        return spelt("tables", self.name)

    @cached_property
    def schema(self) -> pl.Schema:
        """The document's id, the declared columns, and where each row came from."""
        declared = {column.name: column.type for column in self.columns}
        return pl.Schema({self.document: pl.String(), **declared, **SOURCE})

    @cached_property
    def no_rows(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def columns_of(self, kind: Kind) -> list[str]:
        """The names of its columns that hold that kind of value."""
        return [column.name for column in self.columns if column.kind is kind]

    def conform(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows` with exactly this table's columns and types, and with its defaults filled in."""
        defaults = {column.name: column.default for column in self.columns}

        def typed(name: str, dtype: pl.DataType) -> pl.Expr:
            given = pl.col(name) if name in rows.columns else pl.repeat(None, pl.len())
            default = defaults.get(name)
            values = given.cast(dtype).alias(name)
            return values if default is None else values.fill_null(default)

        return rows.select(typed(name, dtype) for name, dtype in self.schema.items())
