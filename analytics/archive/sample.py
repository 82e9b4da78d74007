"""The sample as an archive, for someone who has no results stored yet."""

import atexit
import shutil
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from analytics.archive.archive import Archive
from analytics.importing.importer import import_files
from analytics.shipped import shipped


@cache
def sample_archive() -> Archive:
    """The invented sample under the built-in rulebook, in a store that lasts until Python exits.

    >>> sample_archive().championships()["championship"][0]
    'world-2022'
    """
    folder = mkdtemp(prefix="dominorank-sample-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    store = Path(folder, "sample.duckdb")
    import_files(shipped("data") / "sample", store=store, rules="idf")
    return Archive(store, rules="idf")
