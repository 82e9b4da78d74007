import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pytest

from analytics import Archive, DominorankError, back_up
from analytics.facts.championship import CHAMPIONSHIP, RESULTS
from analytics.store import connection, schema
from analytics.store.store import Pointer, Store, StoreChangedError
from tests.building import championship, contents, match, store_with

ROOT = Path(__file__).parents[2]
FIRST = championship(match(1, "007", "Peña'; --", 200, 90))
SECOND = championship(match(1, "007", "Peña'; --", 90, 200))


@pytest.fixture
def store(tmp_path):
    return Store(store_with(tmp_path / "año 1" / "it's.duckdb", FIRST))


@contextmanager
def process(script, store):
    """Runs `script` in another Python, with `store` and the builders in scope."""
    prelude = "import sys; from pathlib import Path; from tests.building import *; "
    prelude += "store = Store(Path(sys.argv[1]))\n"
    command = [sys.executable, "-c", prelude + script, str(store.path)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


# Stops inside the transaction, with the document's rows written but not committed.
PAUSED_IMPORT = """
def changes():
    yield Document("championship", "cup", championship(match(1, "X", "Y", 200, 0)))
    print("writing", flush=True)
    input()
store.commit(changes(), after=store.revision(), action="import", reason=None)
"""


def test_every_revision_stays_readable_with_its_files_and_lines(store):
    store_with(store.path, SECOND)
    assert store.facts(1)[RESULTS].equals(FIRST[RESULTS])
    assert contents(store.facts(2)) == contents(SECOND)


def test_a_withdrawn_document_stays_away_until_a_pointer_revives_it(store):
    store.commit([Pointer("championship", "cup", None)], after=1, action="withdraw", reason="x")
    store.commit([Pointer("championship", "cup", 1)], after=2, action="revert", reason="x")
    assert [store.facts(at)[CHAMPIONSHIP].height for at in (1, 2, 3)] == [1, 0, 1]


def test_a_commit_planned_on_an_old_revision_is_refused(store):
    with pytest.raises(StoreChangedError):
        store.commit([Pointer("championship", "cup", None)], after=0, action="x", reason=None)
    assert store.revision() == 1


@pytest.mark.slow
def test_an_open_archive_neither_blocks_an_import_nor_sees_it(store):
    archive = Archive(store.path)
    assert archive.standings("cup", "main")["entrant"][0] == "007"
    with process(
        "store_with(store.path, championship(match(1, 'X', 'Y', 200, 0)))", store
    ) as child:
        assert child.wait() == 0
    assert archive.ranking()["athlete"][0] == "007"
    assert Archive(store.path).ranking()["athlete"][0] == "X"


@pytest.mark.slow
def test_a_second_writer_is_told_to_wait_and_a_killed_one_leaves_no_trace(store, monkeypatch):
    monkeypatch.setattr(connection, "LOCK_WAIT_SECONDS", 0.2)
    with process(PAUSED_IMPORT, store) as child:
        assert child.stdout.readline() == "writing\n"
        with pytest.raises(DominorankError, match="Another program is using the store"):
            store_with(store.path, SECOND)
    assert store.revision() == 1
    assert contents(store.facts(1)) == contents(FIRST)
    assert contents(store.facts(Store(store_with(store.path, SECOND)).revision())) == contents(
        SECOND
    )


@pytest.mark.slow
def test_a_reader_waits_for_a_writer_to_finish(store, monkeypatch):
    with process(PAUSED_IMPORT, store) as child:
        assert child.stdout.readline() == "writing\n"
        sleep = connection.time.sleep

        def let_it_finish(seconds):
            child.stdin.write("\n")
            child.stdin.flush()
            child.wait()
            sleep(seconds)

        monkeypatch.setattr(connection.time, "sleep", let_it_finish)
        assert store.revision() == 2


@pytest.mark.slow
def test_a_backup_holds_a_commit_that_a_kill_left_in_the_log(store, tmp_path):
    script = """
import duckdb
raw = duckdb.connect(store.path)
raw.execute("INSERT INTO revisions VALUES (2, now(), 'import', NULL)")
print("committed", flush=True)
input()
"""
    with process(script, store) as child:
        assert child.stdout.readline() == "committed\n"
    assert Path(f"{store.path}.wal").exists()
    with pytest.warns(UserWarning, match="Revision 2 is only in"):
        back_up(tmp_path / "copy's.duckdb", store=store.path)
    copy = Store(tmp_path / "copy's.duckdb")
    assert copy.revision() == 2
    assert contents(copy.facts(2)) == contents(FIRST)


def test_a_backup_never_overwrites(store):
    with pytest.raises(DominorankError, match="exists already"):
        back_up(store.path, store=store.path)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_full_disk_leaves_the_previous_revision_whole(store):
    script = """
import resource, signal
from analytics import DominorankError
big = championship(*(match(1, f"A{n}", f"B{n}", 200, 0) for n in range(500)))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
try:
    store_with(store.path, big)
except DominorankError as error:
    print(error)
"""
    with process(script, store) as child:
        assert "free space" in child.stdout.read()
    assert store.revision() == 1
    assert contents(store.facts(1)) == contents(FIRST)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_commit_that_a_full_disk_leaves_in_the_log_is_told_of(store):
    script = """
import resource, signal, warnings
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
warnings.showwarning = lambda message, *rest: print(message)
store_with(store.path, championship(match(1, "X", "Y", 200, 0)))
"""
    with process(script, store) as child:
        assert "Revision 2 is only in" in child.stdout.read()
    with pytest.warns(UserWarning, match="Revision 2"):
        assert store.revision() == 2


def another_database(path, connect):
    with closing(connect(path)) as other:
        other.execute("CREATE TABLE accounts (amount INTEGER)")


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"round,table\n1,1\n"),
        lambda path: path.write_bytes(b"12345678DUCK and then nonsense"),
        lambda path: another_database(path, sqlite3.connect),
        lambda path: another_database(path, duckdb.connect),
    ],
)
def test_a_file_that_is_no_store_is_refused_untouched(tmp_path, make):
    path = tmp_path / "other.csv"
    make_at = tmp_path / "made.db"
    make(make_at)
    before = make_at.rename(path).read_bytes()
    with pytest.raises(DominorankError, match=r"other\.csv"):
        store_with(path, FIRST)
    assert path.read_bytes() == before


def test_a_store_from_a_newer_release_is_refused_untouched(store):
    with closing(duckdb.connect(store.path)) as raw:
        raw.execute("UPDATE dominorank SET format_version = format_version + 1")
    before = store.path.read_bytes()
    with pytest.raises(DominorankError, match="newer dominorank"):
        store_with(store.path, SECOND)
    assert store.path.read_bytes() == before


def test_an_older_store_is_migrated_once(store, monkeypatch):
    step = "CREATE TABLE only_once (n INTEGER)"  # which would fail a second time
    monkeypatch.setitem(schema.MIGRATIONS, schema.FORMAT_VERSION, step)
    monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
    assert contents(store.facts(store.revision())) == contents(FIRST)
