"""The method: the settings in force, where each comes from, and this project's rulings."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import polars as pl

from analytics.reporting.exhibits import Bullets, Column, Details, Item, Paragraph, Table, Title
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.columns import points_column
from analytics.reporting.reports.headings import Headed
from analytics.reporting.rulebook_text import as_toml
from analytics.reporting.tables import table
from analytics.rulebook.book import Setting
from analytics.rulebook.loading import built_in, uses_example_points

PLACES_QUOTED = 3


class MethodReport(ChampionshipReport, Headed):
    """The rules behind the figures of a release, and whose they are."""

    _SECTION = "method"

    @cached_property
    def _settings(self) -> list[Setting]:
        """Those of the rulebook, but the classification's are the championship's own."""
        own = self._archive.classification_rules(self._championship)
        return [
            replace(one, value=getattr(own, one.key), file=None)
            if one.section == "classification"
            else one
            for one in self._archive.rulebook.settings()
        ]

    def title(self) -> Title:
        return self._view.titled(self._say("menu.method"), self._say("method.subtitle"))

    def paragraph(
        self, name: Literal["introduction", "played_under", "ranking_formula"]
    ) -> Paragraph:
        return Paragraph(self._say(f"method.{name}"))

    def settings(self, *sections: str) -> Table:
        rows = [
            (self._label(one), self._value(one), self._basis(one))
            for one in self._settings
            if one.section in sections and one.basis.kind != "choice"
        ]
        frame = pl.DataFrame(rows, schema=["rule", "value", "basis"], orient="row")
        return table(frame, ["rule", Column("value", under="basis")], self._say)

    def _label(self, setting: Setting) -> str:
        """A reader's name for a setting, or else its description for those who edit rulebooks."""
        label = self._say.phrases.get(f"method.label.{setting.name}")
        return label or self._say(f"setting.{setting.name}")

    def other_settings(self) -> Details:
        shown = self.settings("pairing", "discipline", "eligibility", "limits")
        return Details(self._say("method.other_settings"), [shown])

    def _value(self, setting: Setting) -> str:
        say, value = self._say, setting.value
        if words := say.phrases.get(f"method.value.{setting.key}.{value}"):
            return words
        match setting.key:
            case "criteria":
                return say("event_page.then").join(say(f"criterion.{one}") for one in value)
            case "place_points" if len(value) > PLACES_QUOTED + 1:
                first = "; ".join(map(say.number, value[:PLACES_QUOTED]))
                return f"{first} … {say.number(value[-1])}"
            case "level_weight":
                weights = (
                    f"{self._view.level(level)} × {say.number(w)}" for level, w in value.items()
                )
                return "; ".join(weights) or "–"
        if isinstance(value, tuple):
            return "; ".join(map(say.value, value))
        return as_toml(value) if isinstance(value, dict) else say.value(value)

    def _basis(self, setting: Setting) -> str:
        say, rulebook, basis = self._say, self._archive.rulebook, setting.basis
        shipped = getattr(getattr(built_in(rulebook.book), setting.section), setting.key)
        if setting.section == "classification" and setting.key in rulebook.what_if:
            return say("method.what_if")
        if setting.key == "place_points" and uses_example_points(rulebook):
            return say("basis.example")
        if setting.value != shipped or (setting.file and basis.kind == "example"):
            return say("method.set_locally")
        if basis.kind == "example" and rulebook.ranking.adopted:
            return say("method.adopted")
        return say(f"basis.{basis.kind}", article=basis.article)

    def points_table(self) -> Details | None:
        points = [float(value) for value in self._archive.rulebook.ranking.place_points]
        if not points:
            return None
        rows = pl.DataFrame({"place": range(1, len(points) + 1), "table_points": points})
        title = self._say("method.points_table")
        columns = [Column("place"), points_column(rows, "table_points")]
        return Details(title, [table(rows, columns, self._say, title=title, data="points-table")])

    def rulings(
        self, topic: Literal["classification", "ranking", "conduct", "statistics"]
    ) -> Bullets | None:
        """The rulings on a topic that bear on this championship, in the catalogue's order."""
        prefix, values = f"ruling.{topic}.", self._values()
        keys = [key for key in self._say.phrases if key.startswith(prefix)]
        items = [
            Item(self._say(key, **values))
            for key in keys
            if self._applies.get(key.removeprefix(prefix), True)
        ]
        return Bullets(items) if items else None

    def _values(self) -> dict[str, Any]:
        return {one.key: one.value for one in self._settings if isinstance(one.value, int)}

    @cached_property
    def _applies(self) -> dict[str, bool]:
        """Whether each ruling that depends on the kind of event applies. The others always do."""
        events = self._view.events.values()
        matches = pl.concat(
            self._archive.matches(self._championship, one) for one in self._view.events
        )
        modalities = {event["modality"] for event in events}
        rules = self._archive.classification_rules(self._championship)
        played, changing = matches.height > 0, matches["partner"].count() > 0
        return {
            "net": played,
            "uncut": played and not rules.cap_points_at_goal,
            "own_penalty": changing,
            "no_show": changing,
            "several_forfeits": played,
            "missing_round": played,
            "bye": "bye" in matches["result"],
            "teams": "teams" in modalities,
            "substitutes": modalities != {"individual"},
            "published": any(event["by_places"] for event in events),
            "seeding": played,
            "floats": played,
        }
