"""A rulebook as people read it: settings and values in words, or as a commented file to edit."""

import textwrap
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any

import polars as pl
import tomlkit

from analytics.language import N_
from analytics.language.catalogue import Catalogue, catalogue
from analytics.rulebook.book import SECTIONS, Rulebook, Setting
from analytics.rulebook.ranking import Edition
from analytics.rulebook.section import Basis, Strict
from analytics.rulebook.steps import AgeStep, SizeStep, StrengthStep

_WIDTH = 92
_POINTS_SHOWN = 6
_BASES = {
    "article": N_("Art. {article}"),
    "ruling": N_("Our ruling"),
    "example": N_("Our example"),
    "choice": N_("Your choice"),
    "series": N_("Series rule"),
}


def basis_in_words(basis: Basis, say: Catalogue) -> str:
    return say(_BASES[basis.kind], article=basis.article)


def edition_in_words(start: date | None, say: Catalogue) -> str:
    """What the edition that began on `start` is called."""
    return say("edition of {date}", date=start) if start else say("original edition")


def label_of(setting: str, say: Catalogue) -> str:
    """The label of a setting like "ranking.per_win", or of "ranking.level_weight.world"."""
    section, key, *entry = setting.split(".", 2)
    if key == "editions" and entry:
        day, _dot, within = entry[0].partition(".")
        return say(
            "{setting}, from {date}", setting=label_of(f"ranking.{within}", say), date=say.date(day)
        )
    label = say(SECTIONS[section].label(key).name)
    return f"{label} ({_key_in_words(key, entry[0], say)})" if entry else label


def value_in_words(setting: str, value: object, say: Catalogue, *, from_place: int = 1) -> str:
    """A points table is too long to print, so it shows a few places, starting `from_place`."""
    section, key = setting.split(".")[:2]
    named = SECTIONS[section].label(key).values
    match value:
        case str() | int() if value in named:
            return say(named[value])
        case str() if key == "criteria":
            return say.word("criterion", value)
        case Decimal():
            return say.number(value, len(f"{value.normalize():f}".partition(".")[2]))
        case Mapping():
            sign = " ×" if key.endswith("weight") else ":"
            parts = (
                f"{_key_in_words(key, entry, say)}{sign} {value_in_words(setting, one, say)}"
                for entry, one in value.items()
            )
            return " · ".join(parts) or "–"
        case tuple() if key.startswith("place_points"):
            rest = value[from_place - 1 :]
            shown = [value_in_words(setting, one, say) for one in rest[:_POINTS_SHOWN]] or ["0"]
            points = "; ".join([*shown, *(["…"] if rest[_POINTS_SHOWN:] else [])])
            later = say("from place {place}: {points}", place=from_place, points=points)
            return later if from_place > 1 else points
        case tuple():
            between = say(", then ") if key in ("criteria", "tie_breaks") else " · "
            return between.join(value_in_words(setting, one, say) for one in value) or "–"
        case Strict():
            return _step_in_words(value, setting, say)
    return say.value(value)


def _key_in_words(key: str, entry: str, say: Catalogue) -> str:
    return say.word("level" if "level" in key else "modality", entry)


def _step_in_words(step: Strict, setting: str, say: Catalogue) -> str:
    if isinstance(step, Edition):
        changes = (
            f"{label_of(f'ranking.{key}', say)}: {value_in_words(f'ranking.{key}', value, say)}"
            for key, value in step.changes.items()
        )
        return say("From {date}: {changes}", date=step.start, changes=". ".join(changes))
    values = {name: value_in_words(setting, value, say) for name, value in step}
    sentences = {
        SizeStep: N_("× {weight} from {entrants} entrants"),
        StrengthStep: N_("+ {adds} for each athlete in the top {top}"),
        AgeStep: N_("× {weight} after {months} months"),
    }
    in_days = isinstance(step, AgeStep) and step.days
    return say(N_("× {weight} after {days} days") if in_days else sentences[type(step)], **values)


def settings_table(rulebook: Rulebook, lang: str = "en") -> pl.DataFrame:
    """A row a setting: its value as TOML, where that value comes from, and what it means.

    >>> from analytics import load_rulebook
    >>> settings_table(load_rulebook("idf")).filter(setting="format.goal").row(0)[1:3]
    ('200', 'Art. 61')
    """
    say = catalogue(lang)
    rows = [
        (one.name, as_toml(one.value), _source(one, say), say(one.label.meaning))
        for one in rulebook.settings()
    ]
    return pl.DataFrame(rows, schema=["setting", "value", "source", "meaning"], orient="row")


def _source(setting: Setting, say: Catalogue) -> str:
    return setting.file or basis_in_words(setting.basis, say)


def commented_rulebook(rulebook: Rulebook, lang: str = "en") -> str:
    """A file that gives `rulebook`. Built-in values are commented out, ready to be changed."""
    say = catalogue(lang)
    introduction = say(
        "The rules for this folder. To change a setting, remove the single # before it and edit"
        " its value. A setting marked as our example or our ruling comes from dominorank, not from"
        " the federation."
    )
    lines = [*_comment(introduction), f'extends = "{rulebook.book}"']
    for section, settings in groupby(rulebook.settings(), key=lambda setting: setting.section):
        lines += ["", f"[{section}]"]
        for setting in settings:
            lines += ["", *_comment(f"{say(setting.label.meaning)} ({_source(setting, say)})")]
            lines += (row if setting.file else f"# {row}" for row in _assignment(setting))
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"## {line}" for line in textwrap.wrap(text, _WIDTH)]


def _assignment(setting: Setting) -> Iterator[str]:
    if setting.key == "editions":
        for edition in setting.value:
            yield "[[ranking.editions]]"
            yield from (f"{key} = {as_toml(value)}" for key, value in _written(edition).items())
    elif setting.key == "place_points":
        yield from textwrap.wrap(f"{setting.key} = {as_toml(setting.value)}", _WIDTH)
    else:
        yield f"{setting.key} = {as_toml(setting.value)}"


def _written(step: Strict) -> dict[str, Any]:
    if isinstance(step, Edition):
        return {"from": step.start, **step.changes}
    return step.model_dump(exclude_defaults=True)


def toml_item(value: object) -> Any:
    """A setting's value for tomlkit: on one line, and with its decimals as they are."""
    if isinstance(value, Strict | Mapping):
        table = tomlkit.inline_table()
        entries = _written(value) if isinstance(value, Strict) else value
        table.update({key: toml_item(one) for key, one in entries.items()})
        return table
    if isinstance(value, tuple | list):
        items = tomlkit.array()
        items.extend(map(toml_item, value))
        return items
    if isinstance(value, Decimal):
        return tomlkit.value(f"{value:f}")
    return tomlkit.item(value if isinstance(value, int | float | date) else str(value or ""))


def as_toml(value: object) -> str:
    return str(toml_item(value).as_string())
