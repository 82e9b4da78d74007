"""A rulebook as people read it: a table of its settings, or a commented file to edit."""

import json
import textwrap
from collections.abc import Mapping
from decimal import Decimal
from itertools import groupby

import polars as pl

from analytics.language.catalogue import Catalogue, catalogue
from analytics.rulebook.book import Rulebook, Setting

_WIDTH = 92


def settings_table(rulebook: Rulebook, lang: str = "en") -> pl.DataFrame:
    """A row a setting: its value as TOML, where that value comes from, and what it means."""
    say = catalogue(lang)
    rows = [
        (one.name, as_toml(one.value), one.file or _basis(one, say), say(f"setting.{one.name}"))
        for one in rulebook.settings()
    ]
    return pl.DataFrame(rows, schema=["setting", "value", "source", "meaning"], orient="row")


def commented_rulebook(rulebook: Rulebook, lang: str = "en") -> str:
    """A file that gives `rulebook`. Built-in values are commented out, ready to be changed."""
    say = catalogue(lang)
    lines = [*_comment(say("rulebook.introduction")), f'extends = "{rulebook.book}"']
    for section, settings in groupby(rulebook.settings(), key=lambda setting: setting.section):
        lines += ["", f"[{section}]"]
        for setting in settings:
            meaning = say(f"setting.{setting.name}")
            assignment = f"{setting.key} = {as_toml(setting.value)}"
            # Only a list may run over several lines.
            wraps = isinstance(setting.value, tuple)
            rows = textwrap.wrap(assignment, _WIDTH) if wraps else [assignment]
            lines += ["", *_comment(f"{meaning} ({setting.file or _basis(setting, say)})")]
            lines += rows if setting.file else [f"# {row}" for row in rows]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"## {line}" for line in textwrap.wrap(text, _WIDTH)]


def _basis(setting: Setting, say: Catalogue) -> str:
    return say(f"basis.{setting.basis.kind}", article=setting.basis.article)


def as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{as_toml(key)} = {as_toml(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    plain = value if isinstance(value, int | float) else str(value or "")
    return json.dumps(plain, ensure_ascii=False)
