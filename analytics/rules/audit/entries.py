"""Whether everyone was free to enter (Art. 40, 41, 66), and is entered once (Art. 42)."""

from collections.abc import Iterator

import polars as pl

from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import Finding, findings
from analytics.rules.lineups import MEMBER_KEY
from analytics.rules.people import likely_doubles


def check(audited: Audited) -> Iterator[Finding]:
    found = audited.breaches.join(audited.competitors, on=MEMBER_KEY, how="semi")
    details = found.drop(*MEMBER_KEY, "breach", "file", "line").columns
    yield from findings(pl.col("breach"), found, "athlete", *details)
    doubles = likely_doubles(audited.archive.facts, audited.championship)
    yield from findings("possible_duplicate", doubles, "athlete", "other")
