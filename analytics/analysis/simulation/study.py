"""Start here: a baseline and its proposals, simulated on what an archive knows of the game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp

import polars as pl

from analytics.analysis.impact.proposal import Proposal
from analytics.analysis.simulation.calibration import FEWEST_SCORES, Calibration, calibrate
from analytics.analysis.simulation.invented import invented_championship
from analytics.analysis.simulation.match import WIDEST_SPREAD
from analytics.analysis.simulation.plan import BASELINE, Plan, check_range
from analytics.analysis.simulation.run import Progress, batches, run
from analytics.analysis.strength.study import FEWEST_MATCHES, StrengthStudy
from analytics.facts.document import Facts
from analytics.language import N_, _
from analytics.language.catalogue import Notice
from analytics.rulebook.book import Setting

_TEXTS = {
    "spread_chosen": N_(
        "The spread of strength is {spread}, as you chose: an athlete that far above"
        " average wins {wins}% of matches among average players."
    ),
    "spread_assumed": N_(
        "The spread of strength is assumed to be {spread}, because fewer than {fewest}"
        " played matches are stored: an athlete that far above average wins {wins}% of"
        " matches among average players. Set another with --spread."
    ),
    "spread_estimated": N_(
        "The spread of strength is {spread} (95% interval: {low} to {high}), estimated"
        " from {matches} stored matches: an athlete that far above average wins {wins}%"
        " of matches among average players."
    ),
    "spread_unsettled": N_(
        "The {matches} stored matches do not settle how much athletes differ: the"
        " spread of strength could be anything from 0 to {high}. It is assumed to be"
        " {spread}: an athlete that far above average wins {wins}% of matches among"
        " average players. Set another with --spread."
    ),
    "spread_none": N_(
        "The {matches} stored matches show no spread of strength (it could be up to"
        " {high}), so every simulated event is a lottery. Set a spread with --spread to"
        " compare formats."
    ),
    "scores_default": N_(
        "Scores come from the default model, which fits one club's public log, because"
        " fewer than {fewest} matches to one goal are stored."
    ),
    "scores_fitted": N_("Scores are calibrated on {matches} stored matches to {goal}."),
    "scores_fit_badly": N_(
        "The match model does not reproduce the stored losers' scores well. Treat the"
        " figures on ties and time with caution."
    ),
    "repeats_allowed": N_(
        "'{name}' avoids rematches or repeated partners, but the simulation pairs"
        " without avoiding them."
    ),
    "settings_ignored": N_(
        "The simulation leaves out what '{name}' changes in {settings}. The command"
        " dominorank impact replays changes of classification and ranking."
    ),
    "spread_understated": N_(
        "The spread of strength is taken as {spread}, estimated from {matches} stored"
        " matches, and is probably higher: an athlete that far above average wins"
        " {wins}% of matches among average players. Set another with --spread."
    ),
    "spread_unknown": N_(
        "The {matches} stored matches do not settle how much athletes differ. The"
        " spread of strength is assumed to be {spread}: an athlete that far above"
        " average wins {wins}% of matches among average players. Set another with"
        " --spread."
    ),
}


def _notice(code: str, **values: object) -> Notice:
    return Notice(f"simulation.{code}", values, _TEXTS[code])


# With no evidence: an athlete one spread above the mean, among average players, wins 56%.
ASSUMED_SPREAD = 0.25
MOST_INVENTED = 8
_SIMULATED_SECTIONS = ("classification", "format")


@dataclass(frozen=True)
class Simulation:
    """Nothing is played until `play` is called."""

    plan: Plan
    strength: StrengthStudy
    chosen_spread: float | None
    proposals: Sequence[Proposal]  # one for each of the plan's rulebooks after the baseline

    def __post_init__(self) -> None:
        if self.chosen_spread is not None:
            check_range(_("The spread"), self.chosen_spread, 0, WIDEST_SPREAD)

    @cached_property
    def _stored_spread(self) -> float:
        return self.strength.model.spread if self._is_estimated else ASSUMED_SPREAD

    @property
    def _is_estimated(self) -> bool:
        """Whether to use the estimate: not if the matches fit both 0 and the assumed spread."""
        if not self.strength.has_enough:
            return False
        low, high = self.strength.model.spread_interval
        return low > 0 or (high < ASSUMED_SPREAD and bool(self.strength.spread_interval))

    @property
    def spread(self) -> float:
        """The standard deviation of athletes' true strength in the simulated fields."""
        return self._stored_spread if self.chosen_spread is None else self.chosen_spread

    @property
    def spreads(self) -> list[float]:
        """The spread, then the ends of its interval if it has one, or else half and double."""
        if self.chosen_spread is None and self._is_estimated and self.strength.spread_interval:
            ends = self.strength.spread_interval
        else:
            ends = self.spread / 2, min(2 * self.spread, WIDEST_SPREAD)
        return list(dict.fromkeys([self.spread, *ends]))

    @cached_property
    def calibration(self) -> Calibration:
        pace = self.plan.rulebooks[BASELINE].format
        return calibrate(self.strength.tables, self._stored_spread, pace)

    def play(self, *, workers: int | None = None, progress: Progress | None = None) -> pl.DataFrame:
        """A row for each `measure` and `rules`: its `value` and `change`, each with its error."""
        return self._played(self.spread, workers, progress)

    def play_spreads(
        self, *, workers: int | None = None, progress: Progress | None = None
    ) -> pl.DataFrame:
        """The same for each `spread` of `spreads`, to show how much the spread matters."""
        return pl.concat(
            self._played(spread, workers, progress).with_columns(spread=pl.lit(float(spread)))
            for spread in self.spreads
        )

    def _played(
        self, spread: float, workers: int | None, progress: Progress | None
    ) -> pl.DataFrame:
        systems = self.plan.systems(self.calibration.model, spread)
        return run(self.plan, systems, workers=workers, progress=progress)

    def invented(self, count: int = 1) -> list[Facts]:
        """The first `count` events that `play` plays, as a championship for each rulebook."""
        most = min(MOST_INVENTED, self.plan.events)
        check_range(_("The number of events to export"), count, 1, most)
        first = batches(self.plan)[0]
        systems = self.plan.systems(self.calibration.model, self.spread)
        championships = []
        for number, (name, book) in enumerate(self.plan.rulebooks.items()):
            events = first.play(systems[number], first.strength(), keep_rounds=True)
            plain = "-".join(re.findall("[a-z0-9]+", f"simulated {number} {name[:40].lower()}"))
            championships.append(invented_championship(events, count, plain, book.classification))
        return championships

    def further_changes(self, name: str) -> list[Setting]:
        """What a proposal changes in the simulation, besides its matches' number and length."""
        plain = ("rounds", "goal", "minutes", "criteria")
        changed = filter(_is_simulated, self._changes(name))
        return [setting for setting in changed if setting.key not in plain]

    def _changes(self, name: str) -> list[Setting]:
        before, after = (self.plan.rulebooks[one].settings() for one in (BASELINE, name))
        return [new for old, new in zip(before, after, strict=True) if old.value != new.value]

    @property
    def notices(self) -> list[Notice]:
        """What the figures rest on, and what they leave out."""
        return [self.spread_notice, *self.skill_notices, *self.score_notices, *self.rule_notices]

    @property
    def skill_notices(self) -> list[Notice]:
        return self.strength.notices if self.strength.has_enough else []

    @property
    def spread_notice(self) -> Notice:
        values = {"spread": self.spread, "wins": round(100 / (1 + exp(-self.spread)))}
        if self.chosen_spread is not None:
            return _notice("spread_chosen", **values)
        if not self.strength.has_enough:
            return _notice("spread_assumed", **values, fewest=FEWEST_MATCHES)
        values["matches"] = self.strength.matches
        if not self.strength.spread_interval:
            return _notice(
                "spread_understated" if self._is_estimated else "spread_unknown", **values
            )
        values["low"], values["high"] = self.strength.spread_interval
        if not self._is_estimated:
            return _notice("spread_unsettled", **values)
        return _notice("spread_estimated" if self.spread else "spread_none", **values)

    @property
    def score_notices(self) -> Iterator[Notice]:
        fit = self.calibration
        if not fit.is_fitted:
            yield _notice("scores_default", fewest=FEWEST_SCORES)
            return
        yield _notice("scores_fitted", matches=len(fit.stored), goal=fit.goal)
        if fit.fits_badly:
            yield _notice("scores_fit_badly")

    @property
    def rule_notices(self) -> Iterator[Notice]:
        for name, book in self.plan.rulebooks.items():
            if book.pairing.avoid_rematches or book.pairing.avoid_repeated_partners:
                yield _notice("repeats_allowed", name=name)
            ignored = [
                setting.name for setting in self._changes(name) if not _is_simulated(setting)
            ]
            if ignored:
                yield _notice("settings_ignored", name=name, settings=ignored)


def _is_simulated(setting: Setting) -> bool:
    """Nobody is ever absent from a simulated table."""
    return setting.section in _SIMULATED_SECTIONS and not setting.key.startswith("no_show")
