"""What the audit can find. A finding holds a code and values; the catalogues word it."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from analytics.facts.championship import EVENT_KEY

SEVERITIES = BLOCKING, WARNING, NOTE = ("blocking", "warning", "note")


class Code(NamedTuple):
    severity: str
    article: str


# A finding blocks if a published place or point may be wrong until it is resolved.
CODES = {
    "event_without_results": Code(BLOCKING, "34"),
    "rounds_missing": Code(BLOCKING, "89"),
    "tables_missing": Code(BLOCKING, "89"),
    "tables_pending": Code(BLOCKING, "89"),
    "rounds_beyond_plan": Code(WARNING, "61"),
    "entrants_missing": Code(WARNING, "63"),
    "entrants_never_seated": Code(WARNING, "63"),
    "played_after_withdrawal": Code(WARNING, "27"),
    "score_beyond_one_hand": Code(WARNING, "52"),
    "places_disagree": Code(BLOCKING, "63"),
    "results_disagree": Code(WARNING, "63"),
    "places_incomplete": Code(WARNING, "63"),
    "hand_missing": Code(BLOCKING, "59"),
    "hand_incomplete": Code(BLOCKING, "57"),
    "hand_blocked_and_out": Code(BLOCKING, "54"),
    "hand_too_many_pips": Code(BLOCKING, "52"),
    "hand_after_goal": Code(BLOCKING, "60"),
    "hands_level": Code(BLOCKING, "62"),
    "hands_disagree": Code(BLOCKING, "59"),
    "hands_without_table": Code(BLOCKING, "59"),
    "too_old": Code(BLOCKING, "41"),
    "permission_missing": Code(BLOCKING, "41"),
    "wrong_gender": Code(BLOCKING, "40"),
    "barred": Code(BLOCKING, "66"),
    "suspended": Code(BLOCKING, "66"),
    "mixed_nationalities": Code(BLOCKING, "101"),
    "country_changed": Code(BLOCKING, "102"),
    "transfer_missing": Code(WARNING, "42"),
    "substitute_already_entered": Code(BLOCKING, "27"),
    "too_many_substitutions": Code(BLOCKING, "27"),
    "replaced_athlete_returns": Code(BLOCKING, "27"),
    "substitute_played_early": Code(BLOCKING, "27"),
    "void_round_too_late": Code(BLOCKING, "27"),
    "red_card_without_forfeit": Code(BLOCKING, "66"),
    "played_after_exclusion": Code(BLOCKING, "66"),
    "black_card_without_forfeit": Code(WARNING, "92"),
    "accumulation_without_forfeit": Code(WARNING, "68"),
    "forfeit_without_card": Code(WARNING, "86"),
    "no_show_without_card": Code(WARNING, "67"),
    "signalling_partner_without_card": Code(WARNING, "87"),
    "accumulation_unsupported": Code(WARNING, "66"),
    "card_outside_dates": Code(WARNING, "66"),
    "sanction_outside_event": Code(WARNING, "66"),
    "suspension_missing": Code(WARNING, "66"),
    "suspension_length": Code(WARNING, "66"),
    "appeal_unmatched": Code(BLOCKING, "99"),
    "forfeit_undecided": Code(BLOCKING, "100"),
    "forfeit_not_replaced": Code(BLOCKING, "100"),
    "forfeit_not_kept": Code(BLOCKING, "100"),
    "appeal_late": Code(WARNING, "99"),
    "appeal_overdue": Code(WARNING, "100"),
    "decision_missing": Code(WARNING, "100"),
    "appeal_open": Code(NOTE, "100"),
    "appeal_decided_late": Code(NOTE, "100"),
    "protest_open": Code(NOTE, "98"),
    "too_many_rounds": Code(WARNING, "61"),
    "too_few_rounds": Code(WARNING, "61"),
    "goal_too_high": Code(WARNING, "61"),
    "pairings_depart": Code(NOTE, "63"),
}

_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("severity", "code", "article", *EVENT_KEY, "file"), pl.String()),
        "lines": pl.List(pl.Int64),
        "other_rows": pl.List(pl.String),
        "values": pl.String(),
    }
)

# The columns that point at rows: first those to look at first, then those that they clash with.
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
    severity, article = CODES[finding.code]
    first = finding.rows[0][0] if finding.rows else None
    return (
        *(severity, finding.code, article, finding.championship, finding.event, first),
        sorted(line for file, line in finding.rows if file == first and line),
        [f"{file}:{line}" for file, line in finding.rows if file != first],
        json.dumps(finding.values, ensure_ascii=False, default=str),
    )
