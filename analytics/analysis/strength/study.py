"""What an archive's matches say about strength. Each step runs once, if needed."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from analytics.analysis.strength.check import HeldOut, held_out
from analytics.analysis.strength.evidence import Evidence, evidence_from, played_out, seats_at
from analytics.analysis.strength.model import StrengthModel
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP
from analytics.language.notice import Notice
from analytics.rules.calculation import Calculation

FEWEST_MATCHES = 100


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
    def held_out(self) -> HeldOut:
        return held_out(self._evidence)

    @cached_property
    def athletes(self) -> pl.DataFrame:
        """A row an athlete, strongest first, with the details of their latest championship."""
        facts = self.calculation.facts
        details = (
            facts[ATHLETES]
            .join(facts[CHAMPIONSHIP].select("championship", "end"), on="championship")
            .sort("end", "championship")
            .unique("athlete", keep="last")
            .select("athlete", "name", "federation")
        )
        won = (pl.col("points_a") > pl.col("points_b")) == (pl.col("side") == "a")
        records = self._seats.group_by("number", "athlete").agg(
            played=pl.len().cast(pl.Int64), won=won.sum().cast(pl.Int64)
        )
        return (
            records.sort("number")
            .with_columns(**vars(self.model.estimates()))
            .join(details, on="athlete", how="left")
            .select(*details.columns, "played", "won", "strength", "low", "high")
            .sort(-pl.col("strength").round(6), "athlete")
        )

    @cached_property
    def check(self) -> pl.DataFrame:
        """One row: the spread of strength, and the held-out figures with their standard errors."""
        low, high = self.model.spread_interval
        figures = vars(self.held_out).copy()
        fitted = {"matches": self.matches, "athletes": self._evidence.design.shape[1]}
        spread = {"spread": self.model.spread, "spread_low": low, "spread_high": high}
        predicted = {"held_out": figures.pop("matches"), **figures, "skill": self.held_out.skill}
        return pl.DataFrame([fitted | spread | predicted])

    @property
    def notices(self) -> list[Notice]:
        """The verdict on skill, and what it rests on."""
        check = self.held_out
        values = {
            "matches": check.matches,
            "accuracy": round(100 * check.accuracy, 1),
            "error": round(100 * check.accuracy_error, 1),
        }
        notices = [Notice(f"strength.skill_{check.skill}", values)]
        if self.matches < self.tables.height:
            counts = {"used": self.matches, "stored": self.tables.height}
            notices.append(Notice("strength.some_matches", counts))
        invented = self.calculation.facts[CHAMPIONSHIP].filter("invented")
        if invented.join(self._seats, on="championship", how="semi").height:
            notices.append(Notice("strength.invented_matches"))
        return notices
