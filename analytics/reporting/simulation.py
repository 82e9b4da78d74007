"""A simulation as frames and sentences, for its notebook and the command line alike."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import polars as pl

from analytics.analysis.impact.proposal import Proposed
from analytics.analysis.simulation.plan import BASELINE
from analytics.archive.archive import SIMULATED_ENTRANTS, SIMULATED_EVENTS, Archive, simulation_of
from analytics.language import N_
from analytics.language.catalogue import Catalogue, Notice
from analytics.reporting.proposals import proposal_name
from analytics.reporting.rulebook_text import label_of, value_in_words

# The decimals of each measure that is not a share of the events or matches.
_DECIMALS = {"rank_correlation": 3, "champion_won": 2, "playing_hours": 2, "event_hours": 2}
_FIELDS = {
    "individual": N_("{events} simulated events of {entrants} athletes, with changing partners"),
    "pairs": N_("{events} simulated events of {entrants} fixed pairs"),
}
_HEADLINES = {
    "strongest_wins": {
        "up": N_("the strongest wins more often ({after} instead of {before})"),
        "down": N_("the strongest wins less often ({after} instead of {before})"),
        "unclear": N_("no change is clear in how often the strongest wins ({after})"),
    },
    "rank_correlation": {
        "up": N_("the table follows strength better ({after} instead of {before})"),
        "down": N_("the table follows strength less well ({after} instead of {before})"),
        "unclear": N_("no change is clear in how well the table follows strength ({after})"),
    },
    "event_hours": {
        "up": N_("an event is longer ({after} hours instead of {before})"),
        "down": N_("an event is shorter ({after} hours instead of {before})"),
        "unclear": N_("an event takes about as long"),
    },
}
# A change within twice its Monte Carlo error may be chance.
_EFFECT = (
    pl.when(change=0, change_error=0)
    .then(pl.lit("same"))
    .when(pl.col("change").abs() <= 2 * pl.col("change_error"))
    .then(pl.lit("unclear"))
    .when(pl.col("change") > 0)
    .then(pl.lit("up"))
    .when(pl.col("change") < 0)
    .then(pl.lit("down"))
)

Row = dict[str, Any]


class SimulationStudy:
    """What `Archive.simulation` plays, and what it rests on. Only `figures` plays the events.

    `played` is a file of figures that `dominorank simulate` has played already.

    >>> from analytics import sample_archive
    >>> from analytics.reporting import catalogue
    >>> SimulationStudy(sample_archive(), ["seven-to-300"], catalogue()).formats["goal"].to_list()
    [200, 300]
    """

    def __init__(
        self,
        archive: Archive,
        proposals: Proposed | Sequence[Proposed],
        say: Catalogue,
        *,
        modality: str = "individual",
        entrants: int = SIMULATED_ENTRANTS,
        events: int = SIMULATED_EVENTS,
        spread: float | None = None,
        seed: int = 1,
        played: str | None = None,
    ) -> None:
        self._simulation = simulation_of(
            archive,
            proposals,
            modality=modality,
            entrants=entrants,
            events=events,
            spread=spread,
            seed=seed,
        )
        self._plan, self._say, self._played = self._simulation.plan, say, played

    @property
    def field(self) -> str:
        """How many events are played, and by whom."""
        plan = self._plan
        return self._say(_FIELDS[plan.modality], entrants=plan.entrants, events=plan.events)

    @cached_property
    def names(self) -> dict[str, str]:
        """What a reader calls each of the `rules` in `figures`, the baseline first."""
        proposed = (proposal_name(one, self._say) for one in self._simulation.proposals)
        return dict(
            zip(self._plan.rulebooks, [self._say("Rules in force"), *proposed], strict=True)
        )

    @cached_property
    def formats(self) -> pl.DataFrame:
        """A row a rulebook: its matches, its criteria, and its other `changes`."""
        say, examples = (
            self._say,
            [False, *(bool(one.example) for one in self._simulation.proposals)],
        )
        return pl.DataFrame(
            {
                "rules": self.names[name],
                "rounds": book.format.rounds,
                "goal": book.format.goal,
                "minutes": book.format.time_limit,
                "criteria": ", ".join(
                    self._say.word("criterion", one) for one in book.classification.criteria
                ),
                "changes": "; ".join(
                    f"{label_of(one.name, say)}: {value_in_words(one.name, one.value, say)}"
                    for one in self._simulation.further_changes(name)
                ),
                "example": example,
            }
            for (name, book), example in zip(self._plan.rulebooks.items(), examples, strict=True)
        )

    @cached_property
    def figures(self) -> pl.DataFrame:
        """`Archive.simulation`'s rows for the study's own `spread`, then a lower and a higher."""
        if self._played:
            return pl.read_json(self._played, infer_schema_length=None)
        return self._simulation.play_spreads()

    @cached_property
    def notices(self) -> dict[str, list[Notice]]:
        """On the `basis` of the strengths, on the `scores`, and on `rules` that are left out."""
        simulation = self._simulation
        return {
            "basis": [simulation.spread_notice, *simulation.skill_notices],
            "scores": list(simulation.score_notices),
            "rules": list(simulation.rule_notices),
        }

    @property
    def stored_matches(self) -> int:
        """How many played matches the estimate of strength can use."""
        return self._simulation.strength.matches

    @property
    def check(self) -> Row:
        """The row of `Archive.strength_check`, or nothing if too few matches are stored."""
        strength = self._simulation.strength
        return strength.check.row(0, named=True) if strength.has_enough else {}

    @property
    def hand_mean(self) -> float:
        """What a modelled hand is worth on average."""
        return self._simulation.calibration.model.hand_mean

    @cached_property
    def losers(self) -> pl.DataFrame:
        """Each loser's `score` in matches to `goal`. The `source` is `modelled` or `stored`."""
        fit = self._simulation.calibration
        return pl.concat(
            pl.DataFrame({"source": source, "goal": fit.goal, "score": scores})
            for source, scores in fit.scores.items()
        )

    def with_errors(self, figures: pl.DataFrame) -> pl.DataFrame:
        """`value` and `change` as text with their errors, and whether the `effect` is clear."""
        rows = figures.to_dicts()
        return figures.select(
            "measure",
            "rules",
            value=pl.Series([f"{self._value(row)} ± {self._size(row, 'error')}" for row in rows]),
            change=pl.Series(map(self._change, rows), dtype=pl.String),
            effect=_EFFECT,
        )

    def summary(self, figures: pl.DataFrame) -> Iterator[str]:
        """For the figures of one spread, a paragraph on the baseline and one on each proposal."""
        say = self._say
        rows = figures.with_columns(effect=_EFFECT).rows_by_key(
            ["rules", "measure"], named=True, include_key=True, unique=True
        )
        before = {m: self._value(row) for (name, m), row in rows.items() if name == BASELINE}
        yield say(
            "Under the rules in force, the strongest entrant wins {strongest_wins} of"
            " events, against {lottery} in a lottery. The table follows strength with a"
            " correlation of {rank_correlation}, where 1 is perfect. A tie-break is needed"
            " for the title in {title_on_tie_break} of events, and the title is still"
            " shared in {title_shared}. An event takes {event_hours} hours.",
            **before,
            lottery=say.percent(1 / self._plan.entrants, 2),
        )
        for name, called in list(self.names.items())[1:]:
            if all(rows[name, measure]["effect"] == "same" for measure in before):
                yield say("With “{name}”, none of the simulated figures changes.", name=called)
                continue
            clauses = [
                say(
                    texts.get(rows[name, measure]["effect"], texts["unclear"]),
                    before=before[measure],
                    after=self._value(rows[name, measure]),
                )
                for measure, texts in _HEADLINES.items()
            ]
            yield say("With “{name}”, {effects}.", name=called, effects="; ".join(clauses))

    def _value(self, row: Row) -> str:
        if row["measure"] in _DECIMALS:
            return self._say.number(row["value"], _DECIMALS[row["measure"]])
        return self._say.percent(row["value"], 1)

    def _change(self, row: Row) -> str | None:
        if row["change"] is None:
            return None
        size = self._size(row, "change")
        sign = "+−"[row["change"] < 0] if size.strip("0.,") else ""
        return f"{sign}{size} ± {self._size(row, 'change_error')}"

    def _size(self, row: Row, column: str) -> str:
        """A share's error or change is in percentage points. No error is rounded to nothing."""
        decimals = _DECIMALS.get(row["measure"], 1)
        size = abs(row[column]) * (1 if row["measure"] in _DECIMALS else 100)
        if size and column.endswith("error"):
            size = max(size, 10**-decimals)
        return self._say.number(size, decimals)
