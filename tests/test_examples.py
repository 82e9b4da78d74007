"""Runs the examples in the docstrings. Some write files, so each has a folder of its own."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import analytics

PACKAGE = Path(analytics.__file__).parent
WITH_EXAMPLES = [
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.slow
@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_each_example_gives_what_it_shows(module, tmp_path, monkeypatch):
    runner = doctest.DocTestRunner()
    for example in doctest.DocTestFinder().find(import_module(module)):
        (tmp_path / example.name).mkdir()
        monkeypatch.chdir(tmp_path / example.name)
        runner.run(example)
    assert (runner.failures, runner.tries > 0) == (0, True)
