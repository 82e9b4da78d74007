"""What to simulate, and the limits on its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analytics.analysis.impact.proposal import Proposal
from analytics.analysis.simulation.calibration import GOALS
from analytics.analysis.simulation.match import MatchModel
from analytics.analysis.simulation.outcomes import tabulate
from analytics.analysis.simulation.swiss import System
from analytics.analysis.simulation.tally import tally_of
from analytics.errors import DominorankError, InputError, Problem, UnknownNameError
from analytics.language import N_, _, current_language
from analytics.language.catalogue import catalogue
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import overlaid
from analytics.rulebook.overlay import Overlay

BASELINE = "baseline"
SEATS = {"individual": 4, "pairs": 2}
MOST_ENTRANTS = 4_000
MOST_EVENTS = 1_000_000
ROUNDS = range(1, 31)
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
        check_range(_("The number of entrants"), self.entrants, self.seats, MOST_ENTRANTS)
        check_range(_("The number of events"), self.events, 2, MOST_EVENTS)
        check_range(_("The seed"), self.seed, 0, 2**32 - 1)
        check_range(_("The number of proposals"), len(self.rulebooks) - 1, 0, MOST_RULEBOOKS - 1)
        for book in self.rulebooks.values():
            if problems := list(_format_problems(book)):
                raise InputError(problems)
        an_event = self.entrants * sum(book.format.rounds for book in self.rulebooks.values())
        if self.events * an_event > MOST_RESULTS:
            raise DominorankError(
                catalogue(current_language())(
                    N_(
                        "That is {results} results, and the limit is {limit}."
                        " Simulate at most {events} events, or fewer entrants."
                    ),
                    results=self.events * an_event,
                    limit=MOST_RESULTS,
                    events=MOST_RESULTS // an_event,
                )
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


def rulebooks_of(baseline: Rulebook, proposals: Sequence[Proposal]) -> dict[str, Rulebook]:
    cure = _("Only the Swiss events of the idf rulebook can be simulated.")
    if baseline.book != "idf":
        raise DominorankError(
            f"{_('The rules in force extend {book}.', book=baseline.book)} {cure}"
        )
    books = {BASELINE: baseline}
    for proposal in proposals:
        if proposal.what_if is not None:
            raise DominorankError(_("A ranking list cannot be simulated. Give settings instead."))
        if proposal.book not in (None, baseline.book):
            fault = _("It extends {book}.", book=proposal.book)
            raise InputError([proposal.overlays[0].problem(fault, cure, "extends")])
        name = proposal.name
        while name in books:
            name += "-proposal"
        books[name] = overlaid(baseline, proposal.overlays)
        if problems := list(_format_problems(books[name], proposal.overlays)):
            raise InputError(problems)
    return books


def check_range(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        say = catalogue(current_language())
        raise DominorankError(
            say(
                "{what} is {value}. A simulation takes {least} to {most}.",
                what=what,
                value=value if isinstance(value, int) else str(value),
                least=least,
                most=most,
            )
        )


def _format_problems(book: Rulebook, overlays: Sequence[Overlay] = ()) -> Iterator[Problem]:
    for key, allowed in (("rounds", ROUNDS), ("goal", GOALS)):
        if (value := getattr(book.format, key)) not in allowed:
            fault = _("A simulation cannot have {setting} = {value}.", setting=key, value=value)
            cure = _("Choose from {least} to {most}.", least=allowed[0], most=allowed[-1])
            if setters := [one for one in overlays if key in one.sections.get("format", ())]:
                yield setters[-1].problem(fault, cure, "format", key)
            else:
                yield Problem(fault, cure, book.set_by.get(f"format.{key}", ""))
