"""An event as pairing sees it before any of its rounds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

import polars as pl

from analytics.facts.championship import ATHLETES, ENTRANT_KEY
from analytics.rulebook.classification import ClassificationRules
from analytics.rulebook.pairing import PairingRules
from analytics.rules.calculation import Calculation
from analytics.rules.classification import classify
from analytics.rules.match import PIPS_IN_A_SET
from analytics.rules.pairing.order import StartingOrder
from analytics.rules.pairing.seating import Seating, Unit
from analytics.rules.pairing.swiss import seat


@dataclass(frozen=True)
class PairedRound:
    seating: Seating
    standing: dict[str, tuple[int, float]]  # units with the same value are level
    winner: str | None  # the entrant who can no longer be caught


@dataclass(frozen=True)
class SwissEvent:
    """`calculation` is narrowed to the event, and `ranking` is the list at its start."""

    calculation: Calculation
    ranking: pl.DataFrame

    @cached_property
    def about(self) -> dict[str, Any]:
        return self.calculation.events.row(0, named=True)

    @property
    def rules(self) -> PairingRules:
        return self.calculation.rulebook.pairing

    @property
    def _classification_rules(self) -> ClassificationRules:
        return self.calculation.rules[self.about["championship"]]

    @cached_property
    def order(self) -> StartingOrder:
        name = f"{self.about['championship']}/{self.about['event']}"
        return StartingOrder(self.calculation.lineups, self.ranking, self.rules.draw, name)

    @cached_property
    def seats(self) -> int:
        """How many units a table takes. A teams event shows it by its results or its entries."""
        if self.about["modality"] != "teams":
            return 2 if self.about["modality"] == "pairs" else 4
        at_tables = self.calculation.matches.filter(pl.col("incident").ne_missing("bye"))
        if at_tables.height:
            return 2 if at_tables["fixed_pair"].all() else 4
        starters = self.calculation.lineups.filter(pl.col("first_round").is_null())
        return 2 if starters["unit"].is_duplicated().any() else 4

    @cached_property
    def entrants(self) -> dict[str, str]:
        """Every unit that is entered or has played, with the entrant that it plays for."""
        known = (self.calculation.lineups, self.calculation.matches)
        return dict(pl.concat(rows.select("unit", "entrant") for rows in known).unique().rows())

    @cached_property
    def stand_ins(self) -> set[str]:
        """The units that are made only of stand-ins."""
        return set(self.calculation.lineups["unit"]) - set(self.calculation.members["unit"])

    @cached_property
    def _countries(self) -> dict[str, str]:
        members = self.calculation.members.join(
            self.calculation.facts[ATHLETES], on="athlete", maintain_order="left"
        )
        return dict(members.unique("unit", keep="first").select("unit", "federation").rows())

    def round(self, number: int, field: Collection[str]) -> PairedRound:
        """Seats the units of `field` by the results of the rounds before `number`."""
        earlier = self.calculation.matches.filter(pl.col("round") < number)
        # A team's units are paired each on its own results.
        own = self._classified(earlier.with_columns(entrant="unit"))
        known = {unit: (-won, place) for unit, won, place in own["entrant", "won", "place"].rows()}
        standing = {unit: known.get(unit, (0, inf)) for unit in field}
        standing |= dict.fromkeys(self.stand_ins & set(field), (1, inf))  # last, whatever they won
        byes = Counter(earlier.filter(incident="bye")["unit"])
        partners, opponents = self._meetings(earlier)
        units = [
            Unit(
                unit,
                self.entrants[unit],
                self._countries.get(unit),
                won=-standing[unit][0],
                byes=byes[unit],
                opponents=frozenset(opponents.get(unit, ())),
                partners=frozenset(partners.get(unit, ())),
            )
            for unit in sorted(field, key=lambda unit: (standing[unit], self.order.key(unit)))
        ]
        winner = self._winner(number, earlier, field)
        seating = seat(units, self.rules, seats=self.seats, round=number)
        return PairedRound(seating.with_last(winner), standing, winner)

    def _classified(self, matches: pl.DataFrame) -> pl.DataFrame:
        nobody = matches.lazy().select(ENTRANT_KEY).clear()
        return classify(matches.lazy(), self._classification_rules, nobody).collect()

    def _meetings(self, earlier: pl.DataFrame) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        """Each unit's partners and opponents so far, if anything is to be avoided."""
        partners: dict[str, set[str]] = defaultdict(set)
        opponents: dict[str, set[str]] = defaultdict(set)
        if self.rules.avoid_rematches or self.rules.avoid_repeated_partners:
            seats = earlier.select("match", "side", "unit")
            met = seats.join(seats, on="match").filter(pl.col("unit") != pl.col("unit_right"))
            together = pl.col("side") == pl.col("side_right")
            for unit, other, partnered in met.select("unit", "unit_right", together).iter_rows():
                (partners if partnered else opponents)[unit].add(other)
        return partners, opponents

    def _winner(self, number: int, earlier: pl.DataFrame, field: Collection[str]) -> str | None:
        about = self.about
        if not (self.rules.winner_at_last_table and about["level"] == "world" and about["rounds"]):
            return None
        left = about["rounds"] - number + 1
        if left < 1 or earlier.is_empty():
            return None
        units = Counter(self.entrants[unit] for unit in field if unit not in self.stand_ins)
        standings = self.calculation.from_results(number - 1).join(
            self.calculation.stand_in_entrants, on=ENTRANT_KEY, how="anti", maintain_order="left"
        )
        # Whoever has yet to play is a rival too, from nothing.
        latecomers = sorted(units.keys() - set(standings["entrant"]))
        unplayed = pl.DataFrame({"entrant": latecomers}, {"entrant": pl.String}).with_columns(
            place=pl.lit(standings.height + 1, pl.Int64)
        )
        figures = pl.col("won", "effectiveness", "points_for").fill_null(0)
        everybody = pl.concat([standings, unplayed], how="diagonal").with_columns(figures)
        matches_left = {entrant: count * left for entrant, count in units.items()}
        winner = uncatchable(everybody, matches_left, self._classification_rules, about["goal"])
        return winner if winner in units else None


