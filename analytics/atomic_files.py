"""Writing aside and then moving into place, so that nobody finds half of a file or folder."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BUSY_SECONDS = 5.0
_BUSY = (5, 32)  # Windows' errors for an open file, and for a folder that holds one.


@contextmanager
def scratch_in(folder: Path, prefix: str) -> Iterator[Path]:
    """A new folder that is gone afterwards."""
    scratch = folder.absolute() / f"{prefix}{secrets.token_hex(4)}"
    # `tempfile` makes a private folder. On Windows, files moved out of it would stay private.
    scratch.mkdir(0o777 if os.name == "nt" else 0o700)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def move(draft: Path, place: Path) -> None:
    """Replaces `place`. Windows refuses while a virus scanner reads either, so this waits."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            draft.replace(place)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.1)
