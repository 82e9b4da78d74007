"""Plays an event of the sample: paired by Art. 63, and decided hand by hand."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analytics.analysis.simulation.match import MatchModel
from analytics.facts.championship import ENTRIES, PLACES, RESULTS
from analytics.facts.committee import HANDS
from analytics.rulebook.book import Rulebook
from analytics.rules.calculation import Calculation
from analytics.rules.pairing.event import SwissEvent
from analytics.rules.pairing.field import field_of
from analytics.rules.pairing.seating import Seating, Seats, sides
from analytics.sample.idf.happenings import Happenings, Sheet
from analytics.sample.idf.plan import EventPlan
from analytics.sample.idf.records import Records

_MODEL = MatchModel()
_HANDS_IN_TIME = {200: 11, 300: 16}
_SHARE_BLOCKED = 0.25


def play(records: Records, event: EventPlan, ranking: pl.DataFrame, rulebook: Rulebook) -> None:
    for number in range(1, event.rounds + 1):
        calculation = Calculation(records.facts(event), rulebook)
        swiss = SwissEvent(calculation, ranking)
        field = field_of(swiss, number, set(calculation.exclusions["athlete"]))
        members: dict[str, list[str]] = {}
        present = calculation.lineups.filter(pl.col("last_round").is_null())
        for unit, athlete in present.select("unit", "athlete").iter_rows():
            members.setdefault(unit, []).append(athlete)
        _Round(records, event, number, members).play(swiss.round(number, field.playing).seating)


def place(records: Records, event: EventPlan) -> None:
    """A final table with no results behind it: strength and a good deal of luck."""
    form: dict[str, float] = {}
    for row in records.of(ENTRIES, event):
        luck = records.random.normal(0, 0.5)
        strength = records.people[row["athlete"]].strength
        form[row["entrant"]] = form.get(row["entrant"], 0) + strength + luck
    for number, entrant in enumerate(sorted(form, key=form.__getitem__, reverse=True), 1):
        records.add(PLACES, event=event.event, entrant=entrant, place=number)


class _Round:
    def __init__(
        self, records: Records, event: EventPlan, number: int, members: dict[str, list[str]]
    ) -> None:
        self.records, self.event, self.number, self.members = records, event, number, members
        self.about = {"event": event.event, "round": number}

    def play(self, seating: Seating) -> None:
        records, event = self.records, self.event
        advantage = np.array([self._advantage(seats) for seats in seating.tables])
        played = _MODEL.play(
            records.random, advantage, goal=event.goal, most_hands=_HANDS_IN_TIME[event.goal]
        )
        scores = np.column_stack([played.points_a, played.points_b]).tolist()
        kept = event.hand_sheets if self.number == event.rounds else 0
        for index in range(kept):
            scores[index] = self._by_hands(index + 1, advantage[index])
        sheets = [
            self._sheet(table, seats, score)
            for table, (seats, score) in enumerate(zip(seating.tables, scores, strict=True), 1)
        ]
        happenings = Happenings(records, event, self.number, sheets[kept:], self.members)
        for number, name in event.happenings:
            if number == self.number:
                getattr(happenings, name)()
        byes = [[{**self.about, "entrant": unit.id, "incident": "bye"}] for unit in seating.byes]
        earlier = max((row["match"] for row in records.of(RESULTS, event)), default=0)
        for match, sheet in enumerate([*sheets, *byes], earlier + 1):
            for row in sheet:
                records.add(RESULTS, match=match, **row)

    def _advantage(self, seats: Seats) -> float:
        a, b = (
            sum(self.records.people[one].strength for unit in side for one in self.members[unit.id])
            for side in sides(seats)
        )
        return a - b

    def _sheet(self, table: int, seats: Seats, score: Sequence[int]) -> Sheet:
        return [
            {**self.about, "table": table, "side": name, "entrant": unit.id, "points": points}
            for name, side, points in zip("ab", sides(seats), score, strict=True)
            for unit in side
        ]

    def _by_hands(self, table: int, advantage: float) -> list[int]:
        """Plays a match one hand at a time, writes each down, and gives the score."""
        random = self.records.random
        score, number = {"a": 0, "b": 0}, 0
        while max(score.values()) < self.event.goal:
            number += 1
            hand = _MODEL.play(random, np.array([advantage]), most_hands=1)
            winner, loser = "ab" if hand.points_a[0] else "ba"
            pips = int(hand.points_a[0] + hand.points_b[0])
            own = int(pips * random.uniform(0.1, 0.45))
            blocked = random.random() < _SHARE_BLOCKED
            ending = {"ending": "blocked"} if blocked else {"ending": "out", "went_out": winner}
            held = {f"pips_{winner}": own, f"pips_{loser}": pips - own}
            self.records.add(HANDS, **self.about, table=table, hand=number, **ending, **held)
            score[winner] += pips
        return list(score.values())
