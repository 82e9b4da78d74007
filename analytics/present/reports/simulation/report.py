"""The exhibits of notebooks/simulation.ipynb."""

from collections.abc import Iterable
from functools import cached_property

import polars as pl

from analytics.analysis.simulation.plan import BASELINE
from analytics.analysis.simulation.study import Simulation
from analytics.present.catalogue import catalogue
from analytics.present.exhibits import (
    Bullets,
    Column,
    Details,
    Exhibit,
    Group,
    Heading,
    Item,
    KeyFigure,
    KeyFigures,
    Note,
    Paragraph,
    Table,
    Title,
)
from analytics.present.reports.impact.wording import Terms
from analytics.present.reports.simulation import charts
from analytics.present.reports.simulation.summary import (
    change_with_error,
    direction,
    rules_names,
    summary,
    with_error,
)
from analytics.present.tables import table
from analytics.rules.notice import Notice

_LIMITS = ("model", "time", "field", "pairing", "incidents", "official")


class SimulationReport:
    """`played` is a file that holds what `play_spreads` gave, to save playing it all again."""

    def __init__(self, simulation: Simulation, lang: str = "en", played: str | None = None) -> None:
        self.simulation, self.plan, self.say = simulation, simulation.plan, catalogue(lang)
        self._file = played
        self._terms, self._names = Terms(self.say), rules_names(simulation, self.say)

    @cached_property
    def _every_spread(self) -> pl.DataFrame:
        return (
            pl.read_json(self._file, infer_schema_length=None)
            if self._file
            else self.simulation.play_spreads()
        )

    @cached_property
    def played(self) -> pl.DataFrame:
        return self._every_spread.filter(pl.col("spread") == pl.col("spread").first())

    def title(self) -> Title:
        say, plan = self.say, self.plan
        field = say(f"simulation.field.{plan.modality}", entrants=plan.entrants, events=plan.events)
        return Title(say("simulation.title"), field, kicker=say("simulation.kicker"))

    def heading(self, name: str) -> Heading:
        return Heading(self.say(f"simulation.heading.{name}"))

    def summary(self) -> Group:
        sentences = summary(self.played, self.simulation, self.say)
        basis = [self.simulation.spread_notice, *self.simulation.skill_notices]
        notes = self._notes(self.simulation.rule_notices)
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
                    self.say(f"criterion.{criterion}") for criterion in book.classification.criteria
                ),
                "changes": "; ".join(
                    f"{terms.setting(one.name)}: {terms.value(one.name, one.value)}"
                    for one in self.simulation.further_changes(name)
                ),
            }
            for name, book in self.plan.rulebooks.items()
        ]
        shown = [name for name in rows[0] if any(row[name] for row in rows)]
        examples = [
            terms("quoted", text=terms.proposal(one))
            for one in self.simulation.proposals
            if one.example
        ]
        note = terms("side.examples", names=examples) if examples else ""
        return table(pl.DataFrame(rows), self._columns(shown), self.say, note=note)

    def results(self) -> Group:
        names = list(self.plan.rulebooks)
        note = Paragraph(self.say("simulation.errors", seed=str(self.plan.seed)), small=True)
        return Group([*map(self._beside_baseline, names[1:] or names), note])

    def _beside_baseline(self, name: str) -> Table:
        say = self.say
        before, after = (self.played.filter(rules=one).to_dicts() for one in (BASELINE, name))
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
        say, played = self.say, self._every_spread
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
        say, study = self.say, self.simulation.strength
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
        say, title = self.say, self.say("simulation.skill.athletes")
        columns: list[Column | str] = [
            "name",
            Column("federation", wide=True),
            "played",
            Column("won", wide=True),
            *self._columns(["strength", "low", "high"], decimals=2),
        ]
        athletes = self.simulation.strength.athletes
        listed = table(athletes, columns, say, title=title, data="strength", keep=["athlete"])
        return Details(title, [Paragraph(say("simulation.skill.no_ranking")), listed])

    def scores(self) -> Group:
        say, fit = self.say, self.simulation.calibration
        columns = [
            Column("source", say("simulation.column.source"), words="simulation.source"),
            *self._columns(["loser_mean", "loser_deviation"], decimals=1),
            Column("shut_outs", say("simulation.column.shut_outs"), style="percent", decimals=1),
        ]
        first, *warnings = self.simulation.score_notices
        model = say("simulation.scores.model", mean=fit.model.hand_mean)
        lead = Paragraph(f"{model} {say.notice(first)}")
        figures = table(fit.summary(), columns, say)
        return Group([lead, *self._notes(warnings), charts.losers_scores(fit, say), figures])

    def limits(self) -> Bullets:
        pace = self.plan.rulebooks[BASELINE].format
        values = {"hand": pace.minutes_per_hand, "pause": pace.minutes_between_rounds}
        return Bullets([Item(self.say(f"simulation.limit.{name}", **values)) for name in _LIMITS])

    def _columns(self, names: Iterable[str], decimals: int | None = None) -> list[Column]:
        return [
            Column(
                name,
                self.say(f"simulation.column.{name}"),
                meaning=self.say.phrases.get(f"simulation.meaning.{name}", ""),
                decimals=decimals,
            )
            for name in names
        ]

    def _bullets(self, notices: Iterable[Notice]) -> Bullets:
        return Bullets([Item(self.say.notice(notice)) for notice in notices])

    def _notes(self, notices: Iterable[Notice]) -> list[Exhibit]:
        return [Note(self.say.notice(notice), "warning") for notice in notices]
