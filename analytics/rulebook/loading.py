"""From built-in books and users' overlay files to the rulebook in force."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache, reduce
from pathlib import Path
from typing import Any

from analytics.errors import InputError, Problem
from analytics.facts.championship import MODALITIES
from analytics.language import _
from analytics.rulebook.book import BOOKS, SECTIONS, Rulebook
from analytics.rulebook.overlay import Overlay, read_overlay
from analytics.rulebook.ranking import Formula, RankingRules, overlaid_editions
from analytics.shipped import located, shipped

# A rulebook, its file, the name of a built-in one, or None for the one in force.
Rules = Rulebook | str | os.PathLike[str] | None

_BOOKS = Path(__file__).parent / "books"

MOST_FILES = 20
# A working folder's own rulebook for each competition system. It applies by default.
HOUSE_FILES = {"idf": "dominorank.toml", "dcs": "dominorank-challenge.toml"}


@cache
def built_in(book: str = "idf") -> Rulebook:
    return Rulebook.model_validate({"book": book, **_shipped_file(_BOOKS / f"{book}.toml")})


def _shipped_file(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"), parse_float=Decimal)


def load_rulebook(path: str | os.PathLike[str] | None = None, *, book: str = "idf") -> Rulebook:
    """The rulebook in `path`, as a what-if. With no path: the working folder's, else `book`.

    >>> size = Path("motion.toml").write_text("[ranking]\\nbest_results = 4")
    >>> load_rulebook("motion.toml").ranking.best_results
    4
    """
    if path is None:
        house = Path(HOUSE_FILES[book])
        return load_rulebook(house, book=book).official() if house.is_file() else built_in(book)
    if path in BOOKS:
        return built_in(str(path))
    if Path(path).suffix == ".json":
        return _read_whole(Path(path))
    base, overlays = read_overlays(located(Path(path), "rulebooks"))
    return overlaid(built_in(base) if base else _default_base(overlays, book), overlays)


def as_rulebook(rules: Rules, book: str = "idf") -> Rulebook:
    return rules if isinstance(rules, Rulebook) else load_rulebook(rules, book=book)


def _read_whole(path: Path) -> Rulebook:
    """A complete rulebook, as a release records it."""
    try:
        return Rulebook.model_validate_json(path.read_bytes())
    except (OSError, ValueError) as error:
        fault = _("This cannot be read as the rulebook that a release records.")
        raise InputError([Problem(fault, _("Write your own in TOML."), str(path))]) from error


def _default_base(overlays: Sequence[Overlay], book: str) -> Rulebook:
    """Files that extend nothing change the rules in force, unless they are those rules."""
    house = Path(HOUSE_FILES[book]).resolve()
    is_house = any(Path(overlay.file).resolve() == house for overlay in overlays)
    return built_in(book) if is_house else load_rulebook(book=book)


def read_overlays(path: Path) -> tuple[str | None, list[Overlay]]:
    """The built-in book that `path` finally extends, if any, and the files from there to `path`."""
    overlays = [read_overlay(path)]
    while (extends := overlays[0].extends) is not None and extends not in tuple(BOOKS):
        overlays.insert(0, read_overlay(_extended_file(overlays)))
    _check(overlays)
    return (None if extends is None else str(extends)), overlays


def _check(overlays: Sequence[Overlay]) -> None:
    if problems := [problem for overlay in overlays for problem in overlay.problems()]:
        raise InputError(problems)


def _extended_file(overlays: Sequence[Overlay]) -> Path:
    overlay, name = overlays[0], str(overlays[0].extends)
    target = Path(overlay.file).parent / name
    if not os.path.isfile(target):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        fault = _("It extends '{name}', which is no built-in rulebook and no file.", name=name)
    elif any(target.samefile(other.file) for other in overlays):
        fault = _("It extends '{name}', which leads back to this file.", name=name)
    elif len(overlays) == MOST_FILES:
        fault = _("At most {most} rulebook files may extend one another.", most=MOST_FILES)
    else:
        return target
    cure = _("Extend idf or dcs, or another file by its path from this one.")
    raise InputError([overlay.problem(fault, cure, "extends")])


def overlaid(base: Rulebook, overlays: Sequence[Overlay]) -> Rulebook:
    """`base` with each overlay's settings in turn. A list or a table is replaced whole."""
    _check(overlays)
    book = reduce(_with_overlay, overlays, base)
    _refuse_both_limits(book.ranking, overlays)
    return book


def _with_overlay(base: Rulebook, overlay: Overlay) -> Rulebook:
    changed, set_by = {}, dict(base.set_by)
    for name, settings in overlay.sections.items():
        values = dict(getattr(base, name)) | settings
        if name == "ranking":
            values["editions"] = overlaid_editions(base.ranking.editions, settings)
        if name == "branding" and settings.get("logo"):
            values["logo"] = (Path(overlay.file).parent / settings["logo"]).as_posix()
        try:
            changed[name] = SECTIONS[name].model_validate(values)
        except ValueError as clash:  # with a setting of an earlier file
            raise InputError(replace(overlay, sections={name: values}).problems()) from clash
        set_by |= {f"{name}.{key}": Path(overlay.file).name for key in settings}
    what_if = tuple(sorted({*base.what_if, *overlay.sections.get("classification", ())}))
    return base.model_copy(update={**changed, "set_by": set_by, "what_if": what_if})


def _refuse_both_limits(rules: RankingRules, overlays: Sequence[Overlay]) -> None:
    """They may come from different files or editions, so only the final rules show the clash."""
    limits = ("best_per_level", "best_per_modality")
    if any(one.best_per_level and one.best_per_modality for _day, one in rules.formulas()):
        fault = _("best_per_level and best_per_modality would both be in force.")
        cure = _("Keep one. To cancel the other, set it to {}.")
        raise InputError(
            overlay.problem(fault, cure, *path)
            for overlay in overlays
            for path in overlay.ranking_paths()
            if path[-1] in limits
        )


def uses_example_points(rulebook: Rulebook, day: date | None = None) -> bool:
    """Whether a table in force on `day`, or else under any edition, is one of our examples."""
    rules = rulebook.ranking
    formulas = [rules.on(day)] if day else [formula for _day, formula in rules.formulas()]
    modalities = MODALITIES if rulebook.book == "idf" else ["individual"]
    return any(is_example(formula, modality) for formula in formulas for modality in modalities)


def is_example(formula: Formula, modality: str | None) -> bool:
    """Whether a modality's table is one of this project's, and not adopted by the federation."""
    return not formula.adopted and formula.table_for(modality) in _example_tables()


@cache
def _example_tables() -> list[tuple[Decimal, ...]]:
    folders = (_BOOKS, shipped("data") / "rulebooks", shipped("data") / "proposals")
    tables = []
    for file in (file for folder in folders for file in folder.glob("*.toml")):
        ranking = _shipped_file(file).get("ranking", {})
        for settings in (ranking, *ranking.get("editions", ())):
            tables += [settings.get("place_points")]
            tables += settings.get("place_points_by_modality", {}).values()
    return [tuple(table) for table in tables if table]
