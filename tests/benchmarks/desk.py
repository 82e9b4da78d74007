"""Checking a round of 600 athletes, beside `check`: `python -m tests.benchmarks.desk`.

The store holds 14 rounds and the seats of the 15th. The desk is timed in Chromium, from dropping
that round's sheet until the button to confirm it shows.
"""

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from playwright.sync_api import sync_playwright

from analytics import import_files
from tests.benchmarks import inputs
from tests.benchmarks.timing import cost_of, program

ATHLETES, REPEATS, SHEET = 600, 5, "round.csv"


def prepare():
    folder = inputs.write_championship(Path("cup"), ATHLETES)
    results, is_last = pl.read_csv(folder / "results.csv"), pl.col("round") == inputs.ROUNDS
    results.filter(is_last).with_columns(championship=pl.lit("cup")).write_csv(SHEET)
    unplayed = pl.when(~is_last).then(pl.col("points", "penalty", "incident"))
    results.with_columns(unplayed).write_csv(folder / "results.csv")
    import_files(folder)


def checks_at_the_desk(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.goto(address)
        for _ in range(REPEATS):
            place = page.wait_for_selector(
                ".desk:not(.busy):has-text('blank workbook') .drop input"
            )
            start = time.perf_counter()
            place.set_input_files(SHEET)
            # This looks at every frame, where a locator would look only twice a second.
            page.wait_for_function("() => document.querySelector('.desk button.main')")
            yield time.perf_counter() - start
            page.get_by_role("button", name="Cancel").click()


def main():
    prepare()
    terminal = cost_of(program("dominorank"), "check", SHEET, repeats=REPEATS).seconds
    command = [program("dominorank"), "desk", "--no-browser", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            seconds = list(checks_at_the_desk(server.stdout.readline().strip()))
        finally:
            server.terminate()
    print("| Checking a round | Time | Ratio to `check` | Target |\n|---|---|---|---|")
    print(f"| `check` | {terminal:.2f} s | | |")
    for name, desk in (
        ("The desk, first", seconds[0]),
        ("The desk, median", statistics.median(seconds)),
    ):
        ratio = desk / terminal
        print(f"| {name} | {desk:.2f} s | {ratio:.2f} | 1, {'met' if ratio <= 1 else 'missed'} |")


if __name__ == "__main__":
    home = Path.cwd()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            main()
        finally:
            os.chdir(home)
