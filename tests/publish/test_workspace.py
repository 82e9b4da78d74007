"""`init`, and the user's own copies of the notebooks."""

import errno
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from analytics import DominorankError, load_rulebook
from analytics.cli.publishing import confirm_own_notebooks
from analytics.publish import notebooks, workspace
from analytics.publish.notebooks import is_untouched, own_notebooks, read_notebook
from tests.publish.publishing import write_notebook

OWN = Path("notebooks")


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A folder of two small notebooks in place of the shipped ones."""
    folder = tmp_path / "shipped"
    for name in ("edited", "untouched"):
        write_notebook(folder / f"{name}.ipynb", "'old'")
    for module in (notebooks, workspace):
        monkeypatch.setattr(module, "shipped", lambda _: folder)
    return folder


def test_init_makes_a_working_folder_and_keeps_what_is_there(run):
    Path("fed/notebooks").mkdir(parents=True)
    Path("fed/notebooks/ranking.ipynb").write_bytes(b"mine")
    ran = run("init", "fed", "--lang", "es", "--example")
    assert ran.status == 0
    assert "ranking.ipynb ya existía" in ran.err
    assert Path("fed/notebooks/ranking.ipynb").read_bytes() == b"mine"
    assert Path("fed/language.txt").read_bytes() == b"es\n"
    assert load_rulebook("fed/dominorank.toml").classification == load_rulebook().classification
    assert load_rulebook("fed/proposals/no-bonus.toml").ranking.participation_bonus == 0
    assert load_rulebook("fed/rulebooks/plain-sum.toml").book == "idf"
    assert Path("fed/copa.xlsx").exists()
    [launcher] = Path("fed").glob("*.cmd")
    assert launcher.stem.removesuffix(" (Windows)") in ran.err
    with zipfile.ZipFile("fed/campeonato.xlsx") as book:
        assert re.search('<sheet name="(.*?)"', book.read("xl/workbook.xml").decode())[1] == "ayuda"


def test_a_spanish_copy_has_spanish_prose_and_is_no_edit():
    workspace.copy_notebooks(OWN, "es")
    text = (OWN / "bonuses.ipynb").read_text(encoding="utf-8")
    sources = ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
    assert any(source.startswith("## Por federación") for source in sources)
    assert any('lang = "es"' in source for source in sources)
    assert all(map(is_untouched, OWN.glob("*.ipynb")))
    assert workspace.copy_notebooks(OWN, "es") == []
    assert "bonuses" in workspace.copy_notebooks(OWN, "en")


def test_init_refuses_a_file_or_an_unknown_language(run):
    Path("taken").touch()
    assert "This is a file" in run("init", "taken").err
    assert "no language 'xx'" in run("init", "fed", "--lang", "xx").err
    assert not Path("fed").exists()


@pytest.mark.parametrize("name", ["championship.xlsx", "untouched.ipynb", ".shipped.json"])
def test_a_full_disk_leaves_no_half_of_a_file_for_the_next_init(run, shipped, monkeypatch, name):
    write = Path.write_bytes

    def run_out(file, content):
        if file.name != name:
            return write(file, content)
        write(file, content[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", run_out)
        assert f"{name}: No space left" in run("init", "fed").err
    assert list(Path("fed").rglob(name)) == []
    assert run("init", "fed").status == 0
    assert zipfile.is_zipfile("fed/championship.xlsx")
    assert [is_untouched(file) for file in Path("fed").rglob("*.ipynb")] == [True, True]


def test_a_newer_shipped_notebook_replaces_an_untouched_copy_but_not_an_edited_one(shipped):
    assert workspace.copy_notebooks(OWN) == ["edited", "untouched"]
    write_notebook(OWN / "edited.ipynb", "'mine'")
    write_notebook(OWN / "Untitled.ipynb", "'scratch'")
    for name in ("edited", "untouched"):
        write_notebook(shipped / f"{name}.ipynb", "'new'")
    assert [one.cells[0].source for one in notebooks.notebooks_of("idf")] == ["'mine'", "'new'"]
    assert workspace.copy_notebooks(OWN) == ["untouched"]


def test_a_digest_that_an_older_version_recorded_still_holds():
    """Otherwise every unedited copy in a user's folder would look edited after an upgrade."""
    file = write_notebook(Path("n.ipynb"), "1", order=5)
    recorded = "30c2069bd06419c433b6f656af28d016f7d982e54e9facad968e87abd69ed018"
    assert read_notebook(file).digest == recorded


def test_the_notebooks_that_change_a_release_are_found(shipped):
    workspace.copy_notebooks(OWN)
    write_notebook(OWN / "edited.ipynb", "'old'", release=None)
    write_notebook(OWN / "scratch.ipynb", "1")
    write_notebook(OWN / "_private.ipynb", "1")
    write_notebook(OWN / "week.ipynb", "1", release="challenge")
    assert own_notebooks(["idf"], OWN) == ([OWN / "scratch.ipynb"], [OWN / "edited.ipynb"])


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_person_is_asked_before_their_notebook_is_published(shipped, monkeypatch):
    write_notebook(OWN / "scratch.ipynb", "1")
    monkeypatch.setattr("sys.stdin", keys := Terminal("\nyes\nleft over"))
    monkeypatch.setattr("sys.stderr", screen := Terminal())
    with pytest.raises(DominorankError, match="Nothing was published"):
        confirm_own_notebooks(OWN, ["idf"])
    assert "scratch.ipynb (added)" in screen.getvalue()
    confirm_own_notebooks(OWN, ["idf"])
    confirm_own_notebooks(OWN, ["idf"], yes=True)
    assert keys.read() == "left over"


def test_the_series_publishing_asks_nothing_after_yes(shipped, run):
    write_notebook(OWN / "week.ipynb", "1", release="challenge")
    assert run("challenge", "publish", "--yes").err.count("week.ipynb (added)") == 1


def test_a_script_is_told_and_not_asked(shipped, capsys):
    write_notebook(OWN / "edited.ipynb", "'mine'")
    confirm_own_notebooks(OWN, ["idf"])
    assert "edited.ipynb (edited)" in capsys.readouterr().err
