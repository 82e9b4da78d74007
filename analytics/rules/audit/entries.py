"""Who may enter (Art. 40, 41, 66), only once (Art. 42), and whom they represent."""

from collections.abc import Iterator

import polars as pl

from analytics.facts.championship import ATHLETE_KEY, ATHLETES, CHAMPIONSHIP, ENTRANT_KEY
from analytics.facts.register import NATIONALITIES, TRANSFERS
from analytics.rules.audit.audited import Audited
from analytics.rules.audit.findings_table import OTHER_ROW, Finding, findings
from analytics.rules.lineups import MEMBER_KEY
from analytics.rules.people import likely_doubles

_AS_GUESTS = pl.col("guest").any().over(ENTRANT_KEY)


def check(audited: Audited) -> Iterator[Finding]:
    found = audited.breaches.join(audited.competitors, on=MEMBER_KEY, how="semi")
    details = found.drop(*MEMBER_KEY, "breach", "file", "line").columns
    yield from findings(pl.col("breach"), found, "athlete", *details)
    doubles = likely_doubles(audited.archive.facts, audited.championship)
    yield from findings("possible_duplicate", doubles, "athlete", "other")


def check_nationality(audited: Audited) -> Iterator[Finding]:
    """Nationalities (Art. 101, 102) and transfers (Art. 42)."""
    facts = audited.archive.facts
    level, start = audited.facts[CHAMPIONSHIP].select("level", "start").row(0)
    dates = facts[CHAMPIONSHIP].select("championship", "level", "start", "end")
    earlier = (
        facts[ATHLETES]
        .filter(~pl.col("stand_in"))
        .join(dates.filter(pl.col("start") < start), on="championship")
    )
    acquired = facts[NATIONALITIES].filter(pl.col("date") <= start)
    if level == "world":
        yield from _mixed(audited, acquired)
        yield from _changed_country(audited, earlier.filter(level="world"), acquired)
    yield from _transfers(audited, earlier, facts[TRANSFERS].filter(pl.col("date") <= start))


def _representing(audited: Audited) -> pl.DataFrame:
    """The members of entrants that stand for a country, with their athletes' rows."""
    return (
        audited.lineups.filter(~_AS_GUESTS)
        .join(audited.competitors, on=MEMBER_KEY, how="semi")
        .join(audited.facts[ATHLETES], on=ATHLETE_KEY)
    )


def _mixed(audited: Audited, acquired: pl.DataFrame) -> Iterator[Finding]:
    """An athlete may hold several nationalities; the members must have one in common."""
    members = _representing(audited).with_columns(
        nationality=pl.coalesce("nationality", "federation"), members=pl.len().over(ENTRANT_KEY)
    )
    further = members.drop("nationality").join(acquired.select("athlete", "nationality"), "athlete")
    holders = pl.col("athlete").n_unique().over(*ENTRANT_KEY, "nationality")
    united = pl.concat([members, further], how="diagonal").filter(holders == pl.col("members"))
    mixed = (
        members.join(united, on=ENTRANT_KEY, how="anti")
        .group_by(ENTRANT_KEY)
        .agg("file", "line", nationalities=pl.col("nationality").unique().sort())
    )
    return findings("mixed_nationalities", mixed, "entrant", "nationalities")


def _changed_country(
    audited: Audited, earlier: pl.DataFrame, acquired: pl.DataFrame
) -> Iterator[Finding]:
    now = _representing(audited).select(*ATHLETE_KEY, "federation", "file", "line").unique()
    took_part = audited.archive.lineups.filter(~_AS_GUESTS)
    before = earlier.join(took_part, on=ATHLETE_KEY, how="semi").select(
        "athlete",
        "start",
        "end",
        *OTHER_ROW,
        former="federation",
        former_championship="championship",
    )
    recorded = acquired.group_by("athlete", federation="nationality").agg(pl.col("date").max())
    changed = (
        now.join(before, on="athlete")
        .filter(pl.col("federation") != pl.col("former"))
        .join(recorded, on=["athlete", "federation"], how="left")
        # A nationality that they held when playing for the former country is not a new one.
        .filter(pl.col("date").is_null() | (pl.col("date") <= pl.col("end")))
        .sort("start", "former_championship")
        .unique("athlete", keep="last")
    )
    values = ("athlete", "federation", "former", "former_championship")
    return findings("country_changed", changed, *values)


def _transfers(
    audited: Audited, earlier: pl.DataFrame, transfers: pl.DataFrame
) -> Iterator[Finding]:
    """An athlete's federation is that of their last championship or of any transfer since."""
    known = pl.concat(
        [
            earlier.select("athlete", *OTHER_ROW, former="federation", since="start"),
            transfers.select("athlete", *OTHER_ROW, former="federation", since="date"),
        ]
    )
    latest = known.filter(pl.col("since") == pl.col("since").max().over("athlete"))
    moved = (
        audited.facts[ATHLETES]
        .filter(~pl.col("stand_in"))
        .join(audited.lineups.filter(~_AS_GUESTS), on=ATHLETE_KEY, how="semi")
        .join(latest, on="athlete")
        .filter((pl.col("federation") != pl.col("former")).all().over("athlete"))
        .sort("former", "other_file")
        .unique("athlete", keep="first")
    )
    return findings("transfer_missing", moved, "athlete", "federation", "former")
