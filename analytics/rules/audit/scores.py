"""Whether the scores can be right, and agree with the hands (Art. 52, 57–60, 62)."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import EVENTS, RESULTS
from analytics.facts.committee import HANDS
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.hands import TABLE_KEY, sheets
from analytics.rules.match import MATCH_KEY, SIDE_SCORES, score_faults, seated


def check(audited: Audited) -> Iterator[Finding]:
    results, hands, events = (audited.facts[table] for table in (RESULTS, HANDS, EVENTS))
    yield from _too_high(results, events)
    if hands.height:
        totals = sheets(results, hands, events)
        faulty = totals.drop_nulls("fault")
        yield from findings(pl.col("fault"), faulty, "round", "table", "hand")
        yield from _disagreeing(totals.filter(pl.col("fault").is_null()), results, hands)
        yield from _without_table(results, hands)


def _too_high(results: pl.DataFrame, events: pl.DataFrame) -> Iterator[Finding]:
    tables = (
        score_faults(seated(results, events))
        .filter(fault="beyond_one_hand")
        .group_by(*MATCH_KEY, "round", "goal")
        .agg("file", "line", score=pl.col("net").max())
    )
    return findings("score_beyond_one_hand", tables.collect(), "round", "score", "goal")


def _disagreeing(
    totals: pl.DataFrame, results: pl.DataFrame, hands: pl.DataFrame
) -> Iterator[Finding]:
    typed = results.group_by(TABLE_KEY).agg("file", "line", *SIDE_SCORES)
    differs = [pl.col(f"points_{side}") != pl.col(f"hands_{side}") for side in "ab"]
    tables = (
        typed.join(totals.select(*TABLE_KEY, "hands_a", "hands_b"), on=TABLE_KEY)
        .filter(pl.any_horizontal(differs))
        .join(hands.group_by(TABLE_KEY).agg(OTHER_ROW), on=TABLE_KEY)
    )
    scores = ("points_a", "points_b", "hands_a", "hands_b")
    return findings("hands_disagree", tables, "round", "table", *scores)


def _without_table(results: pl.DataFrame, hands: pl.DataFrame) -> Iterator[Finding]:
    tables = results.filter(pl.col("incident").ne_missing("bye"))
    stray = hands.join(tables, on=TABLE_KEY, how="anti").group_by(TABLE_KEY).agg("file", "line")
    return findings("hands_without_table", stray, "round", "table")
