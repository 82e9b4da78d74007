"""The forms in which people lay out results, athletes, entries and final tables."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from analytics.facts import championship as declared
from analytics.facts.championship import INCIDENTS, KIND, MOST_POINTS, ROUND, SIDES, TABLE, TEAM
from analytics.facts.committee import WITHDRAWALS
from analytics.facts.register import BALANCES
from analytics.facts.spellings import Choices, spelt, usual
from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.language import N_, current_language

SEATS = ("a1", "a2", "b1", "b2")
MEMBERS = tuple(f"member_{number}" for number in range(1, 9))
# A file's own figures are only compared with ours, so nothing in them is an error.
OWN_FIGURES = ("won", "lost", "effectiveness")


@dataclass(frozen=True, eq=False)
class SheetLayout(FactTable):
    """A table as it is written, which may be looser than the table that it becomes."""

    # What a message calls it, where a sheet could be of several kinds.
    title: str = ""
    # The sheet must have one header of each group, though its cells may be empty.
    needs: tuple[tuple[str, ...], ...] = ()
    # The same, for headers that most sheets have but some do without.
    usual: tuple[tuple[str, ...], ...] = ()
    # Columns whose value may be written once for several rows.
    merged: tuple[str, ...] = ("event",)
    # Headers that are known and mean nothing here.
    unused: tuple[str, ...] = ()
    # A column's headers, if they differ from those in language/spellings/.
    headers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def headers_of(self, name: str) -> tuple[str, ...]:
        if name in self.headers:
            return self.headers[name]
        ids = headers_for("id") if name == "athlete" and "id" not in self.schema else ()
        return (*headers_for(name), *ids)


def headers_for(*names: str) -> tuple[str, ...]:
    """These names, and their spellings in every language."""
    return tuple(text for name in names for text in (name, *spelt("headers", name)))


def local_header(name: str, lang: str) -> str:
    """The header to write for a column.

    >>> [local_header(name, "es") for name in ("table", "a", "b2", "penalty_a1")]
    ['mesa', 'pareja a', 'atleta b2', 'penalización a1']
    """
    stem, _, owner = name.rpartition("_")
    if lang == "en" or owner not in (*SEATS, *SIDES) or stem == "pips":
        return usual("headers", name, lang=lang)
    return (
        f"{usual('headers', stem or ('pair' if owner in SIDES else 'athlete'), lang=lang)} {owner}"
    )


def header_list(names: Iterable[str]) -> str:
    """Columns for a message, with the headers that the user would write."""
    return ", ".join(f"'{local_header(name, current_language())}'" for name in names)


@cache
def layout_of(table: FactTable, optional: tuple[str, ...] = ()) -> SheetLayout:
    columns = tuple(replace(c, required=False) if c.name in optional else c for c in table.columns)
    return SheetLayout(table.document, table.name, columns)


def _optional(table: FactTable) -> tuple[FactColumn, ...]:
    return tuple(replace(column, required=False) for column in table.columns)


def _texts(*names: str) -> tuple[FactColumn, ...]:
    return tuple(FactColumn(name, Kind.TEXT) for name in names)


def _scores(*names: str) -> tuple[FactColumn, ...]:
    return tuple(FactColumn(name, Kind.WHOLE, minimum=0, maximum=MOST_POINTS) for name in names)


def _penalty_and_incident(suffix: str = "") -> tuple[FactColumn, FactColumn]:
    penalty = FactColumn(f"penalty{suffix}", Kind.PENALTY)
    return penalty, FactColumn(f"incident{suffix}", Kind.CHOICE, choices=INCIDENTS)


def _combined(words: tuple[str, ...], marks: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{word} {mark}" for word in words for mark in marks)


_ATHLETE = headers_for("athlete", "entrant")
# A lone letter beside a score is more likely a side than games won or lost.
_OWN_FIGURES = {name: tuple(h for h in headers_for(name) if len(h) > 2) for name in OWN_FIGURES}


def _headers_by_table() -> dict[str, tuple[str, ...]]:
    """Headers such as `Puntos A`, `A puntos`, `Puntos pareja 1` and `Jugador 2 pareja B`."""
    headers: dict[str, tuple[str, ...]] = {"scores": ()}

    def add(stems: tuple[str, ...], owner: str, names: tuple[str, ...], *number: str) -> None:
        for stem in stems:
            words = _OWN_FIGURES.get(stem) or headers_for(stem)
            headers[f"{stem}_{owner}"] = _combined(words, names + number) + _combined(names, words)

    for side, number in zip(SIDES, "12", strict=True):
        pairs = _combined(headers_for("pair"), (side, number))
        headers[side] = pairs + _combined(headers_for("side"), (side, number))
        headers[f"team_{side}"] = _combined(headers_for("team"), (side, number))
        names = (side, *headers[side], *headers[f"team_{side}"])
        add(("points", "penalty", "incident", *OWN_FIGURES), side, names, number)
        add(("name", "federation"), side, (side, *pairs))
        for nth in "12":
            seat, member = side + nth, _combined(_ATHLETE, (nth,))
            named = _combined((*_ATHLETE, "id", *headers_for("pair")), (seat, nth + side))
            headers[seat] = named + _combined(pairs, member) + _combined(member, pairs)
            add(("team", "penalty", "incident"), seat, (seat, *_combined(_ATHLETE, (seat,))))
            add(("name", "federation"), seat, (seat,))
    return headers


_EVENT = replace(declared.EVENT, required=False)
_GOAL = FactColumn("goal", Kind.WHOLE, minimum=1, maximum=MOST_POINTS)
_MATCH = (*_texts("championship"), _EVENT, _GOAL, ROUND, TABLE, *_penalty_and_incident())
_OWNERS = (*SIDES, *SEATS)

BY_TABLE = SheetLayout(
    KIND,
    "results",
    (
        *_MATCH,
        *_texts(*_OWNERS),
        *_scores("points_a", "points_b"),
        *_texts("scores"),  # both in one cell
        *_texts("winner"),
        *(column for owner in _OWNERS for column in _penalty_and_incident(f"_{owner}")),
        *_texts(
            *(f"{stem}_{owner}" for stem in ("team", "name", "federation") for owner in _OWNERS)
        ),
        *_texts(*(f"{figure}_{side}" for figure in OWN_FIGURES for side in SIDES)),
    ),
    title=N_("results with a row a table"),
    needs=(
        *((seat, seat[0], f"team_{seat[0]}", f"name_{seat}", f"name_{seat[0]}") for seat in SEATS),
        *((f"points_{side}", "scores") for side in SIDES),
    ),
    merged=("event", "round"),
    headers=_headers_by_table(),
)

BY_ENTRANT = SheetLayout(
    KIND,
    "results",
    (
        *_MATCH,
        FactColumn("match", Kind.WHOLE, minimum=1),
        FactColumn("side", Kind.CHOICE, choices=SIDES),
        *_texts("entrant", "pair", "name", "team", "federation", *OWN_FIGURES),
        *_scores("points", "points_against"),
    ),
    title=N_("results with a row an entrant"),
    needs=(("table", "match"), ("side", "pair"), ("entrant", "name", "pair"), ("points",)),
    usual=(("round", "table", "match", "side"),),
    merged=("event", "round", "table", "side"),
    headers={
        "entrant": (*_ATHLETE, *headers_for("id")),
        "points": headers_for("points", "points_for"),
        **_OWN_FIGURES,
    },
)

# Other programs' exports. Their headers belong to the program, and to no language.
MIS_TORNEOS = SheetLayout(
    KIND,
    "results",
    (
        *(_EVENT, ROUND, TABLE, FactColumn("seat", Kind.WHOLE, minimum=0)),
        *_texts("entrant", *OWN_FIGURES),
        *_scores("points", "points_against"),
        FactColumn("no_show", Kind.FLAG),
        FactColumn("penalty", Kind.PENALTY),
        FactColumn("card", Kind.CHOICE, choices=Choices("card_number", "yellow", "red", "black")),
    ),
    title=N_("an export of MisTorneos"),
    needs=(("round",), ("table",), ("seat",), ("entrant",), ("points",), ("points_against",)),
    merged=("event", "round", "table"),
    unused=("indi", "act"),
    headers={
        "event": (*headers_for("event"), "torneo"),
        "seat": ("secuencia",),
        "entrant": ("usuario", "pareja"),
        "points": ("r1", "result1"),
        "points_against": ("r2", "result2"),
        "no_show": ("ff",),
        "penalty": ("sancion p",),
        "card": ("sancion",),
        **_OWN_FIGURES,
    },
)

_SDR_SEATS = {"a1": 1, "a2": 3, "b1": 2, "b2": 4}
SDR = SheetLayout(
    KIND,
    "results",
    (
        *(_EVENT, ROUND, TABLE, *_texts(*SEATS), *_scores("points_a", "points_b")),
        *(FactColumn(f"penalty_{seat}", Kind.PENALTY) for seat in SEATS),
    ),
    title=N_("an export of SDR"),
    needs=tuple((name,) for name in (*SEATS, "points_a", "points_b")),
    merged=("event", "round"),
    headers={
        "points_a": ("PuntosP1",),
        "points_b": ("PuntosP2",),
        **{seat: (f"Id_Jugador{number}",) for seat, number in _SDR_SEATS.items()},
        **{f"penalty_{seat}": (f"P{number}",) for seat, number in _SDR_SEATS.items()},
    },
)

RESULT_LAYOUTS = (BY_TABLE, BY_ENTRANT, MIS_TORNEOS, SDR)

# `Jugador` may head ids or names, so lists of people tell them apart by what else is there.
_PERSON = _texts("id", "athlete", "name", "surname")
_MEMBERS = {
    name: _combined(headers_for("athlete", "name", "entrant", "member"), (name[-1],))
    for name in MEMBERS
}


def _list_of_people(table: FactTable) -> SheetLayout:
    others = (column for column in table.columns if column.name not in ("athlete", "name"))
    return SheetLayout(
        table.document, table.name, (*_PERSON, *others), needs=(("name", "athlete"),)
    )


ATHLETE_LIST = replace(_list_of_people(declared.ATHLETES), usual=(("id", "athlete"), ("name",)))
BALANCE_LIST = replace(_list_of_people(BALANCES), merged=("date",), unused=headers_for("place"))

ENTRY_LIST = SheetLayout(
    KIND,
    "entries",
    (*_optional(declared.ENTRIES), *_texts("name", "members", *MEMBERS)),
    needs=(("athlete", "name", "members", "member_1", "entrant"),),
    usual=(("entrant",), ("athlete", "name", "members", "member_1")),
    headers={"entrant": headers_for("entrant", "pair"), **_MEMBERS},
)

WITHDRAWAL_LIST = replace(
    layout_of(WITHDRAWALS, ("event",)),
    headers={"entrant": headers_for("entrant", "athlete", "id", "name", "pair", "team")},
)

FINAL_TABLE = SheetLayout(
    KIND,
    "places",
    (*_optional(declared.PLACES), *_PERSON, TEAM, *_texts("pair", *MEMBERS), declared.GENDER),
    title=N_("a final table"),
    needs=(
        ("place",),
        ("entrant", "id", "athlete", "name", "pair", "team", "member_1", "federation"),
    ),
    unused=headers_for("played"),
    headers=_MEMBERS,
)

LAYOUTS = (*RESULT_LAYOUTS, ATHLETE_LIST, BALANCE_LIST, ENTRY_LIST, FINAL_TABLE)
