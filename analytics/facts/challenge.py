"""The tables of the Domino Challenge Series."""

from analytics.facts.table import Table

TABLES: tuple[Table, ...] = ()
