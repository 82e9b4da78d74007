"""One ranking list of an archive: a date, a category, and perhaps only some events or athletes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP, EVENT_KEY
from analytics.facts.document import Facts
from analytics.facts.register import BALANCES
from analytics.language import N_, plural
from analytics.language.catalogue import Notice
from analytics.rulebook.ranking import Formula, RankingRules
from analytics.rules.calculation import Calculation
from analytics.rules.ranking import notices
from analytics.rules.ranking.counting import balance_day, count, in_window, other_points
from analytics.rules.ranking.ordering import rank
from analytics.rules.ranking.valuing import (
    has_weighted_level,
    results_key,
    with_bonus,
    with_results,
)


def last_end(facts: Facts) -> date | None:
    """A list's date unless another is asked for: the last championship's end, if there is one."""
    return max(facts[CHAMPIONSHIP]["end"].to_list() or facts[BALANCES]["date"], default=None)


@dataclass(frozen=True)
class RankingList:
    calculation: Calculation
    as_of: date
    category: str = "open"
    modality: str | None = None
    gender: str | None = None
    federation: str | None = None
    club: tuple[str, ...] = ()  # in each of its spellings

    @property
    def name(self) -> str:
        """Such as "open/pairs/female"."""
        parts = (self.category, self.modality, self.gender, self.federation, *self.club[:1])
        return "/".join(filter(None, parts))

    @property
    def rules(self) -> RankingRules:
        return self.calculation.rulebook.ranking

    @cached_property
    def formula(self) -> Formula:
        return self.rules.on(self.as_of)

    @property
    def of_its_kind(self) -> pl.Expr:
        """Whether an event is of its category and modality."""
        in_modality = pl.col("modality") == self.modality if self.modality else True
        return (pl.col("category") == self.category) & in_modality

    @cached_property
    def _details(self) -> pl.DataFrame:
        return self.calculation.athletes_on(self.as_of)

    def of_its_athletes(self, rows: pl.DataFrame) -> pl.DataFrame:
        details = {"gender": self.gender, "federation": self.federation}
        tests = [pl.col(name) == given for name, given in details.items() if given]
        tests += [pl.col("club").is_in(self.club)] if self.club else []
        if not tests:
            return rows
        wanted = self._details.filter(tests)
        return rows.join(wanted, on="athlete", how="semi", maintain_order="left")

    @cached_property
    def placings(self) -> pl.DataFrame:
        """The placings of its category and modality up to its date, even outside its window."""
        placings = self.calculation.rated_placings
        return self.of_its_athletes(placings.filter(self.of_its_kind, pl.col("end") <= self.as_of))

    @cached_property
    def _all_other_points(self) -> pl.DataFrame:
        """Everyone's balances and adjustments up to its date."""
        rows = other_points(self.calculation.facts, self.category, self.modality)
        return rows.filter(pl.col("end") <= self.as_of)

    @cached_property
    def other_points(self) -> pl.DataFrame:
        return self.of_its_athletes(self._all_other_points)

    @cached_property
    def balance_day(self) -> date | None:
        return balance_day(self._all_other_points, self.as_of)

    @property
    def is_current(self) -> pl.Expr:
        """Whether `end` is in its window, and later than its balances."""
        return in_window(self.as_of, self.formula) & (
            pl.col("end") > (self.balance_day or date.min)
        )

    @cached_property
    def ledger(self) -> pl.DataFrame:
        """A row for each result, balance and adjustment: how every total comes about."""
        return self.ledger_on(self.as_of, self.rules)

    def ledger_on(self, day: date, rules: RankingRules) -> pl.DataFrame:
        """Its ledger as it would stand on a later day, if nothing more were played."""
        formula, done = rules.on(day), self.calculation.latest_results
        # A sweep asks for many lists in a row, and often only a later step differs.
        key = (self.name, self.as_of, day, formula.window_months, results_key(rules))
        if rules.has_field_strength or (results := done.get(key)) is None:
            is_new = pl.col("end") > (self.balance_day or date.min)
            results = with_results(self.placings.filter(is_new, in_window(day, formula)), rules)
            done.clear()
            done[key] = results
        valued = with_bonus(results, rules)
        return self.of_its_athletes(count(valued, self._all_other_points, formula, day))

    @cached_property
    def table(self) -> pl.DataFrame:
        """The list itself, in place order."""
        return self.plan(self.ledger).collect()

    @cached_property
    def places(self) -> pl.DataFrame:
        """The main columns of `table`. It keeps no ledger, as there may be many dates."""
        main = ("place", "athlete", "federation", "points", "bonus", "events")
        return self.plan().select(*main, ranked=pl.len()).collect()

    def plan(self, ledger: pl.DataFrame | None = None) -> pl.LazyFrame:
        """`table` as a lazy frame, which works out only the columns that are asked for."""
        first = ("place", "athlete", "name", "federation")
        rows = self.ledger_on(self.as_of, self.rules) if ledger is None else ledger
        details = self._details.lazy().drop("birth_date")
        named = rank(rows, self.formula).join(
            details, on="athlete", how="left", maintain_order="left"
        )
        return named.select(*first, pl.exclude(first))

    @cached_property
    def notices(self) -> list[Notice]:
        """Which edition applies, what was left out, and whether the points are only an example."""
        rulebook, events = self.calculation.rulebook, self.calculation.events
        return [
            *notices.about_the_rules(rulebook, self.ledger, self.as_of),
            *notices.unmatched_levels(rulebook, set(events["level"])),
            *self._about_events(events.filter(self.of_its_kind, self.is_current)),
            *self._about_athletes(),
            *notices.doubtful_settings(self.rules, set(events["modality"])),
        ]

    def _about_events(self, events: pl.DataFrame) -> Iterator[Notice]:
        if self.balance_day and "balance" in self.ledger["kind"]:
            text = N_("This list starts from the balances of {date}, which stand for all before.")
            yield Notice("balances", {"date": self.balance_day}, text)
        weighted = has_weighted_level(self.rules)
        unweighted = events.filter(~weighted).select("championship", "level")
        yield from map(
            notices.level_without_weight, unweighted.unique(maintain_order=True).to_dicts()
        )
        unfinished = events.filter(weighted, ~pl.col("finished"), pl.col("weight") > 0)
        yield from map(notices.unfinished_event, unfinished.select(EVENT_KEY).to_dicts())

    def _about_athletes(self) -> Iterator[Notice]:
        if self.gender:
            unknown = self._details.filter(pl.col("gender").is_null())
            whole = replace(self, gender=None).ledger.filter("listed")
            if lacking := unknown.join(whole, on="athlete", how="semi").height:
                text = plural(
                    "One athlete has no recorded gender and is left out of this list.",
                    "{count} athletes have no recorded gender and are left out of this list.",
                )
                yield Notice("gender_unknown", {"count": lacking}, text)
