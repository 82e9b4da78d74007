"""The time and memory of a whole process, as its user meets them."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: str


def program(name):
    return shutil.which(name, path=Path(sys.executable).parent)


def cost_of(*command, repeats=5, before=lambda: None):
    """The median of `repeats` runs. `before` clears away whatever a run leaves."""
    runs = []
    for _ in range(repeats):
        before()
        runs.append(_run([str(word) for word in command]))
    seconds = statistics.median(run.seconds for run in runs)
    return Cost(seconds, max(run.megabytes for run in runs), runs[0].output)


def _run(command):
    sizes, ended = [0], Event()

    def watch():
        while not ended.wait(0.05):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                sizes.append(sum(one.memory_info().rss for one in family))

    # polars has put its allocator's settings here, and a user's shell has none.
    environment = {name: value for name, value in os.environ.items() if "_RJEM" not in name}
    with TemporaryFile() as output, TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=messages, env=environment)
        watcher = Thread(target=watch)
        watcher.start()
        status = process.wait()
        seconds = time.perf_counter() - start
        ended.set()
        watcher.join()
        for file in (output, messages):
            file.seek(0)
        if status:
            raise SystemExit(f"{command} failed:\n{messages.read().decode()}")
        return Cost(seconds, max(sizes) / 1e6, output.read().decode())
