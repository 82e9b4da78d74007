"""A batch of Swiss events, paired as `rules.pairing.swiss` does. An array has a row an event."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from analytics.analysis.simulation.match import Wholes
from analytics.analysis.simulation.meetings import PlayedRound, head_to_head, opponents_won
from analytics.analysis.simulation.outcomes import LUCKS, Luck, Outcomes, Scores
from analytics.analysis.simulation.tally import Tally
from analytics.errors import DominorankError
from analytics.language import _
from analytics.rulebook.classification import Criterion
from analytics.rulebook.pairing import FormatRules


def takes_bye(byes_had: Wholes, count: int) -> NDArray[np.bool_]:
    """Marks the `count` lowest in each field among those who have had the fewest byes."""
    from_last = byes_had[:, ::-1].copy()
    chosen = np.iinfo(np.int64).max
    for _bye in range(count):
        from_last[np.arange(len(from_last)), from_last.argmin(axis=1)] = chosen
    return np.asarray(from_last[:, ::-1] == chosen)


def seat(playing: Wholes, group_of_last: Wholes, seats: int) -> Wholes:
    """`playing`, which is in order, rearranged by event, seat and table. Side a sits first.

    Those who do not fill a table move down a group, so each run of `seats` entrants is in the group
    of its last. `group_of_last` is that entrant's wins, or anything that changes when they do.
    """
    opens_group = np.ones(group_of_last.shape, np.bool_)
    np.not_equal(group_of_last[:, 1:], group_of_last[:, :-1], out=opens_group[:, 1:])
    first_tables = np.flatnonzero(opens_group)
    sizes = np.concatenate([first_tables[1:], [opens_group.size]]) - first_tables
    by_event = (len(playing), 1, -1)
    first_seats = np.repeat(first_tables * (seats - 1), sizes) + np.arange(opens_group.size)
    positions = np.repeat(sizes, sizes).reshape(by_event) * np.arange(seats)[:, None]
    positions += first_seats.reshape(by_event)
    return np.asarray(playing.take(positions))


@dataclass(frozen=True)
class System:
    """One format under one rulebook, ready to be played."""

    format: FormatRules
    criteria: tuple[Criterion, ...]
    seats: int
    outcomes: Outcomes
    tally: Tally

    @property
    def sorts_packed(self) -> bool:
        """Whether the packed totals alone give the classification."""
        return self.criteria[0] == "won" and set(self.criteria) <= self.tally.fields.keys()


@dataclass(frozen=True)
class FinalTable:
    """Each array is in the order of the classification."""

    numbers: Wholes
    places: Wholes
    lost: Wholes


class Events:
    """`strength` is standard normal, by event and entrant's number, which is also its draw."""

    def __init__(self, system: System, strength: Scores, *, keep_rounds: bool = False) -> None:
        events, entrants = strength.shape
        self.system, self.strength = system, strength
        self.clocks: list[NDArray[np.int16]] = []  # by round, event and table
        self.rounds: list[PlayedRound] = []
        self._keeps_rounds = keep_rounds or not system.sorts_packed
        self._packed = np.tile(np.arange(entrants), (events, 1))
        self._first_numbers = np.arange(events)[:, None] * entrants
        self._byes_had = np.zeros(strength.size, np.int64)

    def play_round(self, luck: Luck) -> None:
        """Pairs and plays a round, given each entrant's `luck`."""
        tally, seats, outcomes = self.system.tally, self.system.seats, self.system.outcomes
        self._sort(wins_first=True)
        playing, resting = self._without_byes()
        seated = seat(playing, tally.read(playing[:, seats - 1 :: seats], "won"), seats)
        who = tally.read(seated, "number")
        who += self._first_numbers[:, None]
        strength = self.strength.take(who)
        drawn = outcomes.draw(_edge(strength), _luck_of_a(luck.take(who), strength))
        seated[:, : seats // 2] += tally.for_a.take(drawn)[:, None]
        seated[:, seats // 2 :] += tally.for_b.take(drawn)[:, None]
        self._packed = seated.reshape(playing.shape)
        if resting.size:
            self._packed = np.hstack([self._packed, resting + tally.for_bye])
        self.clocks.append(outcomes.clocks.take(drawn))
        if self._keeps_rounds:
            a_won = drawn >= len(tally.for_a) // 2
            byes = self._who(resting)
            self.rounds.append(
                PlayedRound(who.astype(np.int32), a_won, drawn.astype(np.int32), byes)
            )

    def final_table(self) -> FinalTable:
        """Entrants who are level on every criterion share a place."""
        measures = self._sort(wins_first=False)
        tally, positions = self.system.tally, np.arange(1, self._packed.shape[1] + 1)
        if measures is None:
            measures = self._packed[None] >> tally.fields["number"][1]
        opens_place = np.ones(self._packed.shape, np.bool_)
        opens_place[:, 1:] = (measures[..., 1:] != measures[..., :-1]).any(axis=0)
        places = np.maximum.accumulate(opens_place * positions, axis=1)
        return FinalTable(
            tally.read(self._packed, "number"), places, tally.read(self._packed, "won")
        )

    def _who(self, packed: Wholes) -> Wholes:
        return np.asarray(self.system.tally.read(packed, "number") + self._first_numbers)

    def _without_byes(self) -> tuple[Wholes, Wholes]:
        events, entrants = self._packed.shape
        if not (count := entrants % self.system.seats):
            return self._packed, self._packed[:, :0]
        resting = takes_bye(self._byes_had.take(self._who(self._packed)), count)
        byes = self._packed[resting].reshape(events, count)
        self._byes_had[self._who(byes)] += 1
        return self._packed[~resting].reshape(events, -1), byes

    def _sort(self, *, wins_first: bool) -> Wholes | None:
        """Puts the leaders first. Returns the criteria's values, if they had to be unpacked."""
        if self.system.sorts_packed:
            self._packed.sort(axis=1)
            return None
        by_number = np.empty(self._packed.size, np.int64)
        by_number[self._who(self._packed)] = self._packed
        measures = self._measures(by_number).reshape(-1, *self._packed.shape)
        packed = by_number.reshape(self._packed.shape)
        group = [self.system.tally.read(packed, "won")] if wins_first else []
        order = np.lexsort([*measures[::-1], *group]) + self._first_numbers
        self._packed = packed.take(order)
        return np.asarray(measures.reshape(len(measures), -1).take(order, axis=1))

    def _measures(self, by_number: Wholes) -> Wholes:
        """A row a criterion, on which less is better."""
        tally = self.system.tally
        measures = np.empty((len(self.system.criteria), by_number.size), np.int64)
        for row, name in enumerate(self.system.criteria):
            if name in tally.fields:
                measures[row] = tally.read(by_number, name)
            elif name == "opponents_won":
                won = len(self.rounds) - tally.read(by_number, "won")
                measures[row] = -opponents_won(self.rounds, won)
            elif name == "head_to_head":
                measures[row] = -head_to_head(self.rounds, measures[:row])
            else:
                raise DominorankError(
                    _("The criterion '{name}' cannot be simulated. Leave it out.", name=name)
                )
        return measures


def _edge(strength: Scores) -> Scores:
    """Side a's strength less side b's, scaled to be standard normal again."""
    seats = strength.shape[1]
    lead = strength[:, 0] - strength[:, -1]
    if seats == 4:
        lead += strength[:, 1] - strength[:, 2]
    lead /= sqrt(seats)
    return lead


def _luck_of_a(luck: Luck, strength: Scores) -> Luck:
    """A table has the luck of its strongest entrant.

    Any entrant's luck would be as fair. But the measures depend most on the favourites, and this
    gives them the same luck under every format, whomever they meet.
    """
    side_b = luck[:, luck.shape[1] // 2 :]
    np.subtract(LUCKS - 1, side_b, out=side_b)
    luck *= strength == strength.max(axis=1, keepdims=True)
    return np.asarray(luck.max(axis=1))
