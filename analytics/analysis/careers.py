"""The athlete's record (Art. 18, 42). Each frame covers every athlete at once."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.analysis.federations.medals import MEDAL_OF_PLACE
from analytics.analysis.participation import field_sizes
from analytics.facts.championship import (
    ATHLETE_KEY,
    ATHLETES,
    CATEGORIES,
    CHAMPIONSHIP,
    ENTRANT_KEY,
    EVENT_KEY,
)
from analytics.facts.document import Facts
from analytics.facts.register import TRANSFERS
from analytics.rules.calculation import Calculation
from analytics.rules.discipline import suspensions
from analytics.rules.exclusion import cards_with_revocations, disqualifications_with_revocations
from analytics.rules.expressions import first_true
from analytics.rules.lineups import MEMBER_KEY, athletes_matches
from analytics.rules.match import FIGURES, MATCH_KEY


@dataclass(frozen=True)
class Careers:
    """Of the championships that ended by `as_of`. No frame holds a birth date."""

    calculation: Calculation
    as_of: date

    @cached_property
    def _held(self) -> pl.DataFrame:
        return self.calculation.events.filter(pl.col("end") <= self.as_of)

    @cached_property
    def _people(self) -> pl.DataFrame:
        return self.calculation.athletes_on(self.as_of).drop("birth_date")

    def _seats(self, *columns: str) -> pl.LazyFrame:
        matches = self.calculation.matches.select(*MATCH_KEY, "round", "unit", *columns)
        held = matches.join(self._held, on=EVENT_KEY, how="semi")
        return athletes_matches(held, self.calculation.members).lazy()

    @cached_property
    def events(self) -> pl.DataFrame:
        """A row an athlete an event, oldest first: the entrant's `place`, and their own figures."""
        calculation = self.calculation
        about = self._held.select(
            *EVENT_KEY, "order", "start", "end", "level", "modality", "category", "finished"
        )
        outcomes = calculation.classification.select(*ENTRANT_KEY, "place", "took_part")
        represented = calculation.facts[ATHLETES].select("championship", "athlete", "federation")
        return (
            calculation.members.select(*ENTRANT_KEY, "athlete")
            .join(outcomes, on=ENTRANT_KEY)
            .join(about, on=EVENT_KEY)
            .join(field_sizes(calculation), on=EVENT_KEY)
            .join(represented, on=ATHLETE_KEY, how="left")
            .join(self._figures, on=MEMBER_KEY, how="left")
            .sort("athlete", "end", "championship", "order", "event")
            .select(
                *("athlete", *EVENT_KEY, "start", "end", "level", "modality", "category"),
                *("federation", "entrant", "place", "entrants", "finished", "took_part", *FIGURES),
            )
        )

    @property
    def _figures(self) -> pl.DataFrame:
        """From the matches that each sat in, or else from a published table.

        A team's published figures, or a pair's with a substitute, belong to no single athlete.
        """
        calculation = self.calculation
        own = self._seats(*FIGURES).group_by(MEMBER_KEY).agg(pl.col(FIGURES).sum()).collect()
        without_matches = self._held.filter(pl.col("modality") != "teams", rounds_played=0)
        throughout = pl.col("first_round").is_null() & pl.col("last_round").is_null()
        published = (
            calculation.classification.join(without_matches, on=EVENT_KEY, how="semi")
            .join(calculation.members.filter(throughout), on=ENTRANT_KEY)
            .select(own.columns)
        )
        return pl.concat([own, published])

    @cached_property
    def totals(self) -> pl.DataFrame:
        """A row an athlete: their latest details, and their career's figures and medals."""
        took_part = self.events.filter("took_part")
        awarded = took_part.join(self.calculation.placings, on=MEMBER_KEY, how="semi")
        counts = took_part.group_by("athlete").agg(
            championships=pl.col("championship").n_unique(),
            events=pl.len(),
            first_played=pl.col("start").min(),
            last_played=pl.col("end").max(),
        )
        figures = self.events.group_by("athlete").agg(pl.col(FIGURES).sum())
        medals = awarded.group_by("athlete").agg(
            (pl.col("place") == place).sum().alias(medal) for place, medal in MEDAL_OF_PLACE.items()
        )
        totals = self._people
        for part in (counts, figures, medals):
            totals = totals.join(part, on="athlete", how="left", maintain_order="left")
        return totals.with_columns(pl.selectors.integer().fill_null(0).cast(pl.Int64))

    @cached_property
    def meetings(self) -> pl.DataFrame:
        """A row for each `other` athlete met in a `role`, partner or opponent; most met first."""
        seats = self._seats("side", "played", "won")
        others = seats.select(*MATCH_KEY, other="athlete", other_unit="unit", other_side="side")
        together = (pl.col("unit") == pl.col("other_unit")) | (
            pl.col("side") == pl.col("other_side")
        )
        role = first_true("opponent", partner=together)
        names = self._people.lazy().select("name", "federation", other="athlete")
        return (
            seats.filter(played=1)
            .join(others, on=MATCH_KEY)
            .filter(pl.col("athlete") != pl.col("other"))
            .group_by("athlete", role.alias("role"), "other")
            .agg(played=pl.len().cast(pl.Int64), won=pl.col("won").sum())
            .join(names, on="other", how="left")
            .select(
                *("athlete", "role", "other", "name", "federation", "played", "won"),
                lost=pl.col("played") - pl.col("won"),
            )
            .sort(
                *("athlete", "role", "played", "won", "other"),
                descending=[False, True, True, True, False],
            )
            .collect()
        )


