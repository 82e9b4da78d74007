"""Queries about strength and simulated events. Neither ever enters a ranking or a release."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from analytics.analysis.impact.proposal import Proposed, read_proposals
from analytics.archive.results import ResultQueries, chosen
from analytics.errors import DominorankError
from analytics.facts.championship import MODALITIES
from analytics.language import _
from analytics.language.notice import Notice

# These load NumPy and SciPy, which no other query should wait for.
if TYPE_CHECKING:
    from analytics.analysis.simulation.study import Simulation
    from analytics.analysis.strength.study import StrengthStudy

ENTRANTS, EVENTS = 256, 5_000


class SimulationQueries(ResultQueries):
    def strength(self) -> pl.DataFrame:
        """Each athlete's estimated `strength` in log-odds, with its 95% interval."""
        return self._estimable().athletes

    def strength_check(self) -> pl.DataFrame:
        """One row: the spread of strength, and how well held-out matches are predicted."""
        return self._estimable().check

    def strength_notices(self) -> list[Notice]:
        """How much skill the matches show."""
        return self._estimable().notices

    def simulation(
        self,
        *proposals: Proposed,
        modality: str = "individual",
        entrants: int = ENTRANTS,
        events: int = EVENTS,
        spread: float | None = None,
        seed: int = 1,
        workers: int | None = None,
    ) -> pl.DataFrame:
        """Plays Swiss events under the rules in force and under each proposal. It gives a row for
        each `measure` and `rules`: its `value` and `change`, each with its error.

        `spread` is the standard deviation of strength. By default the stored matches give it.
        """
        planned = simulation_of(
            self,
            proposals,
            modality=modality,
            entrants=entrants,
            events=events,
            spread=spread,
            seed=seed,
        )
        return planned.play(workers=workers)

    def simulation_notices(self, *proposals: Proposed, spread: float | None = None) -> list[Notice]:
        """What those figures rest on, and what they leave out. It plays nothing."""
        return simulation_of(self, proposals, spread=spread).notices

    @cached_property
    def _strength(self) -> "StrengthStudy":
        from analytics.analysis.strength.study import StrengthStudy

        return StrengthStudy(self._calculation)

    def _estimable(self) -> "StrengthStudy":
        from analytics.analysis.strength.study import FEWEST_MATCHES

        if not self._strength.has_enough:
            raise DominorankError(
                _(
                    "{store}: Estimating strength takes {fewest} played matches,"
                    " and this store has {count}. Import more results.",
                    store=self._store.path,
                    fewest=FEWEST_MATCHES,
                    count=self._strength.matches,
                )
            )
        return self._strength


def simulation_of(
    archive: SimulationQueries,
    proposals: Proposed | Sequence[Proposed] = (),
    *,
    modality: str = "individual",
    entrants: int = ENTRANTS,
    events: int = EVENTS,
    spread: float | None = None,
    seed: int = 1,
) -> "Simulation":
    """The simulation itself, not yet played: its command and report need more than the table."""
    from analytics.analysis.simulation.plan import Plan, rulebooks_of

    proposed = read_proposals(proposals)
    plan = Plan(
        rulebooks=rulebooks_of(archive.rulebook, proposed),
        modality=chosen("modality", modality, MODALITIES),
        entrants=entrants,
        events=events,
        seed=seed,
    )
    from analytics.analysis.simulation.study import Simulation

    return Simulation(plan, archive._strength, spread, proposed)
