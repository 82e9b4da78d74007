"""How people write tables, headers and values. Each language has a file in language/spellings/."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from analytics import language
from analytics.errors import UnknownNameError


@cache
def spelling_files() -> dict[str, dict[str, Any]]:
    """Each language's spellings, by its code."""
    files = sorted(Path(language.__file__).with_name("spellings").glob("[!.]*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


@cache
def spelt(*keys: str, lang: str | None = None) -> tuple[str, ...]:
    """The spellings under `keys`, in one language or in all.

    >>> spelt("headers", "table", lang="es")
    ('mesa',)
    """
    found: list[str] = []
    for code, section in spelling_files().items():
        for key in keys:
            section = section.get(key, {})
        found += section if lang in (None, code) else ()
    return tuple(found)


def usual(*keys: str, lang: str) -> str:
    """The spelling to write in `lang`. In English that is the last key: the product's own name."""
    return keys[-1] if lang == "en" else next(iter(spelt(*keys, lang=lang)), keys[-1])


def table_name(name: str, lang: str) -> str:
    return usual("tables", name, lang=lang)


class Choices(Mapping[str, tuple[str, ...]]):
    """The values that a column may hold, each with its spellings from `[values.<kind>]`."""

    def __init__(self, kind: str = "", *values: str) -> None:
        self.kind, self._values = kind, values

    def __getitem__(self, value: str) -> tuple[str, ...]:
        if value not in self._values:
            raise KeyError(value)
        return spelt("values", self.kind, value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def written_in(self, lang: str) -> dict[str, str]:
        return {value: usual("values", self.kind, value, lang=lang) for value in self}


def chosen(noun: str, given: str, choices: Choices) -> str:
    """The value that a user means by an argument."""
    for value, spellings in choices.items():
        if given.lower() in (value, *spellings):
            return value
    raise UnknownNameError(noun, given, choices)
