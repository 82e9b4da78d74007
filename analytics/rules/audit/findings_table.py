"""A finding holds a code, its values and the rows that show it."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.facts.championship import EVENT_KEY
from analytics.rules.audit.codes import CODES, SEVERITIES

_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("severity", "code", "article", *EVENT_KEY, "file"), pl.String()),
        "lines": pl.List(pl.Int64),
        "other_rows": pl.List(pl.String),
        "values": pl.String(),
    }
)

# Where a finding is seen: in its own rows, and then in the rows that disagree with them.
_SOURCES = (("file", "line"), ("other_file", "other_line"))
OTHER_ROW = (pl.col("file").alias("other_file"), pl.col("line").alias("other_line"))


@dataclass(frozen=True)
class Finding:
    code: str
    championship: str
    event: str | None
    rows: tuple[tuple[str, int], ...]
    values: Mapping[str, Any]


def findings(code: str | pl.Expr, rows: pl.DataFrame, *values: str) -> Iterator[Finding]:
    """A finding for each of `rows`, holding its columns `values`.

    `file` and `line`, and `other_file` and `other_line` if there, hold one source or a list.
    """
    if rows.is_empty():
        return
    coded = rows.with_columns(code=pl.lit(code) if isinstance(code, str) else code)
    for row in coded.iter_rows(named=True):
        given = {name: row[name] for name in values if row[name] is not None}
        yield Finding(row["code"], row["championship"], row.get("event"), _sources(row), given)


def _sources(row: Mapping[str, Any]) -> tuple[tuple[str, int], ...]:
    sources: list[tuple[str, int]] = []
    for columns in _SOURCES:
        files, lines = (row.get(name, "") for name in columns)
        pairs = zip(files, lines, strict=True) if isinstance(files, list) else [(files, lines)]
        sources += sorted((file, line or 0) for file, line in pairs if file)
    return tuple(dict.fromkeys(sources))


def as_frame(found: Iterable[Finding], programme: Sequence[str] = ()) -> pl.DataFrame:
    """A row a finding, gravest first, and then in the order of the events in `programme`."""
    turn = {event: index for index, event in enumerate(programme)}
    codes = list(CODES)

    def order(finding: Finding) -> tuple[object, ...]:
        gravity = SEVERITIES.index(CODES[finding.code].severity)
        event = (finding.championship, turn.get(finding.event or "", -1), finding.event or "")
        rest = (finding.values.get("round", 0), finding.rows, str(finding.values))
        return gravity, event, codes.index(finding.code), rest

    return pl.DataFrame([_row(one) for one in sorted(found, key=order)], _SCHEMA, orient="row")


def _row(finding: Finding) -> tuple[object, ...]:
    code = CODES[finding.code]
    first = finding.rows[0][0] if finding.rows else None
    return (
        *(code.severity, finding.code, code.article, finding.championship, finding.event, first),
        sorted(line for file, line in finding.rows if file == first and line),
        [f"{file}:{line}" for file, line in finding.rows if file != first],
        json.dumps(finding.values, ensure_ascii=False, default=str),
    )
