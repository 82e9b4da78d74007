"""The audit's findings as a table, and what they mean for a week's places."""

from collections.abc import Mapping, Sequence

import polars as pl

from analytics.challenge.audit import audit
from analytics.challenge.badges import Gift
from analytics.challenge.finding import Finding, found
from analytics.challenge.week import Week
from analytics.language.notice import Notice

# These are worth a look, but put no place in doubt. Any other finding is a breach.
_REMARKS = {
    "no_roster",
    "other_day",
    "turned_away",
    "seat_order",
    "needless_draw",
    "log_falls_short",
}

_VALUES: dict[str, pl.DataType] = {
    "round": pl.Int64(),
    "table": pl.Int64(),
    "member": pl.String(),
    "members": pl.List(pl.String),
    "score": pl.Int64(),
    # The figure that `score` or `minutes` is held against, such as the goal.
    "against": pl.Int64(),
    "minutes": pl.Int64(),
    "out_in": pl.Int64(),
    "date": pl.Date(),
    "reason": pl.String(),
}
_SCHEMA = {
    **dict.fromkeys(("week", "severity", "code"), pl.String()),
    **_VALUES,
    "file": pl.String(),
    "lines": pl.List(pl.Int64),
}


def findings_frame(weeks: Sequence[Week], refused: Mapping[Gift, str]) -> pl.DataFrame:
    """A row a finding, week by week, with breaches before remarks."""
    rows = [_row(week.id, f) for week in weeks for f in sorted(audit(week), key=_severity)]
    rows += [
        _row(gift.badge, found(reason, gift, member=gift.giver, date=gift.date))
        for gift, reason in refused.items()
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _severity(finding: Finding) -> str:
    return "remark" if finding.code in _REMARKS else "breach"


def _row(week: str, finding: Finding) -> tuple[object, ...]:
    values = (finding.values.get(name) for name in _VALUES)
    return week, _severity(finding), finding.code, *values, finding.file, list(finding.lines)


def doubted(week: Week) -> list[Notice]:
    """A notice if the audit puts the week's places in doubt."""
    count = sum(_severity(finding) == "breach" for finding in audit(week))
    return [Notice("week_in_doubt", {"week": week.id, "count": count})] if count else []


def week_notices(week: Week) -> list[Notice]:
    unfinished = [] if week.finished else [Notice("unfinished_week", {"week": week.id})]
    return unfinished + doubted(week)
