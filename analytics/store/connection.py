"""Opening the store safely. DuckDB allows many readers or one writer, so nothing holds it open."""

import os
import shutil
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import duckdb

from analytics.atomic_files import scratch_in
from analytics.errors import DominorankError
from analytics.language import _, ngettext
from analytics.store import schema

LOCK_WAIT_SECONDS = 10.0

_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Text comes in the form that polars keeps it in.
    "produce_arrow_string_view": True,
    "arrow_output_version": "1.4",
    # So that older DuckDB releases can open the file too.
    "storage_compatibility_version": "v1.2.0",
}
# How DuckDB says that the file is in use: on POSIX, on Windows, and within this process.
_IN_USE = ("lock", "another process", "already open", "different configuration", "already attached")
# Windows gives its reason in the user's language, so there DuckDB's own words must do.
_IN_USE_HERE = (*_IN_USE, "cannot open file") if os.name == "nt" else _IN_USE

# A backup bears this mark until it is first written to, so no log beside it can be its own.
_MARK_AS_BACKUP = "COMMENT ON TABLE dominorank IS 'backup'"
_IS_BACKUP = "SELECT 1 FROM duckdb_tables() WHERE table_name = 'dominorank' AND comment = 'backup'"


class NotAStoreError(DominorankError):
    """The file is of some other kind."""


def log_of(path: Path) -> Path:
    """DuckDB's log of the commits that have not yet reached the store's own file."""
    return Path(f"{path.resolve()}.wal")


def exists(path: Path) -> bool:
    """Whether there is a store yet. A log with no store would be replayed into a new one."""
    if log_of(path).exists() and not path.exists():
        raise _stray_log(path)
    return path.exists()


@contextmanager
def reading(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A read-only connection to an existing store."""
    with _explained(path), closing(_checked(path)) as connection:
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """One transaction, in a store that is created if need be. An error undoes all of it."""
    with _explained(path):
        if not exists(path):
            _create(path)
        _checked(path).close()
        with closing(_writable(path)) as connection:
            connection.begin()
            yield connection
            connection.commit()
    # On a full disk DuckDB leaves the commit in the log, and says nothing. It is made all the same.
    with suppress(duckdb.Error, OSError, DominorankError):
        _check_log(path)


def copy_store(path: Path, new: Path) -> None:
    """Writes every revision, those in the log too, to a file that does not exist yet."""
    with reading(path) as connection:
        [(name,)] = connection.execute("SELECT current_database()").fetchall()
        copy, source = str(new.resolve()).replace("'", "''"), name.replace('"', '""')
        connection.execute(f"ATTACH '{copy}' AS \"the backup.\" (READ_WRITE)")
        connection.execute(f'COPY FROM DATABASE "{source}" TO "the backup."')
        connection.execute(f'USE "the backup."; {_MARK_AS_BACKUP}; CHECKPOINT "the backup."')


def wait_for_writers(path: Path) -> None:
    """Returns once no other program is writing to the file, which may be damaged."""
    if _is_duckdb(path):
        with suppress(duckdb.Error):
            _connect(path, read_only=True).close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError) as error:
        raise DominorankError(
            _(
                "{store}: The store cannot be used ({cause}). Nothing in it was changed. Check the"
                " disk's free space and your permissions, or run `dominorank restore BACKUP`.",
                store=path,
                cause=str(error).splitlines()[0],
            )
        ) from error


def _checked(path: Path) -> duckdb.DuckDBPyConnection:
    """Opens a store read-only, migrating an older one. Anything else is refused untouched."""
    version = None
    if _is_duckdb(path):
        _check_log(path)
        connection = _connect(path, read_only=True)
        if (version := schema.format_version(connection)) == schema.FORMAT_VERSION:
            return connection
        connection.close()
    if version is None:
        raise NotAStoreError(
            _(
                "{store}: This is not a dominorank store, so it was left alone."
                " Name the store with --store, or choose a file name that is not in use.",
                store=path,
            )
        )
    if version > schema.FORMAT_VERSION:
        raise DominorankError(
            _(
                "{store}: This store has format {version}, from a newer dominorank; this one knows"
                " formats up to {known}. It was left alone. Upgrade dominorank.",
                store=path,
                version=version,
                known=schema.FORMAT_VERSION,
            )
        )
    with closing(_writable(path)) as connection:
        schema.migrate(connection)
    return _connect(path, read_only=True)


def _writable(path: Path) -> duckdb.DuckDBPyConnection:
    with ExitStack() as on_error:
        connection = on_error.enter_context(_connect(path, read_only=False))
        if connection.execute(_IS_BACKUP).fetchall():
            connection.execute("COMMENT ON TABLE dominorank IS NULL; CHECKPOINT")
        on_error.pop_all()
    return connection


def _check_log(path: Path) -> None:
    if log_of(path).exists():
        wait_for_writers(path)
    with suppress(FileNotFoundError):
        files = (file.stat() for file in (path, log_of(path)))
        _check_leftover_log(path, *((one.st_ino, one.st_size, one.st_mtime_ns) for one in files))


@cache
def _check_leftover_log(path: Path, *_state_of_files: object) -> None:
    """DuckDB replays any log that has the file's name. So the file is first read without it."""
    revisions = "SELECT revision, time FROM revisions ORDER BY revision"
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "alone.duckdb")
        try:
            os.link(path, copy)  # This needs no room, and the disk may be full.
        except OSError:
            shutil.copyfile(path, copy)
        with closing(_connect(copy, read_only=True)) as alone:
            if schema.format_version(alone) is None:
                return
            own, is_backup = (alone.execute(query).fetchall() for query in (revisions, _IS_BACKUP))
    try:
        with closing(_connect(path, read_only=True)) as whole:
            replayed = whole.execute(revisions).fetchall()
    except duckdb.Error as error:
        raise _stray_log(path) from error
    numbers, times = [number for number, _time in replayed], [at for _number, at in replayed]
    follows = numbers == list(range(1, len(numbers) + 1)) and replayed[: len(own)] == own
    if is_backup or not follows or (own and any(at < own[-1][1] for at in times[len(own) :])):
        raise _stray_log(path)
    if len(replayed) > len(own):
        text = ngettext(
            "Revision {revision} is only in {log}, after a crash or a full disk. Do not delete that"
            " file, or copy the store without it. `dominorank backup FILE` writes a complete copy,"
            " and the next change to the store takes it in.",
            "Revisions {revision} are only in {log}, after a crash or a full disk. Do not delete"
            " that file, or copy the store without it. `dominorank backup FILE` writes a complete"
            " copy, and the next change to the store takes them in.",
            len(replayed) - len(own),
            revision=", ".join(map(str, numbers[len(own) :])),
            log=f"{path}.wal",
        )
        warnings.warn(text, stacklevel=1)


