"""The stored events, classified under the baseline and again under a proposal."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.analysis.federations.medals import MEDALS, PODIUM, medals
from analytics.analysis.impact.comparison import (
    AFTER,
    BEFORE,
    MOVED,
    TOP,
    compare_tallies,
    tally,
    within,
)
from analytics.analysis.participation import JOINT_DETAILS
from analytics.facts.championship import ATHLETE_KEY, ATHLETES, ENTRANT_KEY, EVENT_KEY
from analytics.rules.calculation import Calculation


@dataclass(frozen=True)
class EventReplay:
    """Covers every finished event up to `as_of` that is classified from its matches."""

    before: Calculation
    after: Calculation
    as_of: date

    @cached_property
    def _events(self) -> pl.DataFrame:
        events = self.before.events.filter("finished", ~pl.col("by_places"))
        return (
            events.filter(pl.col("end") <= self.as_of)
            .sort("end", "championship", "order", "event")
            .select(*EVENT_KEY, "modality", "category", "gender", "rounds_played")
        )

    @cached_property
    def places(self) -> pl.DataFrame:
        """A row for each entrant but the stand-ins, with its place under both sets of rules."""
        both = _both_places(self.before.classification, self.after.classification).join(
            self.before.stand_in_entrants, on=ENTRANT_KEY, how="anti", maintain_order="left"
        )
        return (
            self._events.select(*EVENT_KEY, "modality")
            .join(both, on=EVENT_KEY, maintain_order="left_right")
            .join(self._names(), on=ENTRANT_KEY, how="left", maintain_order="left")
            .select(
                *ENTRANT_KEY,
                pl.coalesce(pl.when(pl.col("modality") != "teams").then("name"), "entrant"),
                *("federation", "place_before", "place_after"),
            )
        )

    def _names(self) -> pl.DataFrame:
        members = self.before.lineups.join(
            self.before.facts[ATHLETES], on=ATHLETE_KEY, maintain_order="left"
        )
        return members.group_by(ENTRANT_KEY).agg(*JOINT_DETAILS)

    def moved_within(self, top: int) -> pl.DataFrame:
        """The entrants whose place changes, and is among the first `top` before or after."""
        return self.places.filter(_moved_within(top))

    @cached_property
    def summary(self) -> pl.DataFrame:
        """A row an event: how many entrants move, how many of them at the top, and who wins."""
        counts = self.places.group_by(EVENT_KEY).agg(
            entrants=pl.len(),
            moved=MOVED.sum(),
            top_ten_changes=_moved_within(TOP).sum(),
            medal_changes=_moved_within(PODIUM).sum(),
            champion_changes=_moved_within(1).any(),
            champion_before=pl.col("name").filter(BEFORE == 1).sort().str.join("; "),
            champion_after=pl.col("name").filter(AFTER == 1).sort().str.join("; "),
        )
        events = self._events.drop("rounds_played")
        return events.join(counts, on=EVENT_KEY, maintain_order="left").cast({pl.UInt32: pl.Int64})

    @cached_property
    def medals(self) -> pl.DataFrame:
        """The federations whose medals change, with what they win in all finished events."""
        held = self.before.events.filter(pl.col("end") <= self.as_of)
        won = pl.concat(
            medals(calculation).join(held, on=EVENT_KEY, how="semi").with_columns(when=pl.lit(when))
            for when, calculation in (("before", self.before), ("after", self.after))
        )
        counts = won.group_by("federation").agg(
            pl.col("medal")
            .filter(pl.col("medal") == medal, pl.col("when") == when)
            .len()
            .cast(pl.Int64)
            .alias(f"{medal}_{when}")
            for medal in MEDALS
            for when in ("before", "after")
        )
        gains = {f"{m}_gained": pl.col(f"{m}_after") - pl.col(f"{m}_before") for m in MEDALS}
        return (
            counts.with_columns(**gains)
            .filter(pl.any_horizontal(pl.col(list(gains)) != 0))
            .sort(*gains, "federation", descending=[*(True for _ in gains), False])
        )

    @cached_property
    def tie_breaks(self) -> pl.DataFrame:
        return compare_tallies(self._tally(self.before), self._tally(self.after))

    def _tally(self, calculation: Calculation) -> pl.DataFrame:
        tables = self._events.select(EVENT_KEY).join(
            calculation.classification, on=EVENT_KEY, maintain_order="left"
        )
        return tally(
            (rows["decided_by"], calculation.rules[championship].criteria)
            for (championship,), rows in tables.group_by("championship", maintain_order=True)
        )

    @cached_property
    def pairings(self) -> pl.DataFrame:
        """The events in which a round would have been paired from a differently ordered table,
        each with the `first_round` for which that is so.
        """
        changed = [
            name for name, rules in self.after.rules.items() if rules != self.before.rules[name]
        ]
        with_rounds = self.before.matches.drop_nulls("round").select(EVENT_KEY).unique()
        events = self._events.join(with_rounds, on=EVENT_KEY, how="semi", maintain_order="left")
        events = events.filter(pl.col("championship").is_in(changed)).select(
            *EVENT_KEY, "rounds_played", first_round=pl.lit(None, pl.Int64)
        )
        for played in range(1, max(events["rounds_played"], default=0)):
            still_alike = events.filter(
                pl.col("first_round").is_null(), pl.col("rounds_played") > played
            )
            if still_alike.is_empty():
                break
            both = _both_places(self.before.from_results(played), self.after.from_results(played))
            reordered = still_alike.join(both.filter(MOVED), on=EVENT_KEY, how="semi")
            events = events.update(reordered.with_columns(first_round=played + 1), on=EVENT_KEY)
        return events.drop_nulls("first_round")


def _moved_within(top: int) -> pl.Expr:
    return MOVED & (within(BEFORE, top) | within(AFTER, top))


def _both_places(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    return before.select(*ENTRANT_KEY, place_before="place").join(
        after.select(*ENTRANT_KEY, place_after="place"), on=ENTRANT_KEY, maintain_order="right"
    )
