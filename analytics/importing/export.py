"""A championship or the register written back out, as files that import to the same facts."""

import json
from pathlib import Path

import polars as pl

from analytics.errors import DominorankError, UnknownNameError
from analytics.facts import register
from analytics.facts.championship import CHAMPIONSHIP, KIND, PLAYED_UNDER, RESULTS
from analytics.facts.document import Facts, is_register, tables_of
from analytics.facts.table import SOURCE, FactTable
from analytics.importing.export_files import write_tables
from analytics.intake.layouts.championship_sheets import RULES_FILE
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recorded
from analytics.shipped import PathLike, store_path
from analytics.store.store import Store

# Any other optional column is left out if it holds nothing but its default.
_SHOW_THE_LAYOUT = ("round", "table", "side", "points", "place")


def export_championship(
    championship: str, out: PathLike, *, store: PathLike | None = None, revision: int | None = None
) -> None:
    """Writes it as it was imported, so with its athletes' ids from before any merge.

    "register" writes the balances, adjustments and other tables that belong to no championship.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> export_championship("register", "copy")
    >>> [file.name for file in Path("copy").iterdir()]
    ['balances.csv']
    """
    source = Store(store_path(store))
    facts = source.facts(source.revision(revision))
    if championship in (known := facts[CHAMPIONSHIP][KIND]):
        write_championship(facts.where(KIND, pl.col(KIND) == championship), out)
    elif is_register(championship):
        _write_register(facts, championship, Path(out))
    else:
        raise UnknownNameError("championship", championship, known)


def _write_register(facts: Facts, name: str, out: Path) -> None:
    """Merges stay out, since they are made by `athletes merge` and not by an import."""
    tables = {
        table.name: _as_given(table, facts[table])
        for table in tables_of(register.KIND)
        if name in (register.KIND, table.name)
        and table is not register.MERGES
        and facts[table].height
    }
    if not tables:
        raise DominorankError(_("There is nothing to export from '{name}'.", name=name))
    write_tables(tables, out)


def write_championship(facts: Facts, out: PathLike) -> None:
    """Writes the one championship in `facts` to a new folder, or to a new .xlsx workbook."""
    tables = {
        table.name: _as_given(table, facts[table])
        for table in tables_of(KIND)
        if table is not PLAYED_UNDER and (table.required or facts[table].height)
    }
    rules = next(iter(recorded(facts).values()), None)
    write_tables(tables, Path(out), {RULES_FILE: _as_overlay(rules)} if rules else {})


def _as_overlay(rules: ClassificationRules) -> str:
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules)
    return f"# The rules that this championship was played under.\n[classification]\n{settings}"


def _as_given(table: FactTable, rows: pl.DataFrame) -> pl.DataFrame:
    names = [
        column.name
        for column in table.columns
        if column.required
        or column.name in _SHOW_THE_LAYOUT
        or rows[column.name].ne_missing(column.default).any()
    ]
    if table is not RESULTS:
        return rows.sort(*SOURCE, maintain_order=True).select(names)
    seated = rows.drop_nulls("side")
    # Round and table say which match a row is in, except in a plain log.
    tables = seated.select("event", "round", "table").drop_nulls().n_unique()
    if tables == seated.n_unique(["event", "match"]):
        names.remove("match")
    return rows.sort("event", "match", "side", "entrant").select(names)
