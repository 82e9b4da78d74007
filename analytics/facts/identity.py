"""Which athlete a row is about."""

from collections.abc import Mapping

import polars as pl

from analytics.errors import DominorankError
from analytics.facts.championship import (
    ATHLETE_KEY,
    ATHLETES,
    ENTRANT_KEY,
    ENTRIES,
    EVENT_KEY,
    EVENTS,
    PLACES,
    RESULTS,
)
from analytics.facts.document import Facts
from analytics.facts.register import MERGES, WITHHELD
from analytics.facts.table import Kind
from analytics.language import _


def implied_entries(facts: Facts) -> pl.DataFrame:
    """The entries that need not be written: an entrant with none is the athlete with that id."""
    if facts[ATHLETES].is_empty():
        return facts[ENTRIES].clear()
    # A published table of teams names teams, which are never athletes.
    not_teams = facts[EVENTS].filter(pl.col("modality") != "teams")
    placed = facts[PLACES].join(not_teams, on=EVENT_KEY, how="semi")
    named = pl.concat(rows.lazy().select(ENTRANT_KEY) for rows in (facts[RESULTS], placed))
    return ENTRIES.conform(
        named.unique()
        .collect()
        .join(facts[ENTRIES], on=ENTRANT_KEY, how="anti")
        .with_columns(athlete="entrant")
        .join(facts[ATHLETES], on=ATHLETE_KEY, how="semi")
        .sort(ENTRANT_KEY)
    )


def with_new_ids(facts: Facts, new_ids: Mapping[str, str]) -> Facts:
    """Renames athletes in every table. Entrants keep their ids, which belong to their event."""
    if not new_ids:
        return facts
    renamed = implied_entries(facts).filter(pl.col("athlete").is_in(list(new_ids)))
    facts = facts.replacing(ENTRIES, pl.concat([facts[ENTRIES], renamed]))
    return Facts(
        {
            table: rows.with_columns(pl.col(table.columns_of(Kind.ATHLETE)).replace(new_ids))
            for table, rows in facts.tables.items()
        }
    )


def merged_ids(facts: Facts) -> dict[str, str]:
    """Each duplicate id with the id that it is read as, following merges of merges."""
    merges = dict(facts[MERGES].select("duplicate", "athlete").iter_rows())
    kept = {}
    for duplicate, athlete in merges.items():
        chain = {duplicate}
        while athlete in merges:
            if athlete in chain:
                fault = _("Athletes {ids} would each be read as the other. Unmerge one first.")
                raise DominorankError(fault.format(ids=", ".join(sorted(chain))))
            chain.add(athlete)
            athlete = merges[athlete]
        kept[duplicate] = athlete
    return kept


def with_merges(facts: Facts) -> Facts:
    """The facts as they are read: one id a person."""
    new_ids = merged_ids(facts)
    if not new_ids:
        return facts
    # Where a championship lists both ids, the row of the id that is kept describes the athlete.
    kept_first = facts[ATHLETES].sort(pl.col("athlete").is_in(list(new_ids)), "athlete")
    merged = with_new_ids(facts.replacing(ATHLETES, kept_first), new_ids)
    once = merged[ATHLETES].unique(ATHLETE_KEY, keep="first", maintain_order=True)
    withheld = merged[WITHHELD].unique("athlete", maintain_order=True)
    return merged.replacing(ATHLETES, once).replacing(WITHHELD, withheld)
