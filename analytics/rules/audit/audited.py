"""The championship under audit, with the views of it that several checks share."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY, EVENTS
from analytics.facts.document import Facts
from analytics.rulebook.book import Rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.discipline import dated_cards, with_counts
from analytics.rules.eligibility import breaches
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, athletes_matches, withdrawn_units
from analytics.rules.match import ABSENT_OR_RED, MATCH_KEY

SEAT_KEY = (*MEMBER_KEY, "round")


@dataclass(frozen=True)
class Audited:
    """`archive` is needed too, since cards, suspensions and countries run across championships."""

    archive: Calculation
    championship: str
    day: date

    @cached_property
    def calculation(self) -> Calculation:
        return self.archive.narrowed(self.championship)

    @property
    def facts(self) -> Facts:
        return self.calculation.facts

    @property
    def rulebook(self) -> Rulebook:
        return self.archive.rulebook

    @property
    def lineups(self) -> pl.DataFrame:
        return self.calculation.lineups

    @cached_property
    def events(self) -> pl.DataFrame:
        """The events and their states, each with its own file and line."""
        sources = self.facts[EVENTS].select(*EVENT_KEY, "file", "line")
        return self.calculation.events.join(sources, on=EVENT_KEY, maintain_order="left")

    @cached_property
    def events_by_results(self) -> pl.DataFrame:
        """The `events` that have results, and are classified from them."""
        return self.events.filter(~pl.col("by_places"), pl.col("rounds_played") > 0)

    @cached_property
    def withdrawn(self) -> pl.DataFrame:
        return withdrawn_units(self.facts, self.lineups)

    @cached_property
    def leavers(self) -> pl.DataFrame:
        """The `last_round` of each unit that withdrew, or that had a member put out."""
        put_out = self.lineups.join(self.calculation.exclusions, on=MEMBER_KEY)
        stops = (
            self.withdrawn.select(*UNIT_KEY, last_round=pl.col("from_round") - 1),
            put_out.select(*UNIT_KEY, last_round=pl.col("round").fill_null(0)),
        )
        return pl.concat(stops).group_by(UNIT_KEY).agg(pl.col("last_round").min())

    @cached_property
    def stand_in_units(self) -> pl.DataFrame:
        """The lineups of the units made only of stand-ins. They need not play every round."""
        return self.lineups.join(self.calculation.members, on=UNIT_KEY, how="anti")

    @cached_property
    def competitors(self) -> pl.DataFrame:
        """The members who can earn something. A breach by anyone else needs no finding."""
        out = self.calculation.exclusions
        idle = pl.concat(rows.select(MEMBER_KEY) for rows in (out, self.never_seated))
        return self.calculation.members.join(idle, on=MEMBER_KEY, how="anti", maintain_order="left")

    @cached_property
    def never_seated(self) -> pl.DataFrame:
        """The members of the entrants that have no result in one of `events_by_results`."""
        members = self.calculation.members.join(self.events_by_results, on=EVENT_KEY, how="semi")
        return members.join(self.calculation.matches, on=ENTRANT_KEY, how="anti")

    @cached_property
    def breaches(self) -> pl.DataFrame:
        """Whatever should keep anyone who is entered out of their event."""
        return breaches(self.lineups, self.archive.facts, self.rulebook.eligibility)

    @cached_property
    def seats(self) -> pl.DataFrame:
        """A row an athlete a match, saying whether they `forfeited` it, whatever the incident."""
        sheet_error = (pl.col("incident") == "sheet_error").any().over(MATCH_KEY)
        matches = self.calculation.matches.with_columns(forfeited=sheet_error | ABSENT_OR_RED)
        return athletes_matches(matches, self.lineups)

    @cached_property
    def cards(self) -> pl.DataFrame:
        """This championship's cards, with the `count` that they reached as shown, and the
        `standing_count` once revoked cards are left out.
        """
        rules = self.rulebook.discipline
        shown = with_counts(dated_cards(self.archive.facts), rules).with_row_index("card_id")
        standing = with_counts(shown.filter(~pl.col("revoked")), rules)
        return shown.filter(championship=self.championship).join(
            standing.select("card_id", standing_count="count"),
            on="card_id",
            how="left",
            maintain_order="left",
        )