def _stray_log(path: Path) -> DominorankError:
    return DominorankError(
        _(
            "{log}: This log was left by another store of that name, and would be mixed into this"
            " one. Nothing was changed. Move it to where that store is now, as it may hold its"
            " last changes. To go back to a backup, run `dominorank restore BACKUP`.",
            log=f"{path}.wal",
        )
    )


def _is_duckdb(path: Path) -> bool:
    """Checked by hand because DuckDB would open a CSV or SQLite file as if it were its own."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return file.read(12)[8:] == b"DUCK"
    except PermissionError:
        return True  # Windows, while another process writes: connecting will wait for it.


def _connect(path: Path, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            return duckdb.connect(path.resolve(), read_only=read_only, config=_CONFIG)
        except duckdb.Error as error:
            words = str(error).replace(str(path.resolve()), "").lower().replace("block", "")
            if not any(sign in words for sign in _IN_USE_HERE):
                raise
            if time.monotonic() > deadline:
                raise DominorankError(
                    _(
                        "{store}: Another program is using the store. Nothing was changed. Let the"
                        " other import finish, or close the program that has it open, and try"
                        " again.",
                        store=path,
                    )
                ) from error
            time.sleep(0.05)


def _create(path: Path) -> None:
    """Builds an empty store aside, so that no kill can leave half of one under its name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(path.parent, ".new-store-") as folder:
        draft = folder / "store.duckdb"
        with closing(_connect(draft, read_only=False)) as connection:
            connection.begin()
            schema.create_schema(connection)
            connection.commit()
            connection.execute("CHECKPOINT")
        # Unlike a rename, a link never replaces a store that a rival has just made.
        with suppress(OSError):
            os.link(draft, path)
        if not path.exists():  # The disk has no links, as on a memory stick.
            draft.rename(path)