def changes(events: pl.DataFrame, facts: Facts, as_of: date) -> pl.DataFrame:
    """A row for each `change`, category or federation, with its `date`, `before` and `after`.

    A category is the youngest played in at a championship, and is dated by its first day: a change
    dated by a birthday would reveal the birthday. A federation changes on the day of its
    recorded transfer, or else at the first championship played for it.
    """
    youngest = pl.col("category").cast(pl.Enum(list(CATEGORIES))).min().cast(pl.String)
    seen = events.group_by("athlete", "championship", date="start").agg(
        youngest, pl.col("federation").first()
    )
    transfers = facts[TRANSFERS].filter(pl.col("date") <= as_of)
    federations = pl.concat(
        [transfers.select("athlete", "date", "federation"), seen.drop("category")], how="diagonal"
    )
    both = [_steps(seen, "category"), _steps(federations, "federation")]
    return pl.concat(both).sort("athlete", "date", "change")


def _steps(rows: pl.DataFrame, change: str) -> pl.DataFrame:
    before, after = pl.col("before"), pl.col("after")
    is_transfer = pl.col("championship").is_null()
    return (
        rows.sort("athlete", "date", "championship")
        .with_columns(before=pl.col(change).shift().over("athlete"), after=change)
        .filter((before != after).fill_null(is_transfer))
        .select("athlete", "date", pl.lit(change).alias("change"), before, after)
    )


def sanctions(facts: Facts, as_of: date) -> pl.DataFrame:
    """A row for each warning, card, disqualification and suspension from the championships that
    had begun by `as_of`. `until` is a suspension's last day, and `revoked_on` an appeal's outcome.

    They are for the technical committee, and never appear in a release.
    """
    kinds = [
        cards_with_revocations(facts).rename({"card": "sanction"}),
        disqualifications_with_revocations(facts).with_columns(sanction=pl.lit("disqualification")),
        suspensions(facts).select(
            "championship", "athlete", date="start", until="last_day", sanction=pl.lit("suspension")
        ),
    ]
    begun = facts[CHAMPIONSHIP].filter(pl.col("start") <= as_of).select("championship", "start")
    return (
        pl.concat(kinds, how="diagonal")
        .join(begun, on="championship")
        .with_columns(date=pl.coalesce("date", "start"))
        .sort("athlete", "date", "event", "round", "by_accumulation", "sanction", nulls_last=True)
        .select(
            *("athlete", "date", "championship", "event", "round", "sanction", "article"),
            *(pl.col("by_accumulation").fill_null(False), "until", "revoked_on"),
        )
    )
