"""Headers whose meaning depends on the others, such as those that are used more than once."""

from collections.abc import Mapping
from functools import cache
from itertools import product

from analytics.intake.cells.words import bare
from analytics.intake.layouts.forms import (
    BY_TABLE,
    MEMBERS,
    OWN_FIGURES,
    SEATS,
    SheetLayout,
    headers_for,
)

_ENTRANTS = ("pair", "athlete", "entrant")
_FIGURES = ("points", "penalty", "incident", "team", "name", "federation", *OWN_FIGURES)
# Where only `Ganador` and `Perdedor` name the sides.
_BY_OUTCOME = {"winner": "a", "loser": "b", "winner's": "points_a", "loser's": "points_b"}

Meanings = Mapping[str, str]  # a column's name, by position


def by_position(
    layout: SheetLayout, texts: Mapping[str, str], meanings: Meanings
) -> dict[str, str]:
    """The meanings that follow from the order, as in `Pareja 1, Puntos, Pareja 2, Puntos`."""
    if layout is not BY_TABLE:
        people = [at for at, name in meanings.items() if name == "athlete"]
        is_repeated = len(people) > 1 and len({bare(texts[at]) for at in people}) == 1
        are_members = is_repeated and MEMBERS[0] in layout.schema
        return dict(zip(people, MEMBERS, strict=False)) if are_members else {}
    groups: dict[str, list[str]] = {}
    for at, text in texts.items():
        name = meanings.get(at)
        if stem := _stems().get(bare(text)) if name in (None, "penalty", "incident") else name:
            groups.setdefault(stem, []).append(at)
    found = _entrants(groups)
    if "loser" in groups and {*SEATS, "a", "b", "entrant"}.isdisjoint(groups):
        found = {at: name for stem, name in _BY_OUTCOME.items() for at in groups.get(stem, ())}
    return found | _figures(groups, {**meanings, **found})


@cache
def _stems() -> dict[str, str]:
    """What each header means that names no side or seat, such as `Puntos` or `Jugador`."""
    stems = {bare(text): stem for stem in _FIGURES for text in headers_for(stem)}
    for text in headers_for(*_ENTRANTS):
        stems |= {bare(text): "entrant", bare(f"{text} 1"): "first", bare(f"{text} 2"): "second"}
    for stem in ("winner", "loser"):
        for text, points in product(headers_for(stem), headers_for("points")):
            stems[bare(text)] = stem
            stems |= dict.fromkeys(
                (bare(f"{points} {text}"), bare(f"{text} {points}")), f"{stem}'s"
            )
    return stems


def _entrants(groups: Mapping[str, list[str]]) -> dict[str, str]:
    orders = {"entrant": ("a", "b"), "first": ("a1", "b1"), "second": ("a2", "b2")}
    orders |= {side: (f"{side}1", f"{side}2") for side in "ab"}
    # Of four athletes in a row, only a score between them shows who the partners are.
    four = groups.get("entrant", [])
    scores = (*groups.get("points", ()), *groups.get("points_a", ()))
    is_parted = len(four) == 4 and any(int(four[1]) < int(at) < int(four[2]) for at in scores)
    found = dict(zip(four, SEATS, strict=True)) if is_parted else {}
    for stem, names in orders.items():
        if len(groups.get(stem, ())) == 2:
            found |= dict(zip(groups[stem], names, strict=True))
    return found


def _figures(groups: Mapping[str, list[str]], meanings: Meanings) -> dict[str, str]:
    owners = {at: meanings[at].removeprefix("team_") for at in sorted(meanings, key=int)}
    owners = {at: owner for at, owner in owners.items() if owner in (*SEATS, "a", "b")}
    seats = list(dict.fromkeys(owner for owner in owners.values() if owner in SEATS))
    sides = list(dict.fromkeys(owner[0] for owner in owners.values())) or ["a", "b"]
    found: dict[str, str] = {}
    for stem, own in groups.items():
        names = []
        if stem in _FIGURES and len(own) == len(seats) == 4:
            # Each partner may have the side's score beside them.
            names = [f"{stem}_{seat[0] if stem == 'points' else seat}" for seat in seats]
        elif stem in _FIGURES and len(own) == 2 and not _parts_partners(own, owners):
            names = [f"{stem}_{side}" for side in sides]
        elif stem[-2:] in ("_a", "_b") and len(own) == 2 and len(seats) == 4:
            names = [stem + seat[1] for seat in seats if seat[0] == stem[-1]]
        elif stem == "points" and not {"points_a", "points_b"} & groups.keys():
            names = ["scores"]
        if len(names) == len(own) and all(name in BY_TABLE.schema for name in names):
            found |= dict(zip(own, names, strict=True))
    return found


def _parts_partners(two: list[str], owners: Meanings) -> bool:
    """Whether just one athlete's column is between the two. If so, they are two partners'."""
    between = [owner for at, owner in owners.items() if int(two[0]) < int(at) < int(two[1])]
    return len(between) == 1 and between[0] in SEATS and len(owners) > 2
