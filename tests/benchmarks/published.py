"""The jobs that publish a whole site."""

import gzip
import shutil
from pathlib import Path

from tests.benchmarks.timing import cost_of, program

HEAVIEST_PAGE = 500_000  # bytes, compressed, with its style sheet, script and search index


def site_cost(*command, scale=1):
    """Stops if a page of the site or of a release is too heavy for a phone, at the usual size."""
    out = Path("site")
    cost = cost_of(
        program("dominorank"),
        *command,
        *("--out", out),
        repeats=1,
        before=lambda: shutil.rmtree(out, ignore_errors=True),
    )
    shared = sum(map(_compressed, (out / "en" / "assets").iterdir()))
    for page in out.rglob("*.html") if scale == 1 else ():
        if page.stat().st_size + shared > HEAVIEST_PAGE < (size := _compressed(page) + shared):
            raise SystemExit(f"{page} takes {size:,} bytes to load.")
    return cost


def _compressed(file):
    return len(gzip.compress(file.read_bytes(), compresslevel=6))
