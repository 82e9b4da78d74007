"""What to simulate, and the limits on its size."""

from collections.abc import Mapping
from dataclasses import dataclass

from analytics.analysis.simulation.calibration import GOALS
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.outcomes import tabulate
from analytics.analysis.simulation.swiss import System
from analytics.analysis.simulation.tally import tally_of
from analytics.analysis.strength.model import WIDEST_SPREAD
from analytics.errors import DominorankError, UnknownNameError
from analytics.rulebook.book import Rulebook

SEATS = {"individual": 4, "pairs": 2}
MOST_ENTRANTS = 4_000
MOST_EVENTS = 1_000_000
MOST_ROUNDS = 30
MOST_RULEBOOKS = 12
# Events times entrants times the rounds of all the formats.
MOST_RESULTS = 10_000_000_000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`rulebooks` are by name, the baseline first. Making a plan that is too large is an error."""

    rulebooks: Mapping[str, Rulebook]
    modality: str
    entrants: int
    events: int
    seed: int

    def __post_init__(self) -> None:
        if self.modality not in SEATS:
            raise UnknownNameError("simulated modality", self.modality, SEATS)
        check_range("The number of entrants", self.entrants, self.seats, MOST_ENTRANTS)
        check_range("The number of events", self.events, 2, MOST_EVENTS)
        check_range("The seed", self.seed, 0, 2**32 - 1)
        check_range("The number of proposals", len(self.rulebooks) - 1, 0, MOST_RULEBOOKS - 1)
        for book in self.rulebooks.values():
            rounds, goal = (_setting(book, key) for key in ("rounds", "goal"))
            check_range(rounds, book.format.rounds, 1, MOST_ROUNDS)
            check_range(goal, book.format.goal, GOALS[0], GOALS[-1])
        an_event = self.entrants * sum(book.format.rounds for book in self.rulebooks.values())
        if self.events * an_event > MOST_RESULTS:
            raise DominorankError(
                f"That is {self.events * an_event:,} results, and the limit is {MOST_RESULTS:,}."
                f" Simulate at most {MOST_RESULTS // an_event:,} events, or fewer entrants."
            )

    @property
    def seats(self) -> int:
        return SEATS[self.modality]

    def systems(self, model: MatchModel, spread: float) -> list[System]:
        return [self._system(book, model, spread) for book in self.rulebooks.values()]

    def _system(self, book: Rulebook, model: MatchModel, spread: float) -> System:
        rules, goal, rounds = book.classification, book.format.goal, book.format.rounds
        outcomes = tabulate(model, spread, goal, book.format.most_hands)
        tally = tally_of(outcomes.matches, rules, goal=goal, rounds=rounds, entrants=self.entrants)
        return System(book.format, rules.criteria, self.seats, outcomes, tally)


def check_spread(spread: float) -> None:
    check_range("The spread", spread, 0, WIDEST_SPREAD)


def check_range(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise DominorankError(f"{what} is {value:,}. A simulation takes {least:,} to {most:,}.")


def _setting(book: Rulebook, key: str) -> str:
    file = book.set_by.get(f"format.{key}")
    return f"{file}: [format] {key}" if file else f"[format] {key}"
