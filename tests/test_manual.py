import re
from pathlib import Path

import pytest
import typer.main

import analytics
from analytics.cli.main import build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def quoted_in(page):
    return set(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text(encoding="utf-8")))


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_is_in_the_manual_and_has_an_example():
    found = dict(commands(typer.main.get_command(build_app())))
    assert "athletes merge" in found
    assert found.keys() - quoted_in("commands.md") == set()
    assert [name for name, one in found.items() if f"dominorank {name}" not in one.help] == []


def test_every_public_name_loads_and_is_in_the_manual():
    methods = {name for facade in (analytics.Archive, analytics.Series) for name in dir(facade)}
    public = {name for name in (*analytics.__all__, *methods) if not name.startswith("_")}
    assert all(callable(getattr(analytics, name)) for name in analytics.__all__)
    assert public - quoted_in("api.md") == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
