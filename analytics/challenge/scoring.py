"""What a play and the end of a hand are worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analytics.facts.challenge import SEATS
from analytics.rulebook.challenge import ChallengeRules


@dataclass
class Scores:
    """One game's running totals, by seat."""

    rules: ChallengeRules
    totals: dict[int, int] = field(default_factory=lambda: dict.fromkeys(range(1, SEATS + 1), 0))

    def play(self, seat: int, ends_total: int) -> int:
        """Adds and returns what a play scores."""
        counts = self.totals[seat] > 0 or ends_total >= self.rules.on_board
        scored = ends_total if counts and ends_total % self.rules.multiple == 0 else 0
        self.totals[seat] += scored
        return scored

    def award(self, seat: int, pips: int) -> int:
        """Adds and returns what the winner of a hand gets for the opponents' `pips`."""
        step = self.rules.rounding
        on_board = self.totals[seat] > 0 or not self.rules.on_board
        award = (2 * pips + step) // (2 * step) * step if on_board else 0
        self.totals[seat] += award
        return award

    @property
    def goal_reached(self) -> bool:
        return max(self.totals.values()) >= self.rules.goal


def sole_lowest(pips: Mapping[int, int]) -> int | None:
    """The seat that wins a lock; None if the lowest hands are level."""
    lowest = [seat for seat, held in pips.items() if held == min(pips.values())]
    return lowest[0] if len(lowest) == 1 else None
