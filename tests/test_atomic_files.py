from pathlib import Path

import pytest

from analytics import atomic_files
from tests.importing.files import cup


def held_open(monkeypatch, times):
    """The next moves fail as they do on Windows while another program has the file open."""
    replace, refusals = Path.replace, iter(range(times))

    def refusing(draft, place):
        if next(refusals, None) is None:
            return replace(draft, place)
        error = PermissionError(13, "In use", str(draft), None, str(place))
        error.winerror = 32
        raise error

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.parametrize(("command", "made"), [("export cup --out", "a.xlsx"), ("backup", "a.db")])
def test_a_file_that_is_held_for_a_moment_still_gets_its_name(run, monkeypatch, command, made):
    run("import", cup())
    held_open(monkeypatch, times=1)
    assert run(*command.split(), made).status == 0
    assert {path.name for path in Path().iterdir()} == {"cup", "data", made}


def test_one_that_stays_held_is_named_and_leaves_no_draft(run, monkeypatch):
    run("import", cup())
    held_open(monkeypatch, times=100)
    monkeypatch.setattr(atomic_files, "BUSY_SECONDS", 0)
    assert run("backup", "a.db").err.startswith("a.db: Permission denied. Check its name")
    assert {path.name for path in Path().iterdir()} == {"cup", "data"}
