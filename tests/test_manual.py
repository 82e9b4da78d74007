import re
from fnmatch import fnmatch
from pathlib import Path

import pytest
import typer.main

import analytics
from analytics import reporting
from analytics.cli.app import build_app
from analytics.publish.notebooks import notebook_files
from tests.reference import pages
from tests.surface import commands, members

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def quoted_in(page):
    return set(re.findall(r"`([^`\n]+)`", text_of(page)))


def test_the_lists_of_settings_and_commands_are_those_declared():
    stale = [page.name for page, text in pages() if page.read_text(encoding="utf-8") != text]
    assert stale == [], "Run `uv run python -m tests.reference`."


def test_each_command_is_found_without_loading_the_others():
    everything = typer.main.get_command(build_app()).commands
    for name in everything:
        alone = typer.main.get_command(build_app([name])).commands
        assert name in alone
        assert len(alone) < len(everything)


def test_every_command_has_an_example():
    found = commands()
    assert "athletes merge" in found
    assert [name for name, one in found.items() if f"dominorank {name}" not in one.help] == []


def rows_under(heading, page):
    """The quoted words in each row of a section's tables."""
    section = text_of(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = (re.findall(r"`([^`]+)`", line) for line in section.splitlines() if line[:1] == "|")
    return [row for row in rows if row]


def test_every_public_name_is_in_the_manual():
    assert set(analytics.__all__) - quoted_in("api.md") == set()
    named = {quoted.split("(")[0] for quoted in quoted_in("notebooks.md")}
    assert {name for name in reporting.__all__ if not name.endswith("Report")} - named == set()


@pytest.mark.parametrize("name", ["Archive", "Series"])
def test_the_manual_lists_just_the_queries_that_there_are(name):
    listed = {query for row in rows_under(name, "api.md") for query in row}
    assert listed == members(getattr(analytics, name)) - {"revision", "rulebook"}


def test_the_manual_names_every_notebook():
    named = [name for row in rows_under("The shipped notebooks", "notebooks.md") for name in row]
    shipped = notebook_files(own=None).keys() - {"desk"}
    assert [name for name in shipped if not any(fnmatch(name, one) for one in named)] == []


def test_the_manual_imports_only_public_names():
    public = {"analytics": analytics.__all__, "analytics.reporting": reporting.__all__}
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    imports = re.findall(r"from (analytics\S*) import (.+)", text)
    assert {module for module, _ in imports} == public.keys()
    assert [names for module, names in imports if {*names.split(", ")} - {*public[module]}] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    parts = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    assert [at for file, at in parts if at not in anchors(page.parent / (file or page.name))] == []
