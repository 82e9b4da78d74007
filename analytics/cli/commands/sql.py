"""`dominorank sql`, `tables` and `export-tables`."""

from pathlib import Path
from typing import Annotated

import typer

from analytics.analysis.tables.declared import TABLES, known_table, meanings, tables_named
from analytics.archive.archive import Archive
from analytics.cli import options
from analytics.cli.output import print_table, tell, tell_notices
from analytics.language import _


def sql(
    query: Annotated[str, typer.Argument(help="One query in DuckDB's SQL, between quotes.")],
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
    output_format: options.Format = "table",
) -> None:
    """Answer a read-only SQL query on the tables that `dominorank tables` lists.

    Example: `dominorank sql "select name, gold from athletes order by gold desc limit 5"`
    """
    archive = Archive(store, rules=rules, revision=revision)
    print_table(archive.sql(query), output_format, worded=False)
    _tell_basis(archive, rules, tables_named(query))


def tables(
    table: Annotated[str | None, typer.Argument(help="Show only this table.")] = None,
    output_format: options.Format = "table",
) -> None:
    """List the tables that `dominorank sql` reads, and their columns with their meanings.

    Example: `dominorank tables matches`
    """
    columns = meanings() if table is None else meanings().filter(table=known_table(table.lower()))
    if output_format != "table":
        print_table(columns, output_format)
        return
    for (name, row), own in columns.group_by("table", "row", maintain_order=True):
        print(f"{name}: {row}.\n")
        print_table(own.drop("table", "row"), output_format)
        print()


def export_tables(
    out: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A new .duckdb file, or a new folder for Parquet."),
    ],
    private: Annotated[
        bool,
        typer.Option("--private", help="Add birth dates, sanctions and adjustments' reasons."),
    ] = False,
    rules: options.Rules = None,
    store: options.Store = None,
    revision: options.Revision = None,
) -> None:
    """Write the tables for other tools, such as R, Power BI or DuckDB itself.

    Example: `dominorank export-tables tables.duckdb`
    """
    archive = Archive(store, rules=rules, revision=revision)
    written = archive.export_tables(out, private=private)
    tell(_("Wrote {count} tables to {out}.", count=len(written), out=out))
    if private:
        tell(_("They hold birth dates and sanctions. Do not publish them."))
    if archive.table("athletes")["withheld"].any():
        tell(_("They name athletes whose names are withheld. Do not publish those names."))
    _tell_basis(archive, rules, set(TABLES))


def _tell_basis(archive: Archive, rules: str | None, read: set[str]) -> None:
    """Says so if the figures are not the federation's own."""
    if read & {"ranking", "ranking_history", "placings"}:
        tell_notices(archive.ranking_notices())
    if read and rules and archive.table("about")["what_if"].item():
        tell(_("These figures are a what-if, under the rules in {file}.", file=rules))
