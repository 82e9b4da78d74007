"""Whether everyone was free to enter (Art. 40, 41, 66), and is entered once (Art. 42)."""

from collections.abc import Iterator

import polars as pl

from analytics.rules.audit.audited import Audited
from analytics.rules.audit.finding import Finding, findings
from analytics.rules.lineups import MEMBER_KEY


def check(audited: Audited) -> Iterator[Finding]:
    found = audited.breaches.join(audited.competitors, on=MEMBER_KEY, how="semi")
    details = found.drop(*MEMBER_KEY, "breach", "file", "line").columns
    return findings(pl.col("breach"), found, "athlete", *details)
