"""One rulebook file: the settings that it gives, and the line of each."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from analytics.errors import InputError, Problem, suggestion
from analytics.language import N_, _
from analytics.rulebook.book import SECTIONS
from analytics.rulebook.ranking import Formula
from analytics.rulebook.section import Strict
from analytics.rulebook.steps import AgeStep, SizeStep, StrengthStep

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MOST_BYTES = 1_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")

_STEPS: dict[str, type[Strict]] = {
    "ageing": AgeStep,
    "field_size_weight": SizeStep,
    "field_strength": StrengthStep,
}
# By the start of the name that pydantic gives each kind of error.
_CURES = {
    "int": N_("Write a whole number, with no quotes."),
    "decimal_max": N_("Write fewer decimals."),
    "decimal": N_("Write a number, with a decimal point if it needs one."),
    "bool": N_("Write true or false."),
    "string": N_('Write a short text in "straight quotes".'),
    "date": N_("Write a day like 2027-01-01."),
    "time": N_("Write a time like 18:30:00."),
    "tuple": N_("Write a list in [brackets]. Each edition is headed [[ranking.editions]]."),
    "dict": N_("Write a table like {{ name = 1 }}."),
    "model": N_("Write a table like {{ name = 1 }}."),
    "literal": N_("Choose from: {expected}."),
    "greater_than_equal": N_("It must be at least {ge}."),
    "less_than_equal": N_("It must be at most {le}."),
    "too_short": N_("It must have at least {min_length}."),
    "too_long": N_("It may have at most {max_length}."),
}


@dataclass(frozen=True)
class Overlay:
    """Settings to lay over a rulebook, by section and key."""

    file: str
    sections: dict[str, Any]
    extends: object = None
    text: str = field(default="", repr=False)

    def problem(self, fault: str, cure: str, *path: str | int) -> Problem:
        """A problem on the line that `path` leads to, as in "ranking", "editions", 1, "per_win"."""
        at = 0
        for key, following in zip(path, (*path[1:], None), strict=False):
            pattern = rf"""^[^#\n]*?(?<![\w-])({re.escape(str(key))})["']?\s*[=.\]]"""
            found = list(re.compile(pattern, re.MULTILINE).finditer(self.text, at))
            nth = following if key == "editions" and isinstance(following, int) else 0
            if found and isinstance(key, str):
                at = found[min(nth, len(found) - 1)].start()
        lines = (self.text.count("\n", 0, at) + 1,) if self.text else ()
        return Problem(fault, cure, self.file, lines)

    def ranking_paths(self) -> Iterator[tuple[str | int, ...]]:
        """The way to each ranking key that it sets, plainly or in an edition."""
        ranking = self.sections.get("ranking", {})
        yield from (("ranking", key) for key in ranking)
        for nth, edition in enumerate(ranking.get("editions", ())):
            yield from (("ranking", "editions", nth, key) for key in edition)

    def problems(self) -> Iterator[Problem]:
        for name, values in self.sections.items():
            if name not in SECTIONS:
                cure = _where_it_belongs(name) or suggestion(name, [*SECTIONS, "extends"])
                fault = _("'{name}' is not a section of a rulebook.", name=name)
                yield self.problem(fault, cure, name)
            elif not isinstance(values, dict):
                fault = _("'{name}' is a section.", name=name)
                yield self.problem(fault, _("Write it as [{name}].", name=name), name)
            else:
                try:
                    SECTIONS[name].model_validate(values)
                except ValidationError as invalid:
                    for error in invalid.errors():
                        problem = self.problem(*_explained(name, error), name, *error["loc"])
                        is_clash = (error["loc"], error["type"]) == (("editions",), "value_error")
                        yield replace(problem, lines=self._same_days()) if is_clash else problem

    def _same_days(self) -> tuple[int, ...]:
        """The lines of the editions that start on another's day."""
        days = [str(edition.get("from")) for edition in self.sections["ranking"]["editions"]]
        paths = (("editions", nth, "from") for nth, day in enumerate(days) if days.count(day) > 1)
        return tuple(line for path in paths for line in self.problem("", "", *path).lines)


def _explained(section: str, error: "ErrorDetails") -> tuple[str, str]:
    """The fault and the cure."""
    keys = [section, *(part for part in error["loc"] if isinstance(part, str))]
    owner, key, kind = keys[-2 if len(keys) > 1 else 0], keys[-1], error["type"]
    if kind == "missing":
        return _("An entry of {owner} has no '{key}'.", owner=owner, key=key), _("Add it.")
    if kind == "extra_forbidden":
        if owner in _STEPS:
            fault = _("'{key}' is not a part of a step of {owner}.", key=key, owner=owner)
            return fault, suggestion(key, _STEPS[owner].model_fields)
        in_edition = owner == "editions"
        known = [*Formula.model_fields, "from"] if in_edition else SECTIONS[section].model_fields
        heading = "[ranking.editions]" if in_edition else section
        fault = _("'{key}' is not a setting of [{section}].", key=key, section=heading)
        return fault, _where_it_belongs(key) or suggestion(key, known)
    name = next((one for one in reversed(keys) if one in SECTIONS[section].model_fields), key)
    name, given = key if key == "from" else name, error["input"]
    if isinstance(given, dict | list):
        fault = _("{key} cannot be as it is written.", key=name)
    else:
        fault = _("{key} cannot be {value}.", key=name, value=repr(str(given)[:60]))
    if cure := next((text for start, text in _CURES.items() if kind.startswith(start)), None):
        return fault, _(cure).format_map(error.get("ctx", {})).replace("' or '", "', '")
    cure = error["msg"].removeprefix("Value error, ")
    return fault, cure[0].upper() + cure[1:] + ("" if cure[-1] in ".?" else ".")


def _where_it_belongs(key: str) -> str:
    if key == "extends":
        return _("Move it to the top of the file, above every [section].")
    homes = [f"[{name}]" for name, section in SECTIONS.items() if key in section.model_fields]
    return _("Move it under {sections}.", sections=" / ".join(homes)) if homes else ""


def read_overlay(path: Path) -> Overlay:
    text = _read_text(path)
    try:
        sections = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        fault = _("This is not valid TOML: {error}.", error=str(error).split(" (at ")[0])
        cure = _('Write `key = value`, with text in "straight quotes" and a decimal point.')
        lines = (int(line[1]) if line else len(text.splitlines()),)
        raise InputError([Problem(fault, cure, str(path), lines)]) from error
    extends = sections.pop("extends", None)
    return Overlay(str(path), sections, extends, text)


def _read_text(path: Path) -> str:
    import chardet

    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        fault = _("The rulebook cannot be read: {error}.", error=error.strerror)
        raise InputError([Problem(fault, _("Check its name and folder."), str(path))]) from error
    if len(raw) > MOST_BYTES:
        fault = _("A rulebook may hold {most:,} bytes at most.", most=MOST_BYTES)
        raise InputError([Problem(fault, _("Check that this is the right file."), str(path))])
    found = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=MOST_BYTES)
    return re.sub(r"\r\n?", "\n", raw.decode(found["encoding"] or "utf-8", errors="replace"))
