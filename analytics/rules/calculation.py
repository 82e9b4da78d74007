"""From an archive's facts to its classifications and placings. Each step runs once, if needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.facts.championship import (
    ATHLETE_KEY,
    ATHLETES,
    CHAMPIONSHIP,
    ENTRANT_KEY,
    EVENT_KEY,
    EVENTS,
    PLACES,
    RESULTS,
)
from analytics.facts.committee import HANDS
from analytics.facts.document import Facts
from analytics.facts.table import SOURCE
from analytics.rulebook.book import Rulebook
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import classify, event_states, published_classification
from analytics.rules.exclusion import exclusions
from analytics.rules.hands import with_scores_from_hands
from analytics.rules.lineups import (
    MEMBER_KEY,
    UNIT_KEY,
    entrants_of_units,
    lineups,
    voided_rounds,
)
from analytics.rules.match import FIGURES, score_matches, seated
from analytics.rules.played_under import recorded

_COLUMNS = (*EVENT_KEY, "place", "entrant", *FIGURES, "decided_by", "took_part")


@dataclass(frozen=True)
class Calculation:
    """The one engine behind the official table, a what-if and the re-check of a release."""

    facts: Facts
    rulebook: Rulebook

    @cached_property
    def rules(self) -> dict[str, ClassificationRules]:
        """The classification rules of each championship: its own, less any what-if."""
        own = recorded(self.facts)
        return {
            name: self.rulebook.classification_for(own.get(name, self.rulebook.classification))
            for name in self.facts[CHAMPIONSHIP]["championship"]
        }

    def _by_rules(self, rows: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, ClassificationRules]]:
        """`rows` in one part for each distinct set of rules; most archives have just one."""
        distinct = list(dict.fromkeys(self.rules.values())) or [self.rulebook.classification]
        for rules in distinct:
            names = [name for name, own in self.rules.items() if own == rules]
            wanted = pl.col("championship").is_in(names) if len(distinct) > 1 else True
            yield rows.filter(wanted), rules

    @cached_property
    def lineups(self) -> pl.DataFrame:
        """A row for each member of each entrant."""
        return lineups(self.facts)

    @cached_property
    def exclusions(self) -> pl.DataFrame:
        """A row for each athlete expelled or disqualified from an event."""
        return exclusions(self.facts)

    @cached_property
    def matches(self) -> pl.DataFrame:
        """A row a unit a match, with its `entrant` and `FIGURES`, which are 0 if it is `void`."""
        events = self.facts[EVENTS]
        results = with_scores_from_hands(self.facts[RESULTS], self.facts[HANDS], events)
        scored = pl.concat(
            score_matches(seated(part, events), rules) for part, rules in self._by_rules(results)
        )
        rows = scored.drop("team", "match_id").with_columns(unit="entrant", void=False)
        if (teams := entrants_of_units(self.facts, self.lineups)).height:
            rows = rows.update(teams.lazy(), on=UNIT_KEY)
        if (voided := voided_rounds(self.facts, self.lineups)).height:
            nothing = voided.with_columns(void=True, **dict.fromkeys(FIGURES, 0))
            rows = rows.update(nothing.lazy(), on=[*UNIT_KEY, "round"])
        return rows.collect()

    @cached_property
    def events(self) -> pl.DataFrame:
        """The events, with how far each has been played and its championship's level and dates."""
        states = event_states(self.facts[EVENTS].drop(*SOURCE), self.matches, self.facts[PLACES])
        about = self.facts[CHAMPIONSHIP].select("championship", "level", "start", "end")
        return states.join(about, on="championship", maintain_order="left")

    def _unplaced(self, through_round: int | None = None) -> pl.DataFrame:
        """The entrants that an exclusion leaves with no place. A pair or team keeps its own."""
        out = self.exclusions
        if through_round is not None:
            out = out.filter(pl.col("round") <= through_round)
        individual = self.facts[EVENTS].filter(modality="individual")
        members = self.lineups.join(individual, on=EVENT_KEY, how="semi")
        return members.join(out, on=MEMBER_KEY, how="semi").select(ENTRANT_KEY).unique()

    def from_results(self, through_round: int | None = None) -> pl.DataFrame:
        """The classification that the results give, perhaps as it stood after a round."""
        matches = self.matches
        if through_round is not None:
            matches = matches.filter(pl.col("round") <= through_round)
        unplaced = self._unplaced(through_round).lazy()
        parts = (classify(part.lazy(), rules, unplaced) for part, rules in self._by_rules(matches))
        return _in_place_order(pl.concat(parts, how="diagonal").collect())

    @cached_property
    def classification(self) -> pl.DataFrame:
        """The official table of every event, from its results or its published places."""
        calculated, by_places = self.from_results(), self.events.filter("by_places")
        published = published_classification(
            self.facts[PLACES].join(by_places, on=EVENT_KEY, how="semi"),
            calculated.join(by_places, on=EVENT_KEY, how="semi"),
            self._unplaced(),
        )
        by_results = calculated.join(by_places, on=EVENT_KEY, how="anti")
        return _in_place_order(pl.concat([by_results, published], how="diagonal"))

    @cached_property
    def placings(self) -> pl.DataFrame:
        """A row for each athlete and finished event that can earn them points."""
        finished = self.events.filter("finished").select(
            *EVENT_KEY, "modality", "category", "level", "end"
        )
        sharing = pl.len().over(*EVENT_KEY, "place").cast(pl.Int64)
        represented = self.facts[ATHLETES].select("championship", "athlete", "federation")
        return (
            self.classification.select(*ENTRANT_KEY, "place", "won", "took_part", sharing=sharing)
            .filter("took_part")
            .drop("took_part")
            .join(finished, on=EVENT_KEY)
            .join(self.lineups.select(*ENTRANT_KEY, "athlete"), on=ENTRANT_KEY)
            .join(self.exclusions, on=MEMBER_KEY, how="anti")
            .join(represented, on=ATHLETE_KEY, how="left")
            .sort(*EVENT_KEY, "place", "athlete", nulls_last=True)
        )

    def under(self, rulebook: Rulebook) -> "Calculation":
        """The same facts under another rulebook. Steps already run are kept if they still hold."""
        other = Calculation(self.facts, rulebook)
        if other.rules == self.rules:
            vars(other).update(vars(self), rulebook=rulebook)
        return other

    def narrowed(self, championship: str, event: str | None = None) -> "Calculation":
        """The same calculation for just one championship, or one of its events."""
        facts = self.facts.where("championship", pl.col("championship") == championship)
        if event is not None:
            facts = Facts(
                {
                    table: rows.filter(event=event) if "event" in rows.columns else rows
                    for table, rows in facts.tables.items()
                }
            )
        return Calculation(facts, self.rulebook)


def _in_place_order(classification: pl.DataFrame) -> pl.DataFrame:
    ordered = classification.sort(*EVENT_KEY, "place", "entrant", nulls_last=True)
    return ordered.select(*_COLUMNS, pl.exclude(_COLUMNS))
