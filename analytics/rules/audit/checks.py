"""The whole audit."""

from collections.abc import Iterator
from datetime import date

import polars as pl

from analytics.rules.audit import (
    appeals,
    cards,
    completeness,
    entries,
    forfeits,
    published,
    scores,
    substitutes,
)
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import Finding, as_frame, findings
from analytics.rules.calculation import Calculation
from analytics.rules.pairing.departures import departures

_CHECKS = (
    completeness.check,
    scores.check,
    published.check,
    entries.check,
    entries.check_nationality,
    substitutes.check,
    forfeits.check,
    cards.check,
    appeals.check,
    completeness.check_length,
)


def audit(
    archive: Calculation, championship: str, day: date, *, notes: bool = True
) -> pl.DataFrame:
    """A row a finding, under the rules that the championship was played by, never a what-if."""
    if archive.rulebook.what_if:
        archive = archive.under(archive.rulebook.official())
    audited = Audited(archive, championship, day)
    # Pairing every round again takes most of the time, and yields only notes.
    checks = (*_CHECKS, _pairings) if notes else _CHECKS
    found = (finding for check in checks for finding in check(audited))
    table = as_frame(found, audited.events["event"].to_list())
    return table if notes else table.filter(pl.col("severity") != "note")


def _pairings(audited: Audited) -> Iterator[Finding]:
    """One note for each event with rounds that were not paired as Art. 63 says."""
    events = (
        departures(audited.archive, audited.championship)
        .group_by("event")
        .agg(rounds=pl.col("round").unique().sort(), reasons=pl.col("reason").unique().sort())
        .join(audited.events.select("championship", "event", "file", "line"), on="event")
    )
    return findings("pairings_depart", events, "rounds", "reasons")
