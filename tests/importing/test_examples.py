"""The examples in these docstrings write files, so each runs in a folder of its own."""

import doctest
import inspect

import pytest

import analytics


@pytest.mark.parametrize(
    "name", ["take_over", "merge_reviewed", "withhold_athlete", "restore", "start_championship"]
)
def test_the_example_gives_what_it_shows(name):
    [example] = doctest.DocTestFinder().find(inspect.unwrap(getattr(analytics, name)))
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)
