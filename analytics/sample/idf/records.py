"""An invented championship's rows, and the CSV files that a federation would keep of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, TypeVar

import numpy as np
import polars as pl

from analytics.facts.championship import ENTRIES, RESULTS
from analytics.facts.document import Facts
from analytics.facts.table import FactTable
from analytics.rules.pairing.seating import by_table
from analytics.sample.idf.people import Person
from analytics.sample.idf.plan import ChampionshipPlan, EventPlan

Row = dict[str, Any]
_T = TypeVar("_T")


@dataclass
class Records:
    plan: ChampionshipPlan
    random: np.random.Generator
    people: dict[str, Person]  # who may come, as they are at the time
    carded: set[str]  # who has had a card this year
    rows: dict[FactTable, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def add(self, table: FactTable, /, **row: Any) -> None:
        self.rows[table].append(row)

    def of(self, table: FactTable, event: EventPlan) -> list[Row]:
        return [row for row in self.rows[table] if row["event"] == event.event]

    def pick(self, options: Sequence[_T]) -> _T:
        return options[int(self.random.integers(len(options)))]

    def day(self, event: EventPlan) -> date:
        """Each event has a day of its own."""
        return self.plan.start + timedelta(self.plan.events.index(event))

    def facts(self, event: EventPlan | None = None) -> Facts:
        """What has been written so far, perhaps of just one event."""
        tables = {}
        for table, written in self.rows.items():
            rows = self.of(table, event) if event and "event" in table.schema else written
            if rows:
                frame = pl.DataFrame(rows, infer_schema_length=None)
                named = frame.with_columns(championship=pl.lit(self.plan.championship))
                tables[table] = table.conform(named)
        return Facts(tables)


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


def _as_typed(table: FactTable, rows: pl.DataFrame) -> pl.DataFrame:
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
