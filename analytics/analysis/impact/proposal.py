"""A proposal: a few settings, to be laid over whichever rules are in force."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl

from analytics.errors import DominorankError, InputError, UnknownNameError
from analytics.language import _
from analytics.rulebook.loading import HOUSE_FILES, read_overlays
from analytics.rulebook.overlay import Overlay
from analytics.shipped import located, shipped

# A file, an example's name, settings like {"ranking": {"per_win": 2}}, or a list of one's own,
# which may have a name: {"My formula": frame}.
Proposed = str | os.PathLike[str] | Mapping[str, Any] | pl.DataFrame


@dataclass(frozen=True)
class Proposal:
    name: str
    overlays: tuple[Overlay, ...]
    book: str | None = None  # the built-in book that it extends, if any
    example: bool = False  # whether it comes with dominorank
    # A list that was worked out by hand, in place of settings.
    what_if: pl.DataFrame | None = field(default=None, compare=False)

    @property
    def path(self) -> Path:
        return Path(self.overlays[-1].file)

    def sets(self, section: str, key: str) -> bool:
        return any(key in overlay.sections.get(section, ()) for overlay in self.overlays)


@dataclass(frozen=True)
class SettingChange:
    """A setting that differs from what applied. Championships may have differed in `before`."""

    section: str
    key: str
    before: tuple[Any, ...]
    after: Any
    replayed: bool
    since: date | None = None  # the first day, if an edition makes the change

    @property
    def setting(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def overlay(self) -> Overlay:
        settings = {self.key: self.after}
        if self.since:
            settings = {"editions": [{"from": self.since, **settings}]}
        return Overlay(self.setting, {self.section: settings})


def read_proposal(given: Proposed) -> Proposal:
    if isinstance(given, pl.DataFrame):
        return Proposal(_("what-if"), (), what_if=_checked_list(given))
    if isinstance(given, Mapping):
        match list(given.items()):
            case [(name, pl.DataFrame() as listed)]:
                return Proposal(f"{name} ({_('what-if')})", (), what_if=_checked_list(listed))
        if any(isinstance(value, pl.DataFrame) for value in given.values()):
            raise DominorankError(_("Give each named list a dict of its own, in a list of dicts."))
        # As in a file, 0.1 is exactly a tenth.
        sections = json.loads(json.dumps(dict(given), default=str), parse_float=Decimal)
        overlay = Overlay(_("proposal"), sections)
        if problems := list(overlay.problems()):
            raise InputError(problems)
        return Proposal(overlay.file, (overlay,))
    path = _located(Path(given))
    book, overlays = read_overlays(path)
    # The working folder's rulebook is the rules in force, so extending it proposes nothing.
    houses = {Path(file).resolve(): system for system, file in HOUSE_FILES.items()}
    for index, overlay in reversed(list(enumerate(overlays[:-1]))):
        if system := houses.get(Path(overlay.file).resolve()):
            book, overlays = book or system, overlays[index + 1 :]
            break
    example = path.stem in _examples() and path.read_bytes() == _examples()[path.stem].read_bytes()
    return Proposal(path.stem, tuple(overlays), book, example)


def _checked_list(table: pl.DataFrame) -> pl.DataFrame:
    types = {"athlete": pl.String(), "place": pl.Int64(), "points": pl.Float64()}
    if types.keys() - set(table.columns) or table["athlete"].is_duplicated().any():
        raise DominorankError(
            _(
                "A list to compare needs one row an athlete, with athlete, place and points, as"
                " rank_results gives it."
            )
        )
    details = pl.DataFrame(schema=dict.fromkeys(("name", "federation", "decided_by"), pl.String))
    table = table.cast(pl.Schema(types)).with_columns(what_if=True)
    return pl.concat([table, details], how="diagonal_relaxed")


def read_proposals(given: Proposed | Sequence[Proposed]) -> list[Proposal]:
    """Several proposals, numbered where their files have the same name."""
    proposals: dict[str, Proposal] = {}
    several = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    for proposal in map(read_proposal, several):
        name, copies = proposal.name, 1
        while name in proposals:
            copies += 1
            name = f"{proposal.name}-{copies}"
        proposals[name] = replace(proposal, name=name)
    return list(proposals.values())


def _examples() -> dict[str, Path]:
    return {file.stem: file for file in (shipped("data") / "proposals").glob("*.toml")}


def _located(path: Path) -> Path:
    for name in (path, Path(f"{path}.toml")):
        if os.path.isfile(found := located(name, "proposals")):  # noqa: PTH113 (overlong names)
            return found
    if path.suffix or len(path.parts) != 1:
        return path
    if path.name not in _examples():
        raise UnknownNameError("proposal file or example", path.name, _examples())
    return _examples()[path.name]
