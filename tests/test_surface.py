import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from analytics.shipped import shipped
from tests.surface import RECORD, surface

ADVICE = """The public surface differs from docs/surface.txt.

{lines}

If this only adds to it (a name, a command, an optional argument or flag, a choice), describe the
addition in the manual and run `uv run python -m tests.surface`.
Anything removed, renamed, reordered, newly required or given another default breaks the promise in
docs/api.md. Keep the old form working, and leave the record alone."""


def test_the_public_surface_is_the_recorded_one():
    recorded, actual = RECORD.read_text(encoding="utf-8").splitlines(), surface()
    gone = [f"- {line}" for line in recorded if line not in actual]
    new = [f"+ {line}" for line in actual if line not in recorded]
    if gone or new:
        pytest.fail(ADVICE.format(lines="\n".join(gone + new)), pytrace=False)


def promises(line):
    """A line's subject, its arguments in order, and the set of its other promises."""
    choices = {
        f"{name}:{choice}"
        for name, listed in re.findall(r"([\w-]+)(?:=\S+)? \{(.*?)\}", line)
        for choice in listed.split("|")
    }
    line = re.sub(r" \{.*?\}", "", line)
    if line.startswith("dominorank"):
        words = line.split()
        flags = {word for word in words if word.startswith("--")}
        name = " ".join(word for word in words if word.islower() and word not in flags)
        return name, [word.strip("[]") for word in words if word.isupper()], flags | choices
    if found := re.fullmatch(r"([\w.-]+)\((.*)\)", line):
        words = re.split(r", (?![^(\[]*[)\]])", found[2]) if found[2] else []
        by_name = next((nth for nth, word in enumerate(words) if word[0] == "*"), len(words))
        by_name = 0 if found[1].endswith(".ipynb") else by_name
        return found[1], words[:by_name], {*words[by_name:], *choices}
    name, _, listed = line.replace("] ", "]: ").partition(": ")
    return name, [], set(listed.split(", "))


def test_everything_that_was_released_is_still_there():
    today = {name: rest for name, *rest in map(promises, surface())}
    released = Path(__file__).with_name("released").joinpath("surface.txt")
    broken = []
    for name, ordered, others in map(promises, released.read_text(encoding="utf-8").splitlines()):
        now_ordered, now_others = today.get(name, ([], {"gone"}))
        # An argument that was required may have become optional.
        kept = [now if "=" in was else now.split("=")[0] for was, now in zip(ordered, now_ordered)]  # noqa: B905
        if name not in today or kept != ordered or others - now_others:
            broken.append((name, others - now_others))
    assert broken == []


def test_shipped_notebooks_use_nothing_private():
    modules, attributes = set(), set()
    for file in shipped("notebooks").glob("*.ipynb"):
        cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.ImportFrom(module):
                    modules.add(module)
                case ast.Import(names):
                    modules.update(one.name for one in names)
                case ast.Attribute(_, name):
                    attributes.add(name)
    ours = {module for module in modules if module.startswith("analytics")}
    assert ours == {"analytics", "analytics.reporting"}
    assert [name for name in attributes if name.startswith("_")] == []


def test_the_public_modules_load_nothing_until_it_is_used():
    code = "import sys, analytics.reporting; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "analytics.reporting" in loaded
    assert {"analytics.facts", "analytics.reporting.exhibits", "polars"} & set(loaded) == set()
