"""Runs each job beside its baseline and prints a table: `python -m tests.benchmarks [JOB...]`."""

import argparse
import csv
import io
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from analytics import import_files
from tests.benchmarks import inputs, plain_loop
from tests.benchmarks.published import site_cost
from tests.benchmarks.timing import cost_of, program

DOMINORANK = program("dominorank")
SMALL_FIELD, MILLION_ROW_FIELD, MILLION_ROW_ARCHIVE, RELEASE_FIELD = 1000, 66_668, 67, 600


@cache
def results_file(athletes):
    file = Path(f"results-{athletes}.csv")
    inputs.results(athletes).write_csv(file)
    return file


@cache
def loop_cost():
    return cost_of(sys.executable, plain_loop.__file__, results_file(MILLION_ROW_FIELD), repeats=3)


def standings(athletes, repeats):
    file = results_file(athletes)
    return cost_of(DOMINORANK, "standings", file, "--format", "csv", repeats=repeats)


@cache
def store_of(championships, athletes, among=None):
    folder = Path(f"archive-{championships}-{athletes}")
    paths = [
        inputs.write_championship(folder / f"cup-{n}", athletes, n, among)
        for n in range(championships)
    ]
    import_files(paths, store=folder / "store.duckdb")
    return folder / "store.duckdb"


def small_standings(scale):
    return standings(SMALL_FIELD * scale, repeats=9)


def large_standings(scale):
    cost = standings(MILLION_ROW_FIELD * scale, repeats=3 if scale == 1 else 1)
    if scale == 1:
        ours = {row[1]: row[0] for row in list(csv.reader(io.StringIO(cost.output)))[1:]}
        theirs = {row[1]: row[0] for row in csv.reader(io.StringIO(loop_cost().output)) if row}
        if ours != theirs:
            raise SystemExit("The product and the plain loop give different places.")
    return cost


def ranking(scale):
    store = store_of(MILLION_ROW_ARCHIVE, SMALL_FIELD * scale)
    return cost_of(DOMINORANK, "ranking", "--store", store, "--format", "csv", repeats=3)


def on_thirty_championships(scale, *command):
    """Each has 600 of the same 3,000 athletes."""
    store = store_of(30, RELEASE_FIELD * scale, among=3000 * scale)
    return cost_of(DOMINORANK, *command, "--store", store, "--format", "csv", repeats=3)


@cache
def plain_ranking_cost():
    return on_thirty_championships(1, "ranking")


def sweep(scale):
    return on_thirty_championships(scale, "impact", "--sweep", "ranking.participation_bonus=0:100")


def weight_sweep(scale):
    """Unlike the bonus, a weight makes every result be valued again."""
    setting = "ranking.level_weight.world=0.5:1.5:0.01"
    return on_thirty_championships(scale, "impact", "--sweep", setting)


def field_strength(scale):
    steps = "field_strength = [{ top = 10, adds = 0.1 }, { top = 50, adds = 0.02 }]"
    Path("strength.toml").write_text(f"[ranking]\n{steps}", encoding="utf-8")
    return on_thirty_championships(scale, "ranking", "--rules", "strength.toml")


def publish(scale):
    command = ("publish", "cup-0", "--store", store_of(1, RELEASE_FIELD * scale), "--out", "site")
    return cost_of(
        DOMINORANK, *command, repeats=1, before=lambda: shutil.rmtree("site", ignore_errors=True)
    )


def site(scale):
    store = store_of(30, RELEASE_FIELD * scale, among=3000 * scale)
    return site_cost("publish", "cup-23", "--store", store, scale=scale)


def demo(scale):
    return site_cost("demo")


def polars_cost():
    return cost_of(sys.executable, "-c", "import polars", repeats=9)


@cache
def papermill_cost():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    nbformat.write(notebook, "one-line.ipynb")
    words = ("one-line.ipynb", "ran.ipynb", "--kernel", "python3", "--language", "python")
    return cost_of(program("papermill"), *words, repeats=3)


# Each job, its baseline, and the most that it may take as a multiple of that baseline.
JOBS = {
    "small-standings": (small_standings, polars_cost, 3),
    "large-standings": (large_standings, loop_cost, 1 / 10),
    "ranking": (ranking, loop_cost, 1 / 5),
    "sweep": (sweep, plain_ranking_cost, 3),
    "weight-sweep": (weight_sweep, plain_ranking_cost, 3),
    "field-strength": (field_strength, plain_ranking_cost, 3),
    "publish": (publish, papermill_cost, 25),
    "site": (site, papermill_cost, 20),
    "demo": (demo, papermill_cost, 12),
}


def row(name, tenfold):
    job, baseline, target = JOBS[name]
    base, cost = baseline(), job(1)
    ratio = cost.seconds / base.seconds
    cells = [name, f"{cost.seconds:.2f} s", f"{cost.megabytes:.0f} MB", f"{base.seconds:.2f} s"]
    cells += [f"{ratio:.2f}", f"{target:g}, {'met' if ratio <= target else 'missed'}"]
    if tenfold and job is not demo:
        large = job(10)
        cells += [f"{large.seconds / cost.seconds:.1f}", f"{large.megabytes / cost.megabytes:.1f}"]
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(JOBS)}; default: all")
    parser.add_argument("--quick", action="store_true", help="skip the runs at ten times the size")
    options = parser.parse_args()
    head = ["Job", "Time", "Memory", "Baseline", "Ratio", "Target"]
    head += [] if options.quick else ["Time at 10×", "Memory at 10×"]
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    home = Path.cwd()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            for name in options.jobs or JOBS:
                print(f"| {' | '.join(row(name, not options.quick))} |", flush=True)
        finally:
            os.chdir(home)


if __name__ == "__main__":
    main()
