"""The classification of a loose results file, with no store."""

from pathlib import Path

import polars as pl

from analytics.archive.standings import standings_of
from analytics.errors import Problem, warn_of
from analytics.intake.options import ReadOptions
from analytics.intake.reading import read_results
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.calculation import Calculation
from analytics.store.location import PathLike


def standings(
    path: PathLike,
    *,
    goal: int | None = None,
    round: int | None = None,
    rules: Rules = None,
    options: ReadOptions | None = None,
) -> pl.DataFrame:
    """The classification that a results file gives, or as it stood after `round`.

    `goal` is 200 unless given. Anything doubtful in the file comes as a Python warning.

    >>> size = Path("final.csv").write_text("a,b,points_a,points_b\\nOsos,Tigres,120,205")
    >>> standings("final.csv").select("place", "entrant", "effectiveness").rows()
    [(1, 'Tigres', 80), (2, 'Osos', -80)]
    """
    event, doubts = read_event(Path(path), goal, rules, options or ReadOptions())
    warn_of(doubts)
    return standings_of(event, round)


def read_event(
    path: Path, goal: int | None, rules: Rules, options: ReadOptions
) -> tuple[Calculation, list[Problem]]:
    rulebook = as_rulebook(rules)
    reading = read_results(path, goal=goal, rules=rulebook.classification, options=options)
    return Calculation(reading.documents[0].facts, rulebook), reading.warnings