def uncatchable(
    standings: pl.DataFrame, matches_left: Mapping[str, int], rules: ClassificationRules, goal: int
) -> str | None:
    """The leader, if at its worst it would still finish ahead of every rival at their best."""
    placed = standings.drop_nulls("place").sort("place").to_dicts()
    if len(placed) < 2:
        return None
    leader, *rivals = placed
    swings = _swings(rules, goal)

    def stays_ahead_of(rival: Mapping[str, int], left: int) -> bool:
        for criterion in rules.criteria:
            if criterion not in swings:
                return False
            worst, best = swings[criterion]
            at_worst = leader[criterion] + worst * matches_left.get(leader["entrant"], 0)
            if margin := at_worst - rival[criterion] - best * left:
                return bool(margin > 0)
        return False

    safe = all(stays_ahead_of(rival, matches_left.get(rival["entrant"], 0)) for rival in rivals)
    return str(leader["entrant"]) if safe else None


def _swings(rules: ClassificationRules, goal: int) -> dict[str, tuple[int, int]]:
    """The least and the most that one match can add to each criterion that has such bounds."""
    highest_score = goal - 1 + PIPS_IN_A_SET
    played = highest_score if rules.effectiveness == "difference" else goal
    widest = max(goal, min(played, rules.effectiveness_cap or played))
    awarded = (rules.bye_effectiveness, rules.no_show_effectiveness)
    most_points = goal if rules.cap_points_at_goal else highest_score
    return {
        "won": (0, 1),
        "effectiveness": (min(-widest, *awarded), max(widest, *awarded)),
        "points_for": (0, max(most_points, rules.bye_points, rules.no_show_points)),
    }
