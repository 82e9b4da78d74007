"""Rounds that were not paired as Art. 63 says: one note an event."""

from collections.abc import Iterator

import polars as pl

from analytics.rules.audit.audited import Audited
from analytics.rules.audit.finding import Finding, findings
from analytics.rules.pairing.departures import departures


def check(audited: Audited) -> Iterator[Finding]:
    events = (
        departures(audited.archive, audited.championship)
        .group_by("event")
        .agg(rounds=pl.col("round").unique().sort(), reasons=pl.col("reason").unique().sort())
        .join(audited.events.select("championship", "event", "file", "line"), on="event")
    )
    return findings("pairings_depart", events, "rounds", "reasons")
