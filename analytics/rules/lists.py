"""One ranking list of an archive: a date, a category, and perhaps a modality or a gender."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl

from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.facts.document import Facts
from analytics.language.notice import Notice
from analytics.rulebook.loading import uses_example_points
from analytics.rules.calculation import Calculation
from analytics.rules.ranking import in_window, ledger, rank


def last_end(facts: Facts) -> date | None:
    """The day on which the last championship ended: a list's date, unless another is asked for."""
    return max(facts[CHAMPIONSHIP]["end"], default=None)


def athletes_as_of(facts: Facts, as_of: date | None = None) -> pl.DataFrame:
    """Each athlete's details from their latest championship up to a date.

    A gender or birth date that the latest one leaves out comes from the one before.
    """
    dates = facts[CHAMPIONSHIP].select("championship", "start", "end")
    return (
        facts[ATHLETES]
        .join(dates, on="championship")
        .filter(pl.col("end") <= (as_of or date.max))
        .sort("end", "start", "championship")
        .group_by("athlete")
        .agg(
            pl.col("name", "federation").last(), pl.col("gender", "birth_date").drop_nulls().last()
        )
        .sort("athlete")
    )


@dataclass(frozen=True)
class RankingList:
    calculation: Calculation
    as_of: date
    category: str = "open"
    modality: str | None = None
    gender: str | None = None

    @property
    def _of_this_list(self) -> pl.Expr:
        in_modality = pl.col("modality") == self.modality if self.modality else True
        in_category = pl.col("category") == self.category
        return in_category & in_modality & in_window(self.as_of, self.calculation.rulebook.ranking)

    @cached_property
    def _athletes(self) -> pl.DataFrame:
        return athletes_as_of(self.calculation.facts, self.as_of).drop("birth_date")

    @cached_property
    def ledger(self) -> pl.DataFrame:
        """A row an athlete an event: how every total in the list comes about."""
        placings = self.calculation.placings.filter(self._of_this_list)
        if self.gender:
            wanted = self._athletes.filter(gender=self.gender)
            placings = placings.join(wanted, on="athlete", how="semi")
        return ledger(placings, self.calculation.rulebook.ranking, self.as_of)

    @cached_property
    def table(self) -> pl.DataFrame:
        """The list itself, in place order."""
        first = ("place", "athlete", "name", "federation")
        named = rank(self.ledger).join(
            self._athletes, on="athlete", how="left", maintain_order="left"
        )
        return named.select(*first, pl.exclude(first))

    @cached_property
    def notices(self) -> list[Notice]:
        """What was left out, and whether the points are only an example."""
        rulebook = self.calculation.rulebook
        events = self.calculation.events.filter(self._of_this_list)
        weighted = pl.col("level").is_in(list(rulebook.ranking.level_weight))
        unweighted = events.filter(~weighted).select("championship", "level")
        unfinished = events.filter(weighted, ~pl.col("finished")).select("championship", "event")
        notices = [
            *([Notice("example_points")] if uses_example_points(rulebook) else []),
            *(
                Notice("level_without_weight", row)
                for row in unweighted.unique(maintain_order=True).to_dicts()
            ),
            *(Notice("unfinished_event", row) for row in unfinished.to_dicts()),
        ]
        if self.gender:
            placed = self.calculation.placings.filter(self._of_this_list)
            unknown = self._athletes.filter(pl.col("gender").is_null())
            if count := unknown.join(placed, on="athlete", how="semi").height:
                notices.append(Notice("gender_unknown", {"count": count}))
        return notices
