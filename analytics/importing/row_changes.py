"""Which rows of a document change, and whether that is a correction or just more play."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

import polars as pl

from analytics.errors import where
from analytics.facts.championship import KIND, RESULTS
from analytics.facts.document import Facts, tables_of
from analytics.facts.spellings import table_name, usual
from analytics.facts.table import SOURCE, FactTable
from analytics.language import N_, _, current_language
from analytics.rulebook.loading import built_in
from analytics.rules.calculation import Calculation

Row = dict[str, Any]

# Adding one table renumbers every later match, so results are told apart by who sat where.
_RESULT_KEY = ("event", "round", "table", "entrant")
_ACTIONS = {
    "added": N_("{table}: added {row}"),
    "changed": N_("{table}: changed {row}"),
    "removed": N_("{table}: removed {row}"),
}


@dataclass(frozen=True)
class RowChange:
    table: FactTable
    key: Row
    before: Row | None
    after: Row | None

    @property
    def action(self) -> Literal["added", "removed", "changed"]:
        return "added" if self.before is None else "removed" if self.after is None else "changed"

    @property
    def row(self) -> Row:
        return self.after or self.before or {}

    @property
    def cells(self) -> dict[str, tuple[Any, Any]]:
        """Each value outside the key that differs, before and after."""
        before, after = self.before or {}, self.after or {}
        names = (name for name in self.row if name not in (*self.key, *SOURCE, "match"))
        pairs = {name: (before.get(name), after.get(name)) for name in names}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    @property
    def source(self) -> tuple[str | None, int | None]:
        return (self.after["file"], self.after["line"]) if self.after else (None, None)

    def in_words(self) -> tuple[str, str]:
        """Which row it is, and its values. Columns are named as in a file's header."""
        key = (
            f"{_header(name)} {_shown(value)}"
            for name, value in self.key.items()
            if value is not None
        )
        if self.action == "changed":
            values = [
                f"{_header(name)} {_shown(a)} -> {_shown(b)}" for name, (a, b) in self.cells.items()
            ]
        else:
            defaults = {column.name: column.default for column in self.table.columns}
            given = (name for name in self.cells if self.row[name] != defaults.get(name))
            values = [f"{_header(name)} {_shown(self.row[name])}" for name in given]
        return ", ".join(key), "; ".join(values)

    def __str__(self) -> str:
        row = ": ".join(filter(None, self.in_words()))
        table, (file, line) = table_name(self.table.name, current_language()), self.source
        text = _(_ACTIONS[self.action], table=table, row=row)
        return f"{text} ({where(file, [line])})" if file and line else text


def _header(name: str) -> str:
    return (
        _("at the table") if name == "at_table" else usual("headers", name, lang=current_language())
    )


def _shown(value: object) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return _("(empty)") if value is None else str(value)


def row_changes(kind: str, before: Facts, after: Facts) -> list[RowChange]:
    """`before` and `after` are two versions of one document."""
    used = (table for table in tables_of(kind) if before[table].height or after[table].height)
    return [change for table in used for change in _of_table(table, before, after)]


def _of_table(table: FactTable, before: Facts, after: Facts) -> Iterator[RowChange]:
    old, new = _comparable(table, before), _comparable(table, after)
    content = [name for name in old.columns if name not in (*SOURCE, "match")]
    key = _RESULT_KEY if table is RESULTS else table.key or content
    gone: dict[tuple[Any, ...], list[Row]] = {}
    for row in _without(old, new, content):
        gone.setdefault(tuple(row[name] for name in key), []).append(row)
    for row in _without(new, old, content):
        earlier = gone.get(tuple(row[name] for name in key))
        yield RowChange(table, {n: row[n] for n in key}, earlier.pop(0) if earlier else None, row)
    for rows in gone.values():
        yield from (RowChange(table, {n: row[n] for n in key}, row, None) for row in rows)


def _comparable(table: FactTable, facts: Facts) -> pl.DataFrame:
    rows = facts[table]
    if table is RESULTS:
        at_table = pl.col("entrant").sort().str.join(", ").over("event", "match")
        rows = rows.with_columns(at_table=at_table)
    return rows if table.document in table.key else rows.drop(table.document)


def _without(rows: pl.DataFrame, others: pl.DataFrame, content: list[str]) -> list[Row]:
    """The `rows` that are not in `others`. A row that is there twice must be matched twice."""
    nth = pl.int_range(pl.len()).over(content).alias("nth")
    left = rows.with_columns(nth).join(
        others.with_columns(nth),
        on=[*content, "nth"],
        how="anti",
        nulls_equal=True,
        maintain_order="left",
    )
    return left.drop("nth").to_dicts()


def is_correction(kind: str, before: Facts, changes: list[RowChange]) -> bool:
    """Whether anything stored is lost or altered, or an event that was over gains something."""
    if kind != KIND:
        return not all(map(_only_adds, changes))
    calculation = Calculation(before, built_in())
    pending = set(calculation.matches.filter("pending").select("event", "match").iter_rows())
    events = {event["event"]: event for event in calculation.events.to_dicts()}

    def is_more_play(change: RowChange) -> bool:
        old = change.before
        if change.table is RESULTS and old and (old["event"], old["match"]) in pending:
            return True
        return _only_adds(change) and _in_play(change, events.get(change.row.get("event")))

    return not all(map(is_more_play, changes))


def _only_adds(change: RowChange) -> bool:
    # An incident typed into an empty cell replaces the score beside it.
    fills_gaps = change.table is not RESULTS and all(
        before is None for before, _ in change.cells.values()
    )
    return change.action == "added" or (change.action == "changed" and fills_gaps)


def _in_play(change: RowChange, event: Row | None) -> bool:
    if event is None or not event["finished"]:
        return True
    if event["by_places"] or event["rounds"]:
        return False
    # With no number of rounds planned, nobody can tell that the last one has been played.
    round = change.row.get("round") or change.row.get("from_round")
    if change.table is RESULTS:
        return round is None or bool(round >= event["rounds_played"])
    return change.table.name == "entries" or bool(round and round > event["rounds_played"])
