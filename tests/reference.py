"""The manual's lists of settings and commands, from their declarations.

`uv run python -m tests.reference` writes them.
"""

import re
from itertools import groupby
from pathlib import Path

from analytics.language.catalogue import catalogue
from analytics.reporting.rulebook_text import as_toml, basis_in_words
from analytics.rulebook.book import BOOKS
from analytics.rulebook.loading import built_in
from tests.surface import commands

DOCS = Path(__file__).parents[1] / "docs"
GENERATED = re.compile(r"(?<=<!-- generated -->\n).*(?=<!-- end -->)", re.DOTALL)


def settings():
    own = (one for one in built_in("dcs").settings() if one.section not in BOOKS["idf"])
    for section, group in groupby([*built_in().settings(), *own], key=lambda one: one.section):
        yield f"\n## `[{section}]`\n\n| Key | Built in | Source | Meaning |\n|---|---|---|---|"
        for one in group:
            value = re.sub(r"^(\[(\d+, ){4}).*", r"\1…]", as_toml(one.value))
            source = basis_in_words(one.basis, catalogue())
            yield f"| `{one.key}` | `{value}` | {source} | {one.label.meaning} |"


def command_rows():
    yield "\n| Command | What it does |\n|---|---|"
    for name, command in commands().items():
        summary = " ".join(command.help.split("\n\n")[0].split())
        yield f"| `{name}` | {summary} |"


def pages():
    """Each page as it should be."""
    for name, lines in (("settings.md", settings()), ("commands.md", command_rows())):
        before, after = GENERATED.split((DOCS / name).read_text(encoding="utf-8"))
        yield DOCS / name, before + "\n".join(lines) + "\n\n" + after


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, encoding="utf-8", newline="\n")
