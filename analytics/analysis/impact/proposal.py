"""A proposal: a few settings, to be laid over whichever rules are in force."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from analytics.errors import UnknownNameError
from analytics.rulebook.book import Rulebook
from analytics.rulebook.loading import HOUSE_FILES, overlaid, read_overlays
from analytics.rulebook.overlay import Overlay
from analytics.shipped import shipped
from analytics.store.location import PathLike


@dataclass(frozen=True)
class Proposal:
    name: str
    overlays: tuple[Overlay, ...]
    book: str | None = None  # the built-in book that it extends, if any
    example: bool = False  # whether it comes with dominorank

    @property
    def path(self) -> Path:
        return Path(self.overlays[-1].file)

    def sets(self, section: str, key: str) -> bool:
        return any(key in overlay.sections.get(section, ()) for overlay in self.overlays)


@dataclass(frozen=True)
class Change:
    """A setting that differs from what applied. Championships may have differed in `before`."""

    section: str
    key: str
    before: tuple[Any, ...]
    after: Any
    replayed: bool

    @property
    def setting(self) -> str:
        return f"{self.section}.{self.key}"


def with_setting(rulebook: Rulebook, section: str, key: str, value: object) -> Rulebook:
    return overlaid(rulebook, [Overlay(f"{section}.{key}", {section: {key: value}})])


def read_proposal(given: PathLike) -> Proposal:
    """The proposal in a file, or the shipped example with a bare name such as `best-four`."""
    path = _located(Path(given))
    book, overlays = read_overlays(path)
    # The working folder's rulebook is the rules in force, so extending it proposes nothing.
    houses = {Path(file).resolve(): system for system, file in HOUSE_FILES.items()}
    for index, overlay in reversed(list(enumerate(overlays[:-1]))):
        if system := houses.get(Path(overlay.file).resolve()):
            book, overlays = book or system, overlays[index + 1 :]
            break
    example = path.resolve() in (file.resolve() for file in _examples().values())
    return Proposal(path.stem, tuple(overlays), book, example)


def read_proposals(given: Sequence[PathLike]) -> list[Proposal]:
    """Several proposals, numbered where their files have the same name."""
    proposals: dict[str, Proposal] = {}
    for proposal in map(read_proposal, given):
        name, copies = proposal.name, 1
        while name in proposals:
            copies += 1
            name = f"{proposal.name}-{copies}"
        proposals[name] = replace(proposal, name=name)
    return list(proposals.values())


def _examples() -> dict[str, Path]:
    return {file.stem: file for file in (shipped("data") / "proposals").glob("*.toml")}


def _located(path: Path) -> Path:
    if path.suffix or len(path.parts) != 1 or os.path.isfile(path):  # noqa: PTH113 (overlong names)
        return path
    if os.path.isfile(own := f"{path}.toml"):  # noqa: PTH113
        return Path(own)
    if path.name not in _examples():
        raise UnknownNameError("proposal file or example", path.name, _examples())
    return _examples()[path.name]
