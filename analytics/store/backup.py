"""Copying the store and putting a copy back. A plain file copy would mishandle the log."""

import shutil
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.language import _
from analytics.shipped import PathLike, store_path
from analytics.store.connection import NotAStoreError, copy_store, exists, log_of, wait_for_writers


def back_up(out: PathLike, *, store: PathLike | None = None) -> None:
    """Writes every revision to `out`, a new file that is a store in its own right.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> back_up("copy.duckdb")
    >>> Path("copy.duckdb").exists()
    True
    """
    path, target = store_path(store), Path(out)
    if not exists(path):
        fault = _("{store}: There is no store to copy. Name it with --store.", store=path)
        raise DominorankError(fault)
    if exists(target):
        raise DominorankError(
            _("{file}: This exists already. Choose a new file name.", file=target)
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(target.parent, ".new-backup-") as folder:
        copy_store(path, folder / "backup.duckdb")
        move(folder / "backup.duckdb", target)


def restore(backup: PathLike, *, store: PathLike | None = None) -> Path | None:
    """Makes a copy of `backup` the store, and returns the new name of the store that it replaces.

    Nothing is deleted, and the backup is not changed.

    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> back_up("copy.duckdb")
    >>> restore("copy.duckdb").name.startswith("dominorank-replaced")
    True
    """
    source, path = Path(backup), store_path(store).resolve()
    if not source.is_file() or source.resolve() == path:
        raise _no_backup(source)
    if path.is_dir():
        raise DominorankError(_("{store}: This is a folder. Name the store's file.", store=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(path.parent, ".new-store-") as folder:
        draft = _fresh_copy(source, folder)
        wait_for_writers(path)
        aside = _free_name(path) if path.exists() or log_of(path).exists() else None
        # In this order, a kill leaves at worst a log with no store, which is refused.
        for old, new in ((path, aside), (log_of(path), aside and log_of(aside))):
            if new and old.exists():
                move(old, new)
        move(draft, path)
    return aside if aside and aside.exists() else None


def _fresh_copy(backup: Path, folder: Path) -> Path:
    """It goes by way of a second copy, since opening an older store would migrate it."""
    wait_for_writers(backup)
    opened = shutil.copyfile(backup, folder / "backup.duckdb")
    if log_of(backup).exists():
        shutil.copyfile(log_of(backup), log_of(opened))
    try:
        copy_store(opened, folder / "store.duckdb")
    except NotAStoreError as error:
        raise _no_backup(backup) from error
    except DominorankError as error:
        raise DominorankError(str(error).replace(str(opened), str(backup))) from error
    return folder / "store.duckdb"


def _no_backup(file: Path) -> DominorankError:
    return DominorankError(
        _("{file}: This is no backup. Name a file that `dominorank backup` wrote.", file=file)
    )


def _free_name(path: Path) -> Path:
    today = datetime.now(UTC).date()
    names = (path.with_stem(f"{path.stem}-replaced-{today}-{number}") for number in count(1))
    return next(name for name in names if not (name.exists() or log_of(name).exists()))
