"""The desk's own files in the working folder: those received, and those made to download."""

import re
import secrets
import shutil
from datetime import datetime, timedelta
from pathlib import Path

from anyascii import anyascii

from analytics.errors import DominorankError
from analytics.language import _
from analytics.rulebook.loading import HOUSE_FILES

RECEIVED = Path("desk", "received")
MADE = Path("desk", "made")
SITE = Path("reports")
BACKUPS = Path("backups")
SETTINGS = Path(HOUSE_FILES["idf"])
LOG = Path("desk", "errors.log")

# For the files of one drop together.
MOST_MEGABYTES = 20
MOST_FILES = 100


def new_folder(parent: Path) -> Path:
    """Named after this moment, and never shared with another tab."""
    folder = parent / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
    folder.mkdir(parents=True)
    return folder


def new_download(*words: object, ending: str = "") -> Path:
    """A path for a file to download. Downloads more than two days old are deleted."""
    old = f"{datetime.now() - timedelta(days=2):%Y-%m-%d}"
    for folder in MADE.glob("20??-??-??-*"):
        if folder.name < old:
            shutil.rmtree(folder, ignore_errors=True)
    return new_folder(MADE) / f"{slug(' '.join(map(str, words)))}{ending}"


def refuse_too_much(count: int, size: int) -> None:
    if count > MOST_FILES or size > MOST_MEGABYTES * 10**6:
        raise DominorankError(
            _(
                "That is too much: the desk takes up to {megabytes} MB and {count} files at a"
                " time. Save a copy with only the tables, and no pictures, and drop that.",
                megabytes=MOST_MEGABYTES,
                count=MOST_FILES,
            )
        )


def safe_name(name: str) -> str:
    """A name that is valid on every system, and cannot point outside its folder."""
    plain = re.sub(r'[\x00-\x1f\ud800-\udfff/\\:*?"<>|]', "_", name).strip(". ") or "_"
    stem, ending = Path(plain).stem, Path(plain).suffix
    is_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE)
    return f"{'_' if is_device else ''}{stem.encode()[:200].decode(errors='ignore')}{ending[:10]}"


def slug(text: str) -> str:
    """
    >>> slug("Copa Ñandú 2026")
    'copa-nandu-2026'
    """
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(text).lower()))[:60]
