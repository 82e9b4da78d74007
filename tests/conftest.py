import csv
import io
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from analytics.cli.main import main

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before NumPy loads

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# The tests in these folders go through a store on disk, which takes a while to open each time.
ON_DISK = {"archive", "cli", "desk", "importing", "publish", "released", "reporting", "store"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The demo's tests take longest, so they start first, and the rest fill the other cores."""
    items.sort(key=lambda item: item.path.name != "test_demo.py")
    for item in items:
        if ON_DISK.intersection(item.path.relative_to(Path(__file__).parent).parts):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def own_working_folder(tmp_path, monkeypatch):
    """No test sees the developer's own store or rulebook."""
    monkeypatch.delenv("DOMINORANK_STORE", raising=False)
    monkeypatch.delenv("DOMINORANK_LANG", raising=False)
    monkeypatch.chdir(tmp_path)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def run(capsys):
    """Runs the command line in this process: `run("ranking", "--format", "csv").rows`."""

    def run(*words):
        capsys.readouterr()
        status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run
