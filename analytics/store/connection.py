"""Opening the store safely. DuckDB allows many readers or one writer, so nothing holds it open."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb

from analytics.atomic_files import scratch_in
from analytics.errors import DominorankError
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


@contextmanager
def reading(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A read-only connection to an existing store."""
    with _explained(path), closing(_checked(path)) as connection:
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """One transaction, in a store that is created if need be. An error undoes all of it."""
    with _explained(path):
        if not path.exists():
            _create(path)
        _checked(path).close()
        with closing(_connect(path, read_only=False)) as connection:
            connection.begin()
            yield connection
            connection.commit()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError) as error:
        raise DominorankError(
            f"{path}: The store cannot be used ({str(error).splitlines()[0]}). Nothing in it was"
            " changed. Check the disk's free space and your permissions, or restore a backup."
        ) from error


def _checked(path: Path) -> duckdb.DuckDBPyConnection:
    """Opens a store read-only, migrating an older one. Anything else is refused untouched."""
    version = None
    if _is_duckdb(path):
        connection = _connect(path, read_only=True)
        if (version := schema.format_version(connection)) == schema.FORMAT_VERSION:
            return connection
        connection.close()
    if version is None:
        raise DominorankError(
            f"{path}: This is not a dominorank store, so it was left alone."
            " Name the store with --store, or choose a file name that is not in use."
        )
    if version > schema.FORMAT_VERSION:
        raise DominorankError(
            f"{path}: This store has format {version}, from a newer dominorank; this one knows"
            f" formats up to {schema.FORMAT_VERSION}. It was left alone. Upgrade dominorank."
        )
    with closing(_connect(path, read_only=False)) as connection:
        schema.migrate(connection)
    return _connect(path, read_only=True)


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
                    f"{path}: Another program is using the store. Nothing was changed. Let the"
                    " other import finish, or close the program that has it open, and try again."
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
