"""A build hook that puts the notebooks and sample data in the wheel, and no stray file."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHIPPED = (
    "notebooks/*.ipynb",
    "data/sample/**/*.*",
    "data/challenge/**/*.*",
    "data/example/[!~.]*.*",
    "data/proposals/*.toml",
    "data/rulebooks/*.toml",
    "data/templates/*.*",
)


class ShipFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # A checkout uses its own files, so that edits take effect.
            return
        root = Path(self.root)
        for file in (file for pattern in SHIPPED for file in root.glob(pattern)):
            inside = file.relative_to(root).as_posix()
            build_data["force_include"][str(file)] = f"analytics/_shipped/{inside}"
