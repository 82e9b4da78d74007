"""Which file is the store."""

import os
from pathlib import Path

PathLike = str | os.PathLike[str]

DEFAULT_STORE = Path("data", "dominorank.duckdb")


def store_path(given: PathLike | None = None) -> Path:
    """The file given, else `DOMINORANK_STORE`, else the working folder's."""
    return Path(given or os.environ.get("DOMINORANK_STORE") or DEFAULT_STORE)
