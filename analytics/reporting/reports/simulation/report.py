"""The exhibits of notebooks/simulation.ipynb."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import polars as pl

from analytics.analysis.simulation.plan import BASELINE
from analytics.archive.archive import Archive
from analytics.archive.simulation import ENTRANTS, EVENTS, simulation_of
from analytics.language.catalogue import catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import (
    Bullets,
    Column,
    Details,
    Exhibit,
    Group,
    Item,
    KeyFigure,
    KeyFigures,
    Note,
    Paragraph,
    Table,
    Title,
)
from analytics.reporting.reports.headings import Headed
from analytics.reporting.reports.impact.wording import Terms
from analytics.reporting.reports.simulation import charts
from analytics.reporting.reports.simulation.summary import (
    change_with_error,
    direction,
    rules_names,
    summary,
    with_error,
)
from analytics.reporting.tables import table
from analytics.store.location import PathLike

_LIMITS = ("model", "time", "field", "pairing", "incidents", "official")


class SimulationReport(Headed):
    """Plays as `Archive.simulation` does, and also at a lower and a higher spread.

    `played` is a file of figures that `dominorank simulate` has played already.
    """

    _SECTION = "simulation"

    def __init__(
        self,
        archive: Archive,
        proposals: Sequence[PathLike] = (),
        *,
        lang: str = "en",
        modality: str = "individual",
        entrants: int = ENTRANTS,
        events: int = EVENTS,
        spread: float | None = None,
        seed: int = 1,
        played: str | None = None,
    ) -> None:
        simulation = simulation_of(
            archive,
            proposals,
            modality=modality,
            entrants=entrants,
            events=events,
            spread=spread,
            seed=seed,
        )
        self._simulation, self._plan, self._say = simulation, simulation.plan, catalogue(lang)
        self._file = played
        self._terms, self._names = Terms(self._say), rules_names(simulation, self._say)

    @cached_property
    def _every_spread(self) -> pl.DataFrame:
        return (
            pl.read_json(self._file, infer_schema_length=None)
            if self._file
            else self._simulation.play_spreads()
        )

    @cached_property
    def _played(self) -> pl.DataFrame:
        return self._every_spread.filter(pl.col("spread") == pl.col("spread").first())

    def title(self) -> Title:
        say, plan = self._say, self._plan
        field = say(f"simulation.field.{plan.modality}", entrants=plan.entrants, events=plan.events)
        return Title(say("simulation.title"), field, kicker=say("simulation.kicker"))

    def summary(self) -> Group:
        sentences = summary(self._played, self._simulation, self._say)
        basis = [self._simulation.spread_notice, *self._simulation.skill_notices]
        notes = self._notes(self._simulation.rule_notices)
        return Group([*map(Paragraph, sentences), self._bullets(basis), *notes])

    def formats(self) -> Table:
        terms = self._terms
        rows = [
            {
                "rules": self._names[name],
                "rounds": book.format.rounds,
                "goal": book.format.goal,
                "minutes": book.format.time_limit,
                "criteria": ", ".join(
                    self._say(f"criterion.{criterion}")
                    for criterion in book.classification.criteria
                ),
                "changes": "; ".join(
                    f"{terms.setting(one.name)}: {terms.value(one.name, one.value)}"
                    for one in self._simulation.further_changes(name)
                ),
            }
            for name, book in self._plan.rulebooks.items()
        ]
        shown = [name for name in rows[0] if any(row[name] for row in rows)]
        examples = [
            terms("quoted", text=terms.proposal(one))
            for one in self._simulation.proposals
            if one.example
        ]
        note = terms("side.examples", names=examples) if examples else ""
        return table(pl.DataFrame(rows), self._columns(shown), self._say, note=note)

    def results(self) -> Group:
        names = list(self._plan.rulebooks)
        note = Paragraph(self._say("simulation.errors", seed=str(self._plan.seed)), small=True)
        return Group([*map(self._beside_baseline, names[1:] or names), note])

    def _beside_baseline(self, name: str) -> Table:
        say = self._say
        before, after = (self._played.filter(rules=one).to_dicts() for one in (BASELINE, name))
        cells = {
            "measure": [say(f"simulation.measure.{row['measure']}") for row in before],
            "baseline": [with_error(row, say) for row in before],
        }
        if name != BASELINE:
            cells["proposal"] = [with_error(row, say) for row in after]
            cells["change"] = [change_with_error(row, say) for row in after]
            cells["verdict"] = [say(f"simulation.verdict.{direction(row)}") for row in after]
        title = "" if name == BASELINE else say("simulation.proposal", name=self._names[name])
        return table(pl.DataFrame(cells), self._columns(cells), say, title=title)

    def sensitivity(self) -> Group:
        say, played = self._say, self._every_spread
        columns = [
            Column("measure", say("simulation.column.measure"), words="simulation.measure"),
            *self._columns(["rules"]),
            *self._columns(["spread", "value", "error", "change", "change_error"], decimals=4),
        ]
        title = say("simulation.all_figures")
        figures = Details(title, [table(played, columns, say, title=title, data="simulation")])
        if played["spread"].n_unique() == 1:
            return Group([Paragraph(say("simulation.by_spread.none")), figures])
        lead = Paragraph(say("simulation.by_spread.lead"))
        return Group([lead, charts.by_spread(played, self._names, say), figures])

    def skill(self) -> Group:
        say, study = self._say, self._simulation.strength
        if not study.has_enough:
            return Group([Paragraph(say("simulation.skill.unknown", count=study.matches))])
        check = study.check.row(0, named=True)
        accuracy = say.percent(check["accuracy"], 1), say.number(100 * check["accuracy_error"], 1)
        gain = say.percent(check["gain"], 2), say.number(100 * check["gain_error"], 2)
        values = {
            "accuracy": " ± ".join(accuracy),
            "gain": " ± ".join(gain),
            "spread": say.number(check["spread"], 2),
        }
        figures = [
            KeyFigure(
                say(f"simulation.skill.{name}"), value, say(f"simulation.skill.{name}_is", **check)
            )
            for name, value in values.items()
        ]
        verdict = Paragraph(say.notice(study.notices[0]))
        method = Paragraph(say("simulation.skill.method", **check))
        return Group([KeyFigures(figures), verdict, method, self._athletes()])

    def _athletes(self) -> Details:
        say, title = self._say, self._say("simulation.skill.athletes")
        columns: list[Column | str] = [
            "name",
            Column("federation", wide=True),
            "played",
            Column("won", wide=True),
            *self._columns(["strength", "low", "high"], decimals=2),
        ]
        athletes = self._simulation.strength.athletes
        listed = table(athletes, columns, say, title=title, data="strength", keep=["athlete"])
        return Details(title, [Paragraph(say("simulation.skill.no_ranking")), listed])

    def scores(self) -> Group:
        say, fit = self._say, self._simulation.calibration
        columns = [
            Column("source", say("simulation.column.source"), words="simulation.source"),
            *self._columns(["loser_mean", "loser_deviation"], decimals=1),
            Column("shut_outs", say("simulation.column.shut_outs"), style="percent", decimals=1),
        ]
        first, *warnings = self._simulation.score_notices
        model = say("simulation.scores.model", mean=fit.model.hand_mean)
        lead = Paragraph(f"{model} {say.notice(first)}")
        figures = table(fit.summary(), columns, say)
        return Group([lead, *self._notes(warnings), charts.losers_scores(fit, say), figures])

    def limits(self) -> Bullets:
        pace = self._plan.rulebooks[BASELINE].format
        values = {"hand": pace.minutes_per_hand, "pause": pace.minutes_between_rounds}
        return Bullets([Item(self._say(f"simulation.limit.{name}", **values)) for name in _LIMITS])

    def _columns(self, names: Iterable[str], decimals: int | None = None) -> list[Column]:
        return [
            Column(
                name,
                self._say(f"simulation.column.{name}"),
                meaning=self._say.phrases.get(f"simulation.meaning.{name}", ""),
                decimals=decimals,
            )
            for name in names
        ]

    def _bullets(self, notices: Iterable[Notice]) -> Bullets:
        return Bullets([Item(self._say.notice(notice)) for notice in notices])

    def _notes(self, notices: Iterable[Notice]) -> list[Exhibit]:
        return [Note(self._say.notice(notice), "warning") for notice in notices]
