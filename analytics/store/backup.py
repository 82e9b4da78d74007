"""A complete copy of the store. Copying its file could miss commits that are still in the log."""

from pathlib import Path

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.store.connection import reading
from analytics.store.location import PathLike, store_path


def back_up(out: PathLike, *, store: PathLike | None = None) -> None:
    """Writes every revision to `out`, a new file that is a store in its own right."""
    path, target = store_path(store), Path(out)
    if not path.exists():
        raise DominorankError(f"{path}: There is no store to copy. Name it with --store.")
    if target.exists():
        raise DominorankError(f"{target}: This exists already. Choose a new file name.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(target.parent, ".new-backup-") as folder:
        draft = folder / "backup.duckdb"
        with reading(path) as connection:
            [(name,)] = connection.execute("SELECT current_database()").fetchall()
            copy, source = str(draft.resolve()).replace("'", "''"), name.replace('"', '""')
            connection.execute(f"ATTACH '{copy}' AS \"the backup.\" (READ_WRITE)")
            connection.execute(f'COPY FROM DATABASE "{source}" TO "the backup."')
            connection.execute('CHECKPOINT "the backup."')
        move(draft, target)
