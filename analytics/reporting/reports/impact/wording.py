"""Settings, values, groups and columns as a delegate would say them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import polars as pl

from analytics.analysis.impact.history import Scope
from analytics.analysis.impact.proposal import Change, Proposal
from analytics.intake.cells.federations import federation_name
from analytics.language.catalogue import Catalogue
from analytics.language.notice import Notice
from analytics.reporting.exhibits import Column
from analytics.rulebook.book import Setting

_MOST_NAMED = 5
_POINTS_SHOWN = 6


@dataclass(frozen=True)
class Terms:
    """Proposals and their settings. Call it with a key under `impact.` in the catalogue."""

    say: Catalogue

    def __call__(self, key: str, /, **values: object) -> str:
        return self.say(self._key(key), **values)

    def _key(self, key: str) -> str:
        return f"impact.{key}"

    def phrase(self, key: str) -> str:
        """Empty if the catalogue has none."""
        return self.say.phrases.get(self._key(key), "")

    def proposal(self, proposal: Proposal) -> str:
        return self._called(proposal.name, proposal.example)

    def _called(self, name: str, is_example: bool) -> str:
        return (is_example and self.phrase(f"examples.{name}")) or name

    def setting(self, name: str) -> str:
        section, key, *entry = name.split(".", 2)
        meaning = self.say.phrases.get(f"setting.{section}.{key}", name).removesuffix(".")
        label = self.phrase(f"setting.{section}.{key}") or meaning
        return f"{label} ({self._level(entry[0])})" if entry else label

    def value(self, setting: str, value: object, start: int = 0) -> str:
        """A points table is too long to print, so it shows a few places from the index `start`."""
        if named := self.phrase(f"value.{setting}.{value}"):
            return named
        if isinstance(value, Mapping):
            weights = (f"{self._level(key)} × {self.value('', one)}" for key, one in value.items())
            return "; ".join(weights) or "–"
        if setting == "classification.criteria" and isinstance(value, tuple):
            return self("then").join(self.say(f"criterion.{one}") for one in value)
        if setting == "ranking.place_points" and isinstance(value, tuple):
            shown = [self.say.number(one) for one in value[start : start + _POINTS_SHOWN]] or ["0"]
            points = "; ".join([*shown, *(["…"] if len(value) > start + _POINTS_SHOWN else [])])
            return self("points_from", place=start + 1, points=points) if start else points
        if isinstance(value, Decimal):
            return self.say.number(value, len(f"{value.normalize():f}".partition(".")[2]))
        return self.say.value(value)

    def _level(self, level: str) -> str:
        return self.phrase(f"level.{level}") or self.say.phrases.get(f"level.{level}", level)


@dataclass(frozen=True)
class Wording(Terms):
    """The words for one ranking list. A season has a few of its own."""

    scope: Scope

    def _key(self, key: str) -> str:
        own = f"impact.series.{key}"
        of_series = self.scope.season and (own in self.say or f"{own}.other" in self.say)
        return own if of_series else super()._key(key)

    def column(self, name: str, **options: Any) -> Column:
        label, short, meaning = (
            self.phrase(f"column.{name}.{part}") for part in ("label", "short", "meaning")
        )
        return replace(Column(name, label, short=short, meaning=meaning), **options)

    def some(self, names: Sequence[str]) -> str:
        """A list short enough to read aloud."""
        if len(names) > _MOST_NAMED:
            names = [*names[: _MOST_NAMED - 1], self("others", count=len(names) - _MOST_NAMED + 1)]
        return self.say.value(list(names)) or self("nobody")

    def list_name(self) -> str:
        scope = self.scope
        if scope.season is not None:
            return self("list_of_season", season=scope.season, date=scope.as_of)
        chosen = {"category": scope.category, "modality": scope.modality, "gender": scope.gender}
        parts = [self.say(f"{kind}.{value}") for kind, value in chosen.items() if value]
        return " · ".join([self("list_of_date", date=scope.as_of), *parts])

    def championship(self, id: str) -> str:
        return self.scope.championships.get(id, id)

    def event(self, row: Mapping[str, Any]) -> str:
        """An event by what it is. Its category and gender go unsaid when it is open to all."""
        kinds = [kind for kind in _KINDS if row[kind] not in ("open", "mixed")]
        return ", ".join(self.say(f"{kind}.{row[kind]}") for kind in kinds)

    def change(self, change: Change) -> tuple[str, str]:
        """What a setting is without the proposal, and with it."""
        start = 0
        if change.setting == "ranking.place_points":
            pairs = list(zip(change.before[0], change.after, strict=False))
            start = next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))
        before = " / ".join(self.value(change.setting, one, start) for one in change.before)
        if len(change.before) > 1:
            before = self("by_championship", values=before)
        return before, self.value(change.setting, change.after, start)

    def applied(self, setting: Setting, values: Sequence[object]) -> tuple[str, str]:
        """The `values` that a setting has had, and whose word they are."""
        basis = self.say(f"basis.{setting.basis.kind}", article=setting.basis.article)
        source = (setting.file or basis) if list(values) == [setting.value] else self("as_played")
        return " / ".join(self.value(setting.name, value) for value in values), source

    def group(self, by: str, value: object) -> str:
        if value is None:
            return self("group.new" if by == "band" else "group.unknown")
        if by == "band":
            return self("group.band", places=value)
        if by == "federation":
            return federation_name(str(value), self.say.locale)
        if by == "championships":
            return self("group.attended", count=value)
        return self.say.phrases.get(f"{by}.{value}", str(value))

    def groups(self, gains: pl.DataFrame, by: str) -> pl.DataFrame:
        return gains.with_columns(
            group=pl.Series([self.group(by, value) for value in gains[by]], dtype=pl.String)
        )

    def notice(self, notice: Notice) -> str:
        values: dict[str, Any] = dict(notice.values)
        if "text" in values:
            values = {
                "name": self._called(values["name"], values["example"]),
                "text": self.notice(values["text"]),
            }
        for key, word in (("settings", self.setting), ("championships", self.championship)):
            if key in values:
                values[key] = self.some([self("quoted", text=word(one)) for one in values[key]])
        return self.say.notice(Notice(notice.code, values))


_KINDS = ("modality", "category", "gender")
