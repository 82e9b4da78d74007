"""From built-in books and users' overlay files to the rulebook in force."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from analytics.errors import InputError, Problem
from analytics.rulebook.book import BOOKS, SECTIONS, Rulebook
from analytics.rulebook.overlay import Overlay, read_overlay

# A rulebook, its file, the name of a built-in one, or None for the one in force.
Rules = Rulebook | str | os.PathLike[str] | None

MOST_FILES = 20
# A working folder's own rulebook for each competition system. It applies unasked.
HOUSE_FILES = {"idf": "dominorank.toml", "dcs": "dominorank-challenge.toml"}


@cache
def built_in(book: str = "idf") -> Rulebook:
    sections = read_overlay(Path(__file__).parent / "books" / f"{book}.toml").sections
    return Rulebook.model_validate({"book": book, **sections})


def load_rulebook(path: str | os.PathLike[str] | None = None, *, book: str = "idf") -> Rulebook:
    """The rulebook in `path`, as a what-if. With no path: the working folder's, else `book`."""
    if path is None:
        house = Path(HOUSE_FILES[book])
        return load_rulebook(house, book=book).official() if house.is_file() else built_in(book)
    if path in BOOKS:
        return built_in(str(path))
    if Path(path).suffix == ".json":
        return _read_whole(Path(path))
    base, overlays = read_overlays(Path(path))
    return overlaid(built_in(base) if base else _default_base(overlays, book), overlays)


def as_rulebook(rules: Rules, book: str = "idf") -> Rulebook:
    return rules if isinstance(rules, Rulebook) else load_rulebook(rules, book=book)


def _read_whole(path: Path) -> Rulebook:
    """A complete rulebook, as a release records it."""
    try:
        return Rulebook.model_validate_json(path.read_bytes())
    except (OSError, ValueError) as error:
        fault = "This cannot be read as the rulebook that a release records."
        raise InputError([Problem(fault, "Write your own in TOML.", str(path))]) from error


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
    overlay = overlays[0]
    target = Path(overlay.file).parent / str(overlay.extends)
    if not os.path.isfile(target):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        fault = f"It extends '{overlay.extends}', which is no built-in rulebook and no file."
    elif any(target.samefile(other.file) for other in overlays):
        fault = f"It extends '{overlay.extends}', which leads back to this file."
    elif len(overlays) == MOST_FILES:
        fault = f"At most {MOST_FILES} rulebook files may extend one another."
    else:
        return target
    cure = f"Extend {' or '.join(BOOKS)}, or another file by its path from this one."
    raise InputError([overlay.problem(fault, cure, "extends")])


def overlaid(base: Rulebook, overlays: Sequence[Overlay]) -> Rulebook:
    """`base` with each overlay's settings in turn. A list or a table is replaced whole."""
    _check(overlays)
    values = {name: dict(getattr(base, name)) for name in SECTIONS}
    set_by, what_if = dict(base.set_by), set(base.what_if)
    for overlay in overlays:
        for name, settings in overlay.sections.items():
            values[name] |= settings
            set_by |= {f"{name}.{key}": Path(overlay.file).name for key in settings}
        if logo := overlay.sections.get("branding", {}).get("logo"):
            values["branding"]["logo"] = (Path(overlay.file).parent / logo).as_posix()
        what_if.update(overlay.sections.get("classification", ()))
    return Rulebook.model_validate(
        {"book": base.book, **values, "set_by": set_by, "what_if": sorted(what_if)}
    )


def uses_example_points(rulebook: Rulebook) -> bool:
    """Whether the points table is still this project's example, not the federation's."""
    example = built_in(rulebook.book).ranking.place_points
    return rulebook.ranking.place_points == example and not rulebook.ranking.adopted
