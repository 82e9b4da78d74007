"""A few ranking settings changed in a form: tried on the past, then adopted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl
import tomlkit

from analytics.analysis.impact.comparison import compare_lists
from analytics.archive.archive import Archive
from analytics.atomic_files import move
from analytics.desk import files
from analytics.desk.markup import local
from analytics.errors import DominorankError, InputError, Problem
from analytics.facts.championship import MODALITIES
from analytics.language import _
from analytics.language.catalogue import Notice
from analytics.reporting.rulebook_text import label_of, toml_item
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import load_rulebook
from analytics.rulebook.overlay import read_overlay

_PLAIN = (
    *("place_points", "participation_bonus", "per_win", "window_months", "best_results"),
    *("minimum_events", "bonus_per", "shared_places", "adopted"),
)


@dataclass(frozen=True)
class Trial:
    """The current list under `rulebook` and under other rules, as the store stood at `revision`."""

    rulebook: Rulebook
    revision: int
    settings: dict[str, Any]
    moves: pl.DataFrame
    notices: list[Notice]
    adoption: str = ""  # the text of the working folder's rulebook with those settings


class ProposalForm:
    """`form` has a field for each setting, named like "per_win" or "level_weight.world"."""

    def __init__(self) -> None:
        self.rulebook = load_rulebook()
        self._latest = latest = self.rulebook.ranking.on(date.max)
        levels = {*latest.level_weight, *Archive().championships()["level"]}
        self.values: dict[str, Any] = {
            **{key: getattr(latest, key) for key in _PLAIN},
            **{
                f"level_weight.{one}": latest.level_weight.get(one, Decimal(0))
                for one in sorted(levels)
            },
            **{
                f"modality_weight.{m}": latest.modality_weight.get(m, Decimal(1))
                for m in MODALITIES
            },
        }
        self.form: dict[str, Any] = {name: _as_typed(value) for name, value in self.values.items()}
        self.when: dict[str, Any] = {"dated": True, "from": date(date.today().year + 1, 1, 1)}
        self.trial: Trial | None = None

    def settings(self) -> dict[str, Any]:
        """Those that the form changes. A table of weights is given whole."""
        changed: dict[str, Any] = {}
        for name, before in self.values.items():
            if (value := _as_value(name, self.form[name], before)) != before:
                key, _dot, entry = name.partition(".")
                weights = changed.get(key, getattr(self._latest, key))
                changed[key] = {**weights, entry: value} if entry else value
        if not changed:
            raise DominorankError(_("Change at least one setting first."))
        return changed

    def try_out(self) -> None:
        """As if the settings had always applied."""
        self.trial = None
        archive, settings = Archive(), self.settings()
        file = files.new_download(_("Proposal"), ending=".toml")
        file.write_text(tomlkit.dumps({"ranking": _items(settings)}), encoding="utf-8")
        moves, notices = _moved(archive.impact(file)), archive.impact_notices(file)
        self.trial = Trial(archive.rulebook, archive.revision, settings, moves, notices)

    def prepare(self) -> None:
        """Works out how the current list would change if they were adopted, as `when` says."""
        if self.when["dated"] and not self.when["from"]:
            raise DominorankError(_("Give the day from which the settings apply."))
        archive, settings = Archive(), self.settings()
        text = _with_settings(settings, self.when["from"] if self.when["dated"] else None)
        draft = _draft(text)
        try:
            adopted = Archive(rules=load_rulebook(draft).official(), revision=archive.revision)
        finally:
            draft.unlink()
        moves = _moved(compare_lists(archive.ranking(), adopted.ranking()))
        notices = adopted.ranking_notices()
        self.trial = Trial(archive.rulebook, archive.revision, settings, moves, notices, text)

    def adopt(self) -> None:
        trial, archive = self.trial, Archive()
        if not trial or (trial.rulebook, trial.revision) != (archive.rulebook, archive.revision):
            self.prepare()
            raise DominorankError(
                _("The rules or the results changed after you saw this. Look again, then confirm.")
            )
        move(_draft(trial.adoption), files.SETTINGS)


def _draft(text: str) -> Path:
    """Beside the rulebook, since that may extend another file by its path."""
    draft = files.SETTINGS.with_name(f".new-{files.SETTINGS.name}")
    draft.write_bytes(text.encode())
    return draft


def _with_settings(settings: Mapping[str, Any], start: date | None) -> str:
    """The working folder's rulebook, with its comments."""
    book = tomlkit.parse(
        read_overlay(files.SETTINGS).text if files.SETTINGS.exists() else 'extends = "idf"\n'
    )
    target = ranking = book.setdefault("ranking", tomlkit.table())
    if start:
        editions = ranking.setdefault("editions", tomlkit.aot())
        if all(edition["from"] != start for edition in editions):
            editions.append({"from": start})
        target = next(edition for edition in editions if edition["from"] == start)
    target.update(_items(settings))
    return tomlkit.dumps(book)


def _items(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: toml_item(value) for key, value in settings.items()}


def _moved(lists: pl.DataFrame) -> pl.DataFrame:
    pairs = (("place_before", "place_after"), ("points_before", "points_after"))
    return lists.filter(pl.any_horizontal(pl.col(a).ne_missing(pl.col(b)) for a, b in pairs))


def _as_typed(value: object) -> object:
    if isinstance(value, str | bool):
        return value
    if isinstance(value, tuple):
        return "; ".join(str(_as_typed(one)) for one in value)
    from babel.numbers import get_decimal_symbol

    digits = f"{Decimal(str(value)).normalize():f}"
    # 1.125 could be read as 1125, so it is written 1.1250.
    clear = re.sub(r"^([1-9]\d{0,2}\.\d{3})$", r"\g<1>0", digits)
    return clear.replace(".", get_decimal_symbol(local().locale))


def _as_value(name: str, typed: Any, like: object) -> object:
    if isinstance(like, str | bool):
        return typed
    if isinstance(like, tuple):
        numbers = filter(None, re.split(r",?\s+|;", typed))
        return tuple(_as_value(name, one, Decimal(0)) for one in numbers)
    number = typed.strip().replace(",", ".")
    if isinstance(like, int) and re.fullmatch(r"[0-9]{1,9}", number):
        return int(number)
    is_plain = re.fullmatch(r"(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]{1,9}(\.[0-9]+)?", number)
    if isinstance(like, Decimal) and is_plain:
        return Decimal(number)
    cure = _("Write a number from 0 up, with no mark between its thousands.")
    if isinstance(like, int):
        cure = _("Write a whole number from 0 up.")
    fault = _("'{text}' cannot be used here.", text=typed[:50])
    raise InputError([Problem(fault, cure, label_of(f"ranking.{name}", local()))])
