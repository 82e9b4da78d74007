"""What an archive's matches say about strength. Each step runs once, if needed."""

from dataclasses import dataclass
from functools import cached_property
from math import floor

import polars as pl

from analytics.analysis.strength.check import HeldOut, held_out
from analytics.analysis.strength.evidence import (
    WON,
    Evidence,
    evidence_from,
    only_in_one_swiss,
    played_out,
    seats_at,
)
from analytics.analysis.strength.model import StrengthModel
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.language import N_
from analytics.language.catalogue import Notice
from analytics.rules.calculation import Calculation

FEWEST_MATCHES = 100
# Swiss pairing uses effectiveness, which the model does not see, and so hides part of the spread.
# Past this share of such evidence the interval is too often below the truth.
MOST_FROM_ONE_SWISS = 0.25

_VERDICTS = {
    "none": N_(
        "The stored results show no skill that predicts a match. On {matches} matches"
        " that it had not seen, the model picked {accuracy}% of the winners (standard"
        " error: {error}), and its forecasts were not clearly better than a coin toss."
        " A Swiss event sets equal records against each other, so skill seldom shows"
        " until the same athletes have played several. Do not read the strengths as an"
        " order of merit."
    ),
    "little": N_(
        "The stored results show some skill. On {matches} matches that it had not seen,"
        " the model picked {accuracy}% of the winners (standard error: {error}), where"
        " a coin toss picks 50%. That does not measure how much luck decides: a model"
        " picks few winners when it has seen little of each athlete, or when pairing"
        " sets equals against each other."
    ),
    "much": N_(
        "The stored results show clear differences in skill. On {matches} matches that"
        " it had not seen, the model picked {accuracy}% of the winners (standard error:"
        " {error}), where a coin toss picks 50%."
    ),
}
_SOME_MATCHES = N_(
    "Strength rests on {used} of the {stored} played matches. The rest are between"
    " unknown athletes, or are the oldest of a very large store."
)
_INVENTED = N_("The store holds invented matches, so these figures say nothing about real play.")
_WITHHELD = N_(
    "The spread's interval is withheld. Many of these athletes are known from one"
    " Swiss event alone, and its pairing makes the estimate too low. The spread is"
    " at least {low}, and may be well above the estimate."
)


@dataclass(frozen=True)
class StrengthStudy:
    calculation: Calculation

    @cached_property
    def tables(self) -> pl.DataFrame:
        return played_out(self.calculation)

    @cached_property
    def _seats(self) -> pl.DataFrame:
        return seats_at(self.tables, self.calculation)

    @cached_property
    def matches(self) -> int:
        return self._seats["turn"].n_unique()

    @property
    def has_enough(self) -> bool:
        return self.matches >= FEWEST_MATCHES

    @cached_property
    def _evidence(self) -> Evidence:
        return evidence_from(self._seats)

    @cached_property
    def model(self) -> StrengthModel:
        return StrengthModel(self._evidence)

    @cached_property
    def spread_interval(self) -> tuple[float, float] | None:
        """The spread's 95% interval, unless these matches would make it too low."""
        is_sound = only_in_one_swiss(self._seats) <= MOST_FROM_ONE_SWISS
        return self.model.spread_interval if is_sound else None

    @cached_property
    def held_out(self) -> HeldOut:
        return held_out(self._evidence)

    @cached_property
    def athletes(self) -> pl.DataFrame:
        """A row an athlete, strongest first, with the details of their latest championship."""
        facts = self.calculation.facts
        details = (
            facts[ATHLETES]
            .filter(~pl.col("stand_in"))
            .join(facts[CHAMPIONSHIP].select("championship", "end"), on="championship")
            .sort("end", "championship")
            .unique("athlete", keep="last")
            .select("athlete", "name", "federation")
        )
        records = self._seats.group_by("number", "athlete", "stand_in").agg(
            played=pl.len().cast(pl.Int64), won=WON.sum().cast(pl.Int64)
        )
        return (
            records.sort("number")
            .with_columns(**vars(self.model.estimates()))
            .filter(~pl.col("stand_in"))
            .join(details, on="athlete", how="left")
            .select(*details.columns, "played", "won", "strength", "low", "high")
            .sort(-pl.col("strength").round(6), "athlete")
        )

    @cached_property
    def check(self) -> pl.DataFrame:
        """One row: the spread of strength, and the held-out figures with their standard errors."""
        low, high = self.spread_interval or (None, None)
        figures = vars(self.held_out).copy()
        fitted = {
            "matches": self.matches,
            "athletes": self._seats.filter(~pl.col("stand_in"))["number"].n_unique(),
        }
        spread = {"spread": self.model.spread, "spread_low": low, "spread_high": high}
        predicted = {"held_out": figures.pop("matches"), **figures, "skill": self.held_out.skill}
        return pl.DataFrame([fitted | spread | predicted]).cast(dict.fromkeys(spread, pl.Float64))

    @property
    def notices(self) -> list[Notice]:
        """The verdict on skill, and what it rests on."""
        check = self.held_out
        values = {
            "matches": check.matches,
            "accuracy": round(100 * check.accuracy, 1),
            "error": round(100 * check.accuracy_error, 1),
        }
        notices = [Notice(f"strength.skill_{check.skill}", values, _VERDICTS[check.skill])]
        if not self.spread_interval:
            low = floor(100 * self.model.spread_interval[0]) / 100
            notices.append(Notice("strength.interval_withheld", {"low": low}, _WITHHELD))
        if self.matches < self.tables.height:
            counts = {"used": self.matches, "stored": self.tables.height}
            notices.append(Notice("strength.some_matches", counts, _SOME_MATCHES))
        invented = self.calculation.facts[CHAMPIONSHIP].filter("invented")
        if invented.join(self._seats, on="championship", how="semi").height:
            notices.append(Notice("strength.invented_matches", {}, _INVENTED))
        return notices
