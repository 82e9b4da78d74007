"""Every table that the store holds."""

from analytics.facts import challenge, championship, committee, register
from analytics.facts.table import FactTable

TABLES = (*championship.TABLES, *committee.TABLES, *register.TABLES, *challenge.TABLES)


def tables_of(kind: str) -> tuple[FactTable, ...]:
    """The tables that make up one kind of document."""
    return tuple(table for table in TABLES if table.document == kind)


def is_register(name: str) -> bool:
    """Whether a user means the register, by its own name or by one of its tables'."""
    return name in (register.KIND, *(table.name for table in tables_of(register.KIND)))
