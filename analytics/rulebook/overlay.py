"""One rulebook file: the settings that it gives, and the line of each."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from analytics.errors import InputError, Problem, suggestion
from analytics.rulebook.book import SECTIONS

MOST_BYTES = 1_000_000


@dataclass(frozen=True)
class Overlay:
    """Settings to lay over a rulebook, by section and key."""

    file: str
    sections: dict[str, Any]
    extends: object = None
    text: str = field(default="", repr=False)

    def problem(self, fault: str, cure: str, *keys: str) -> Problem:
        """A problem on the line where the last of `keys` follows the others."""
        at = 0
        for key in keys:
            pattern = rf"""^[^#\n]*?(?<![\w-])({re.escape(key)})["']?\s*[=.\]]"""
            if found := re.compile(pattern, re.MULTILINE).search(self.text, at):
                at = found.start()
        lines = (self.text.count("\n", 0, at) + 1,) if self.text else ()
        return Problem(fault, cure, self.file, lines)

    def problems(self) -> Iterator[Problem]:
        for name, values in self.sections.items():
            if name not in SECTIONS:
                cure = _where_it_belongs(name) or suggestion(name, [*SECTIONS, "extends"])
                yield self.problem(f"'{name}' is not a section of a rulebook.", cure, name)
            elif not isinstance(values, dict):
                yield self.problem(f"'{name}' is a section.", f"Write it as [{name}].", name)
            else:
                yield from self._value_problems(name, values)

    def _value_problems(self, name: str, values: dict[str, Any]) -> Iterator[Problem]:
        try:
            SECTIONS[name].model_validate(values)
        except ValidationError as invalid:
            for error in invalid.errors():
                key = str(error["loc"][0]) if error["loc"] else name
                if error["type"] == "extra_forbidden":
                    cure = _where_it_belongs(key) or suggestion(key, SECTIONS[name].model_fields)
                    yield self.problem(f"'{key}' is not a setting of [{name}].", cure, name, key)
                elif error["type"] != "missing":
                    fault = f"{key} cannot be {str(error['input'])[:60]!r}."
                    cure = error["msg"].removeprefix("Value error, ").replace("Input", "It")
                    cure = cure[0].upper() + cure[1:].replace("tuple", "list in [brackets]")
                    yield self.problem(fault, f"{cure}.", name, key)


def _where_it_belongs(key: str) -> str:
    if key == "extends":
        return "Move it to the top of the file, above every [section]."
    homes = [f"[{name}]" for name, section in SECTIONS.items() if key in section.model_fields]
    return f"Move it under {' or '.join(homes)}." if homes else ""


def read_overlay(path: Path) -> Overlay:
    text = _read_text(path)
    try:
        sections = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(
            [
                Problem(
                    f"This is not valid TOML: {str(error).split(' (at ')[0]}.",
                    'Write `key = value`, with text in "straight quotes" and a decimal point.',
                    str(path),
                    (int(line[1]) if line else len(text.splitlines()),),
                )
            ]
        ) from error
    extends = sections.pop("extends", None)
    return Overlay(str(path), sections, extends, text)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        fault = f"The rulebook cannot be read: {error.strerror}."
        raise InputError([Problem(fault, "Check its name and folder.", str(path))]) from error
    if len(raw) > MOST_BYTES:
        fault = f"A rulebook may hold {MOST_BYTES:,} bytes at most."
        raise InputError([Problem(fault, "Check that this is the right file.", str(path))])
    # Windows editors save UTF-16 and UTF-8 with a mark, and older ones save Windows-1252.
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text)
