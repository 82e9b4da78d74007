"""Real kernels, on small notebooks."""

import os
import re
import signal
from operator import methodcaller
from pathlib import Path

import psutil
import pytest
from pypdf import PdfReader

from analytics.errors import DominorankError
from analytics.publish import notebooks, release
from analytics.publish.notebooks import typed_parameters
from analytics.publish.running import Runner
from tests.building import championship, match
from tests.publish.publishing import contents, final, stored, without_notebooks, write_notebook

ARCHIVE = "from analytics import Archive\narchive = Archive(store, rules=rules, revision=revision)"
RELEASE = Path("reports", "releases", "1")


pytestmark = pytest.mark.slow


class Pid:
    """Turns into the id of the process that unpickles it."""

    def __reduce__(self):
        return os.getpid, ()


@pytest.fixture
def shipped(monkeypatch):
    """A release holds only the user's notebooks, and none is run for the site."""
    every = release.notebooks_of
    monkeypatch.setattr(
        release, "notebooks_of", lambda *given: [n for n in every(*given) if n.name == "mine"]
    )
    without_notebooks(monkeypatch, unless=lambda started: started[0].name == "mine")


def test_an_added_notebook_reaches_every_format_with_the_same_bytes_in_any_folder(
    run, tmp_path, shipped
):
    stored(tmp_path, final())
    write_notebook(
        Path("notebooks", "mine.ipynb"),
        ("markdown", "# My page\nSome **remarks**. ![far](https://example.invalid/x.png)"),
        f"{ARCHIVE}\nprint('from', store)\nlisted = archive.ranking()\nlisted",
        "import altair as alt\nalt.Chart(listed).mark_bar(clip=True).encode(x='points', y='name')",
        ("unpublished", "print('for ' + 'my eyes')"),
    )
    for out in ("reports", "else where"):
        assert run("publish", "cup", "--out", out, "--date", "2025-07-01").status == 0
    files = contents(RELEASE)
    assert files == contents(Path("else where", "releases", "1"))
    page = files["index.html"].decode()
    for expected in ("<strong>remarks</strong>", "Иван Орлов", "<svg", "from dominorank.duckdb"):
        assert expected in page
    assert "example.invalid" not in page
    assert "Иван Орлов" in files["data/mine-1.csv"].decode()
    assert "remarks" in PdfReader(RELEASE / "cup-en-1.pdf").pages[0].extract_text()
    for private in (tmp_path.name, "for my eyes"):
        assert [name for name, content in files.items() if private.encode() in content] == []


def test_a_large_release_has_the_same_bytes_as_if_it_were_small(
    run, tmp_path, shipped, monkeypatch
):
    stored(tmp_path, final())
    write_notebook(Path("notebooks", "mine.ipynb"), f"{ARCHIVE}\narchive.ranking()")
    assert run("publish", "cup", "--lang", "es", "--out", "small").status == 0
    monkeypatch.setattr("analytics.publish.running.LARGE_JOB", 0)
    assert run("publish", "cup", "--lang", "es").status == 0
    assert {"cup-es-1.pdf", "cup-es-1.xlsx"} <= contents(RELEASE).keys()
    assert contents(RELEASE) == contents(Path("small", "releases", "1"))


@pytest.mark.parametrize(("largest", "kernels"), [(10**12, 1), (0, 2)])
def test_a_kernel_serves_again_unless_it_has_grown(monkeypatch, largest, kernels):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("analytics.publish.running.SMALLEST_SHARE", 1)
    monkeypatch.setattr("analytics.publish.kernels.LARGEST_SHARED", largest)
    with Runner() as runner:
        served = {runner.shared(methodcaller("pop"), [None, Pid()])[1] for _ in range(2)}
    assert len(served) == kernels


def test_one_kernel_writes_a_page_for_each_subject(run):
    write_notebook(
        Path("notebooks", "each.ipynb"),
        ("parameters", "code = None"),
        "subjects, turns = ['007', 'CON', '../up'], 0",
        ("subject", "code = code or subjects[0]"),
        "turns += 1\nprint(code, 'is turn', turns)",
        subject="code",
    )
    assert run("report", "each").status == 0
    pages = contents(Path("reports", "each", "each")).values()
    said = {re.search(r"<pre>(.*)</pre>", page.decode())[1] for page in pages}
    assert said == {"007 is turn 1", "CON is turn 2", "../up is turn 3"}


