"""Where the notebooks and sample data that come with the product are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent


def shipped(folder: Literal["notebooks", "data"]) -> Path:
    """A top-level folder of the project: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_shipped" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder
