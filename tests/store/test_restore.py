"""After a crash, DuckDB's log must reach its own store and no other."""

import shutil
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from analytics import Archive, DominorankError, back_up, import_files, restore
from tests.importing.files import cup

STORE, LOG = Path("data/dominorank.duckdb"), Path("data/dominorank.duckdb.wal")


def crash():
    """Leaves one more revision in the log alone."""
    with closing(duckdb.connect(STORE)) as raw:
        raw.execute("PRAGMA disable_checkpoint_on_shutdown")
        raw.execute(
            "INSERT INTO revisions SELECT max(revision) + 1, max(time), 'import', NULL"
            " FROM revisions"
        )
    assert LOG.exists()


def test_a_commit_that_is_only_in_the_log_is_told_of_until_the_next_change(run):
    import_files(cup())
    crash()
    assert f"Revision 2 is only in {LOG}" in run("history").err
    assert "revision 3" in run("import", cup("next")).err
    assert not LOG.exists()


def test_a_new_store_is_not_made_beside_a_leftover_log(run):
    import_files(cup())
    crash()
    STORE.unlink()
    for command in (("import", "cup"), ("history",)):
        assert f"{LOG}: This log was left by another store" in run(*command).err
    assert list(Path("data").iterdir()) == [LOG]


@pytest.mark.parametrize(
    ("copy", "later"), [(back_up, []), (back_up, ["b"]), (lambda to: shutil.copy(STORE, to), ["b"])]
)
def test_a_backup_copied_over_the_store_never_takes_in_its_log(run, copy, later):
    import_files(cup())
    copy("backup.duckdb")
    for id in later:
        import_files(cup(id))
    crash()
    shutil.copy("backup.duckdb", STORE)
    for command in (("history",), ("import", cup("c"))):
        assert "dominorank restore" in run(*command).err
    assert STORE.read_bytes() == Path("backup.duckdb").read_bytes()
    assert run("restore", "backup.duckdb").status == 0
    assert Archive().revision == 1


def test_restoring_keeps_the_replaced_store_with_its_log():
    import_files(cup())
    back_up("backup.duckdb")
    before = Path("backup.duckdb").read_bytes()
    import_files(cup("b"))
    crash()
    replaced = restore("backup.duckdb")
    assert Archive().championships()["championship"].to_list() == ["cup"]
    assert Path("backup.duckdb").read_bytes() == before
    with pytest.warns(UserWarning, match="Revision 3"):
        assert Archive(replaced).revision == 3


def test_a_restored_store_has_a_log_of_its_own_like_any_other():
    import_files(cup(), store="first.duckdb")
    assert restore("first.duckdb") is None
    import_files(cup("b"))
    crash()
    with pytest.warns(UserWarning, match="Revision 3"):
        assert Archive().revision == 3


def test_a_damaged_store_can_be_restored_but_not_from_a_file_that_is_no_store():
    import_files(cup())
    back_up("backup.duckdb")
    STORE.write_bytes(STORE.read_bytes()[:5000])
    with pytest.raises(
        DominorankError, match=r"^cup.results\.csv: This is no backup\. Name a file"
    ):
        restore("cup/results.csv")
    assert list(Path("data").iterdir()) == [STORE]
    assert restore("backup.duckdb").stat().st_size == 5000
    assert Archive().revision == 1