@pytest.mark.parametrize(
    ("cells", "layout", "message"),
    [
        (["1", "1 / 0"], {}, "mine.ipynb, cell 2 (`1 / 0`): ZeroDivisionError"),
        (
            ["subjects = ['1', 'x']", ("subject", "n = '1'"), "int(n)"],
            {"subject": "n"},
            "cell 3 (`int(n)`), for 'x': ValueError",
        ),
        (["print('1990' + '-03-04')"], {}, "would publish an athlete's birth date"),
    ],
)
def test_a_failing_cell_is_named_and_nothing_is_left(
    run, tmp_path, shipped, cells, layout, message
):
    stored(tmp_path, final())
    write_notebook(Path("notebooks", "mine.ipynb"), *cells, **layout)
    ran = run("publish", "cup")
    assert ran.status == 1
    assert message in ran.err
    assert {entry.name for entry in tmp_path.iterdir()} == {"data", "notebooks"}


def test_ctrl_c_stops_a_kernel_that_is_still_busy(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    busy = "import os, time\nprint(os.getpid(), file=open('pid', 'w'), flush=True)\ntime.sleep(600)"
    waiting = (
        "import os, time\nwhile not (os.path.exists('pid') and open('pid').read()): time.sleep(0.1)"
    )
    files = [write_notebook(Path(f"{at}.ipynb"), code) for at, code in enumerate((busy, waiting))]

    with pytest.raises(KeyboardInterrupt), Runner() as runner:
        next(runner.start([*map(notebooks.read_notebook, files)], {"lang": "en"}, repr))
        raise KeyboardInterrupt
    assert not psutil.pid_exists(int(Path("pid").read_text(encoding="utf-8")))


def test_a_stopped_runner_fails_the_notebooks_that_were_waiting_their_turn(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    busy = notebooks.read_notebook(write_notebook(Path("a.ipynb"), "import time; time.sleep(600)"))

    with Runner() as runner:
        runner.start([busy], {"lang": "en"}, repr)
        waiting = runner.start([busy], {"lang": "en"}, repr)
    with pytest.raises(DominorankError, match="Its kernel stopped"):
        next(waiting)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends neither signal.")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_publisher_that_is_killed_or_hung_up_leaves_no_draft(run, tmp_path, monkeypatch, name):
    stored(tmp_path, final())
    without_notebooks(monkeypatch, unless=lambda _: signal.raise_signal(getattr(signal, name)))
    assert run("publish", "cup").status == 130
    assert not Path("reports").exists()


def test_the_shipped_notebooks_publish_odd_events_and_names_in_spanish(run, tmp_path):
    hostile = '<script>alert("x")</script> #panic() =1+1'
    odd = championship(
        match(1, "A B", "C D", 200, 90),
        events=[
            {"event": "main", "modality": "individual", "order": 1, "rounds": 3},
            {"event": "../old", "modality": "individual", "order": 2},
            {"event": "teams", "modality": "teams", "order": 3},
            {"event": "empty", "modality": "pairs", "order": 4},
        ],
        athletes=[{"athlete": one, "name": hostile, "federation": "CON"} for one in "ABCD"],
        places="event,entrant,place\n../old,A,1\n../old,B,\nteams,Nobody known,1",
    )
    stored(tmp_path, odd)
    ran = run("publish", "cup", "--lang", "es")
    assert ran.status == 0, ran.err
    assert "Aún no han terminado todas las pruebas" in ran.err
    pages = [page.read_text(encoding="utf-8") for page in Path("reports").rglob("*.html")]
    assert any("&lt;script&gt;alert" in page for page in pages)
    assert not any("<script>alert" in page for page in pages)
    assert run("verify", "reports").status == 0


def test_ids_stay_text_and_a_misspelt_parameter_is_refused():
    file = write_notebook(Path("n.ipynb"), ("parameters", "athlete = None\nround = None"))
    notebook = notebooks.read_notebook(file)
    assert typed_parameters(notebook, ["athlete=7", "round=7"]) == {"athlete": "7", "round": 7}
    with pytest.raises(DominorankError, match="Did you mean 'round'"):
        typed_parameters(notebook, ["rund=7"])


def test_a_report_leaves_a_folder_of_other_things_alone(run):
    write_notebook(Path("notebooks", "mine.ipynb"), "1")
    assert "left alone" in run("report", "mine", "--out", "notebooks").err
