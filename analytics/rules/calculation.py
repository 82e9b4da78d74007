"""From an archive's facts to its classifications and placings. Each step runs once, if needed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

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
from analytics.facts.committee import HANDS, WITHDRAWALS
from analytics.facts.document import Facts
from analytics.facts.table import SOURCE
from analytics.rulebook.book import Rulebook
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.athlete_details import athletes_as_of
from analytics.rules.classification import (
    classify,
    event_states,
    listing_only_the_top,
    published_classification,
    recorded,
)
from analytics.rules.exclusion import exclusions
from analytics.rules.hands import with_scores_from_hands
from analytics.rules.lineups import MEMBER_KEY, UNIT_KEY, entrants_of_units, lineups, voided_rounds
from analytics.rules.match import FIGURES, score_matches, seated
from analytics.rules.ranking.counting import other_points
from analytics.rules.ranking.exact import from_decimal
from analytics.rules.ranking.strength import with_field_strength
from analytics.rules.ranking.valuing import PLACINGS

_COLUMNS = (*EVENT_KEY, "place", "entrant", *FIGURES, "decided_by", "took_part")
_OWN_FIGURES = ("won", "effectiveness")


@dataclass(frozen=True)
class Calculation:
    """The one engine behind the official table, a what-if and the re-check of a release."""

    facts: Facts
    rulebook: Rulebook
    # The whole archive, if this is only a part of it.
    whole: "Calculation | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def rules(self) -> dict[str, ClassificationRules]:
        """The classification rules of each championship: its own, with any what-if applied."""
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
    def members(self) -> pl.DataFrame:
        """The `lineups` less the stand-ins, who earn nothing and are in no statistics."""
        stand_ins = self.facts[ATHLETES].filter("stand_in")
        return self.lineups.join(stand_ins, on=ATHLETE_KEY, how="anti", maintain_order="left")

    @cached_property
    def stand_in_entrants(self) -> pl.DataFrame:
        """The entrants that are made only of stand-ins."""
        entrants = self.lineups.select(ENTRANT_KEY)
        if self.members.height == self.lineups.height:
            return entrants.clear()
        return entrants.unique().join(self.members, on=ENTRANT_KEY, how="anti")

    @cached_property
    def latest_results(self) -> dict[Hashable, pl.DataFrame]:
        """A cache of the last list's valued results. The key holds all that they depend on."""
        return {}

    @cached_property
    def _athletes_by_day(self) -> dict[date, pl.DataFrame]:
        return {}

    def athletes_on(self, day: date) -> pl.DataFrame:
        if day not in self._athletes_by_day:
            later_gender = "gender_recorded_later" not in self.rulebook.uncorrected
            self._athletes_by_day[day] = athletes_as_of(self.facts, day, later_gender=later_gender)
        return self._athletes_by_day[day]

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
        """Stand-ins, and excluded athletes. A pair or team with one keeps its place."""
        out = self.exclusions
        if through_round is not None:
            out = out.filter(pl.col("round") <= through_round)
        individual = self.facts[EVENTS].filter(modality="individual")
        members = self.lineups.join(individual, on=EVENT_KEY, how="semi")
        excluded = members.join(out, on=MEMBER_KEY, how="semi").select(ENTRANT_KEY)
        return pl.concat([excluded, self.stand_in_entrants]).unique()

    def from_results(self, through_round: int | None = None) -> pl.DataFrame:
        """The classification that the results give, perhaps as it stood after a round."""
        matches = self.matches
        if through_round is not None:
            matches = matches.filter(pl.col("round") <= through_round)
        unplaced = self._unplaced(through_round).lazy()
        parts = (classify(part.lazy(), rules, unplaced) for part, rules in self._by_rules(matches))
        by_bye = pl.col("had_bye")
        if "absent_but_for_byes" not in self.rulebook.uncorrected:
            by_bye &= ~pl.col("was_absent")
        table = pl.concat(parts, how="diagonal").with_columns(took_part=pl.col("sat") | by_bye)
        return _in_place_order(table.drop("sat", "had_bye", "was_absent").collect())

    @cached_property
    def classification(self) -> pl.DataFrame:
        """The official table of every event, from its results or its published places."""
        calculated, by_places = self.from_results(), self.events.filter("by_places")
        published = published_classification(
            self._with_the_rest(self.facts[PLACES].join(by_places, on=EVENT_KEY, how="semi")),
            calculated.join(by_places, on=EVENT_KEY, how="semi"),
            self._unplaced(),
        )
        by_results = calculated.join(by_places, on=EVENT_KEY, how="anti")
        return _in_place_order(pl.concat([by_results, published], how="diagonal"))

    def _with_the_rest(self, places: pl.DataFrame) -> pl.DataFrame:
        """Where a table lists only the top of the field, the other entries took part, unplaced."""
        if places.is_empty() or "below_the_published_top" in self.rulebook.uncorrected:
            return places
        top_only = listing_only_the_top(self.facts[EVENTS], places)
        rest = self.members.join(top_only, on=EVENT_KEY, how="semi").select(ENTRANT_KEY).unique()
        for accounted_for in (places, self.facts[WITHDRAWALS].filter(from_round=1)):
            rest = rest.join(accounted_for, on=ENTRANT_KEY, how="anti")
        return pl.concat([places, PLACES.conform(rest)])

    @cached_property
    def competitors(self) -> pl.DataFrame:
        """The `classification` of those who took part, less the stand-ins."""
        took_part = self.classification.filter("took_part")
        return took_part.join(
            self.stand_in_entrants, on=ENTRANT_KEY, how="anti", maintain_order="left"
        )

    @cached_property
    def placings(self) -> pl.DataFrame:
        """A row for each athlete and finished event that can earn them points."""
        finished = self.events.filter("finished").select(
            *(*EVENT_KEY, "modality", "category", "level", "start", "end", "field_size"),
            *from_decimal("weight", "event_weight"),
        )
        sharing = self.classification.group_by(*EVENT_KEY, "place").len("sharing")
        represented = self.facts[ATHLETES].select(*ATHLETE_KEY, "federation")
        rows = (
            self.competitors.select(*ENTRANT_KEY, "place", *_OWN_FIGURES)
            .join(sharing, on=[*EVENT_KEY, "place"], nulls_equal=True)
            .join(finished, on=EVENT_KEY)
            .with_columns(entrants=pl.coalesce("field_size", pl.len().over(EVENT_KEY)))
            .join(self.members.select(*ENTRANT_KEY, "unit", "athlete"), on=ENTRANT_KEY)
            .join(self.exclusions, on=MEMBER_KEY, how="anti")
            .join(represented, on=ATHLETE_KEY, how="left")
            .with_columns(field_strength=1.0, exact_field_strength=pl.lit("1"))
        )
        return (
            self._with_own_figures(rows)
            .select(*PLACINGS, "category", "entrant")
            .cast(PLACINGS)
            .sort(*EVENT_KEY, "place", "athlete", nulls_last=True)
        )

    def _with_own_figures(self, placings: pl.DataFrame) -> pl.DataFrame:
        """Adds `own_won` and `own_effectiveness`. For a team member, those of their unit.

        They are empty for a team that is known only from a published table.
        """
        of_teams = self.matches.join(self.events.filter(modality="teams"), on=EVENT_KEY, how="semi")
        units = of_teams.group_by(UNIT_KEY).agg(pl.col(_OWN_FIGURES).sum().name.prefix("own_"))
        alone = pl.when(pl.col("modality") != "teams")
        return placings.join(units, on=UNIT_KEY, how="left").with_columns(
            alone.then(name).otherwise(f"own_{name}").alias(f"own_{name}") for name in _OWN_FIGURES
        )

    @cached_property
    def rated_placings(self) -> pl.DataFrame:
        """The `placings` with their fields' strength, which needs the archive's earlier lists."""
        rules = self.rulebook.ranking
        if not rules.has_field_strength:
            return self.placings
        if self.whole is not None:
            return self.whole.rated_placings.join(self.events, on=EVENT_KEY, how="semi")
        fields = self.members.join(self.competitors, on=ENTRANT_KEY, how="semi")
        return with_field_strength(self.placings, fields, partial(other_points, self.facts), rules)

    def classifies_as(self, other: "Calculation") -> bool:
        """Whether both would give the same classification of the same facts."""
        own, others = self.rulebook, other.rulebook
        alike = (own.classification, own.what_if) == (others.classification, others.what_if)
        return own.uncorrected == others.uncorrected and (alike or self.rules == other.rules)

    def under(self, rulebook: Rulebook) -> "Calculation":
        """The same facts under another rulebook. Steps already run are kept if they still hold."""
        other = Calculation(self.facts, rulebook, self.whole and self.whole.under(rulebook))
        if self.classifies_as(other):
            vars(other).update(vars(self), rulebook=rulebook, whole=other.whole)
            vars(other).pop("rated_placings", None)
        return other

    def narrowed(self, championship: str, event: str | None = None) -> "Calculation":
        """The same calculation for just one championship, or one of its events.

        No event's table depends on another's, so those already worked out are kept.
        """
        facts = self.facts.where("championship", pl.col("championship") == championship)
        facts = facts if event is None else facts.of_event(event)
        part = Calculation(facts, self.rulebook, self.whole or self)
        own = {"championship": championship} | ({} if event is None else {"event": event})
        # If championships' rules differ, the table may have columns for the others' tie-breaks.
        if "classification" in vars(self) and len(set(self.rules.values())) == 1:
            steps = ("lineups", "events", "classification")
            vars(part).update({step: getattr(self, step).filter(**own) for step in steps})
        return part


def _in_place_order(classification: pl.DataFrame) -> pl.DataFrame:
    ordered = classification.sort(*EVENT_KEY, "place", "entrant", nulls_last=True)
    return ordered.select(*_COLUMNS, pl.exclude(_COLUMNS))
