import ast
import json
import subprocess
import sys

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
    assert modules == {"analytics", "analytics.reporting", "altair", "polars"}
    assert [name for name in attributes if name.startswith("_")] == []


def test_the_public_modules_load_nothing_until_it_is_used():
    code = "import sys, analytics.reporting; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith(("analytics.", "polars"))} == {
        "analytics.reporting"
    }
