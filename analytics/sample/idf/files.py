"""An invented championship as the CSV files that a federation would keep."""

import polars as pl

from analytics.facts.championship import ENTRIES, RESULTS
from analytics.facts.table import Table
from analytics.rules.pairing.sheet import by_table
from analytics.sample.idf.records import Records


def files(records: Records) -> dict[str, str]:
    """The text of each file, by its name."""
    texts = {}
    for table, rows in records.facts().tables.items():
        used = _as_typed(table, rows)
        if table is ENTRIES and records.plan.kept_as == "places":
            used = used.filter(pl.col("entrant") != pl.col("athlete"))
        if table is RESULTS and records.plan.kept_as == "tables":
            used = _filled(by_table(used, seats=4))
        texts[f"{table.name}.csv"] = used.drop("match", strict=False).write_csv()
    return texts


def _as_typed(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """People leave a cell empty for what is usual, and leave out an empty column."""
    blank = [
        column
        for column in table.columns
        if column.default in (0, False) or column.name == "weight"
    ]
    declared = rows.select(column.name for column in table.columns)
    return _filled(
        declared.with_columns(
            pl.when(pl.col(column.name) != column.default).then(column.name) for column in blank
        )
    )


def _filled(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(column.name for column in rows if column.null_count() < rows.height)
