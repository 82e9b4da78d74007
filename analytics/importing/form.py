"""A championship that starts from the values of a form, with no file of its own yet."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from analytics.errors import DominorankError
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, KIND
from analytics.importing.export_files import write_tables
from analytics.language import _
from analytics.shipped import PathLike, store_path
from analytics.store.store import Store


def start_championship(
    folder: PathLike,
    details: Mapping[str, object],
    events: Sequence[Mapping[str, object]],
    *,
    athletes: PathLike,
    entries: PathLike | None = None,
    store: PathLike | None = None,
) -> Path:
    """Writes a new folder for `import_files`, which checks its values like any others.

    `details` is the row of the table `championship`, and `events` are the rows of `events`. The
    files `athletes` and `entries` may have any name. An id that is in the store is refused.

    >>> from analytics import import_files
    >>> size = Path("list.csv").write_text("name,federation\\nAna Gil,VEN")
    >>> days = {"start": "2025-06-01", "end": "2025-06-02"}
    >>> cup = {"championship": "cup", "name": "The Cup", "level": "regional", **days}
    >>> events = [{"event": "main", "modality": "individual"}]
    >>> import_files(start_championship("cup", cup, events, athletes="list.csv")).revision
    1
    """
    target, id = Store(store_path(store)), str(details.get(KIND) or "").strip()
    if target.versions(target.revision()).get((KIND, id)):
        raise DominorankError(
            _("There is a championship '{id}' already. Choose another id.", id=id)
        )
    lists = {ATHLETES: athletes, ENTRIES: entries}
    files = {table.name: Path(file) for table, file in lists.items() if file}
    for file in files.values():
        if not file.is_file():
            raise DominorankError(_("{file}: There is no such file.", file=file))
    out = Path(folder)
    write_tables({CHAMPIONSHIP.name: _as_text([details]), EVENTS.name: _as_text(events)}, out)
    for name, file in files.items():
        shutil.copyfile(file, out / f"{name}{file.suffix}")
    return out


def _as_text(rows: Sequence[Mapping[str, object]]) -> pl.DataFrame:
    texts = [{name: str(v) for name, v in row.items() if v is not None} for row in rows]
    return pl.DataFrame(texts, infer_schema_length=None)
