"""The forms in which people lay out results, athletes and final tables."""

from dataclasses import dataclass, replace
from functools import cache

from analytics.facts import championship as declared
from analytics.facts.championship import INCIDENTS, KIND, MOST_POINTS, ROUND, TABLE, TEAM
from analytics.facts.points import BALANCES
from analytics.facts.table import Column, Kind, Table


@dataclass(frozen=True, eq=False)
class Layout(Table):
    """A table as it is written, which may be looser than the table that it becomes."""

    # Headers of which one in each group must be there, though their cells may be empty.
    needs: tuple[tuple[str, ...], ...] = ()
    # Columns whose value may be written once for several rows.
    merged: tuple[str, ...] = ("event",)
    # Headers that are known and mean nothing here.
    unused: tuple[str, ...] = ()


@cache
def layout_of(table: Table, optional: tuple[str, ...] = ()) -> Layout:
    columns = tuple(replace(c, required=False) if c.name in optional else c for c in table.columns)
    return Layout(table.document, table.name, table.spellings, columns)


def _column(table: Table, name: str) -> Column:
    found = next(column for column in table.columns if column.name == name)
    return replace(found, required=False)


def _whole(name: str, *spellings: str) -> Column:
    return Column(name, Kind.WHOLE, spellings, minimum=0, maximum=MOST_POINTS)


SEATS = ("a1", "a2", "b1", "b2")
_EVENT = replace(declared.EVENT, required=False)
_ATHLETE = ("jugador", "jugadora", "atleta", "player", "athlete", "participante")
_PAIR = ("pareja", "pair", "dupla")
_POINTS = ("puntos", "points", "tantos", "score", "pts", "ptos", "puntuación", "resultado")
_PENALTY = (
    *("penalización", "penalty", "sanción", "penalidad", "castigo", "multa", "penal"),
    *("descuento", "deducción", "deduction"),
)
_INCIDENT = ("incidencia", "incident", "incidente")
_TEAM = ("equipo", "team")
_ID = ("id", "código", "code", "licencia", "carnet", "id atleta", "id jugador", "athlete id")
# A file's own figures are only compared with ours, so nothing in them is an error.
CLAIMS = ("won", "lost", "effectiveness")
_CLAIMS = tuple(
    Column(column.name, Kind.TEXT, tuple(text for text in column.spellings if len(text) > 2))
    for column in declared.PLACES.columns
    if column.name in CLAIMS
)


def _of(words: tuple[str, ...], seat: str) -> tuple[str, ...]:
    """Headers such as `Puntos A`, `A puntos` and `Puntos pareja 1`."""
    numbered = {"a": "1", "b": "2"}.get(seat)
    nouns = (*_PAIR, *_TEAM, "lado", "side") if numbered else _ATHLETE
    owners = (seat, *(f"{noun} {mark}" for noun in nouns for mark in (seat, numbered) if mark))
    after = (f"{word} {owner}" for word in words for owner in (*owners, numbered) if owner)
    return (*after, *(f"{owner} {word}" for word in words for owner in owners))


def _side(side: str, number: int) -> tuple[Column, ...]:
    def marked(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"{word} {mark}" for word in words for mark in (side, number))

    return (
        Column(side, Kind.TEXT, marked((*_PAIR, "lado", "side"))),
        Column(f"team_{side}", Kind.TEXT, marked(_TEAM)),
        _whole(f"points_{side}", *_of(_POINTS, side)),
        *_troubles(side),
        *(
            replace(c, name=f"{c.name}_{side}", spellings=_of((c.name, *c.spellings), side))
            for c in _CLAIMS
        ),
    )


def _seat(seat: str) -> tuple[Column, ...]:
    side, number = seat[0], seat[1]
    pairs = [f"{word} {mark}" for word in _PAIR for mark in (side, "ab".index(side) + 1)]
    spellings = (
        *(
            f"{word} {mark}"
            for word in (*_ATHLETE, "id", "nombre")
            for mark in (seat, number + side)
        ),
        *(f"{pair} {word} {number}" for pair in pairs for word in _ATHLETE),
        *(f"{word} {number} {pair}" for pair in pairs for word in _ATHLETE),
        f"pareja {seat}",
    )
    team = Column(f"team_{seat}", Kind.TEXT, _of(_TEAM, seat))
    return Column(seat, Kind.TEXT, spellings), team, *_troubles(seat)


def _troubles(seat: str) -> tuple[Column, ...]:
    return (
        Column(f"penalty_{seat}", Kind.PENALTY, _of(_PENALTY, seat)),
        Column(f"incident_{seat}", Kind.CHOICE, _of(_INCIDENT, seat), choices=INCIDENTS),
    )


_GOAL = replace(_column(declared.EVENTS, "goal"), default=None)
_ONES_PENALTY = Column("penalty", Kind.PENALTY, _PENALTY)
_ONES_INCIDENT = Column("incident", Kind.CHOICE, _INCIDENT, choices=INCIDENTS)

BY_TABLE = Layout(
    KIND,
    "results",
    (),
    (
        *(_EVENT, _GOAL, ROUND, TABLE, _ONES_PENALTY, _ONES_INCIDENT),
        *(*_side("a", 1), *_side("b", 2)),
        *(column for seat in SEATS for column in _seat(seat)),
    ),
    needs=(*((seat, seat[0], f"team_{seat[0]}") for seat in SEATS), ("points_a",), ("points_b",)),
    merged=("event", "round"),
)

BY_ENTRANT = Layout(
    KIND,
    "results",
    (),
    (
        *(_EVENT, _GOAL, ROUND, TABLE, TEAM, _ONES_PENALTY, _ONES_INCIDENT, *_CLAIMS),
        Column("match", Kind.WHOLE, ("encuentro",), minimum=1),
        Column(
            "side",
            Kind.CHOICE,
            ("lado", "bando"),
            choices={"a": ("1", "pareja a", "pair a"), "b": ("2", "pareja b", "pair b")},
        ),
        Column("entrant", Kind.TEXT, ("participante", *_ATHLETE, *_ID)),
        Column("pair", Kind.TEXT, _PAIR),
        _column(declared.ATHLETES, "name"),
        _whole("points", *_POINTS, "puntos a favor", "points for"),
        _whole("points_against", "puntos en contra"),
    ),
    needs=(("table", "match"), ("side", "pair"), ("entrant", "name", "pair"), ("points",)),
    merged=("event", "round", "table", "side"),
)

# Other programs' exports. Their columns bear our names, and theirs as spellings.
_SEAT_NUMBER = Column("seat", Kind.WHOLE, ("secuencia",), minimum=0)
MIS_TORNEOS = Layout(
    KIND,
    "results",
    (),
    (
        *(ROUND, TABLE, _SEAT_NUMBER, *_CLAIMS),
        replace(_EVENT, spellings=(*_EVENT.spellings, "torneo")),
        Column("entrant", Kind.TEXT, ("usuario", "pareja")),
        _whole("points", "r1", "result1"),
        _whole("points_against", "r2", "result2"),
        Column("no_show", Kind.FLAG, ("ff",)),
        Column("penalty", Kind.PENALTY, ("sancion p",)),
        Column(
            "card",
            Kind.CHOICE,
            ("sancion",),
            choices={"yellow": ("1",), "red": ("3",), "black": ("4",)},
        ),
    ),
    needs=(("round",), ("table",), ("seat",), ("entrant",), ("points",), ("points_against",)),
    merged=("event", "round", "table"),
    unused=("indi", "act"),
)

_SDR_SEATS = {"a1": 1, "a2": 3, "b1": 2, "b2": 4}
SDR = Layout(
    KIND,
    "results",
    (),
    (
        *(_EVENT, ROUND, TABLE, _whole("points_a", "PuntosP1"), _whole("points_b", "PuntosP2")),
        *(Column(seat, Kind.TEXT, (f"Id_Jugador{n}",)) for seat, n in _SDR_SEATS.items()),
        *(Column(f"penalty_{seat}", Kind.PENALTY, (f"P{n}",)) for seat, n in _SDR_SEATS.items()),
    ),
    needs=tuple((name,) for name in (*SEATS, "points_a", "points_b")),
    merged=("event", "round"),
)

RESULT_LAYOUTS = (BY_TABLE, BY_ENTRANT, MIS_TORNEOS, SDR)

# `Jugador` may head ids or names, so these two layouts tell them apart by what else is there.
_PERSON = (
    Column("id", Kind.TEXT, _ID),
    Column("athlete", Kind.TEXT, _ATHLETE[:-1]),
    Column(
        "name", Kind.TEXT, (*declared.NAME.spellings, "nombres", "nombre y apellido", "first name")
    ),
    Column("surname", Kind.TEXT, ("apellidos", "apellido", "last name", "family name")),
)

ATHLETE_LIST = Layout(
    KIND,
    "athletes",
    (),
    (*_PERSON, *(c for c in declared.ATHLETES.columns if c.name not in ("athlete", "name"))),
    needs=(("name", "athlete"),),
)

BALANCE_LIST = Layout(
    BALANCES.document,
    BALANCES.name,
    (),
    (*_PERSON, *(c for c in BALANCES.columns if c.name not in ("athlete", "name"))),
    needs=(("name", "athlete"),),
    merged=("date",),
    unused=("place", *declared.PLACE.spellings),
)

FINAL_TABLE = Layout(
    KIND,
    "places",
    (),
    (
        *(_column(declared.PLACES, column.name) for column in declared.PLACES.columns),
        *_PERSON,
        TEAM,
        Column("pair", Kind.TEXT, _PAIR),
        *(
            Column(f"member_{n}", Kind.TEXT, tuple(f"{word} {n}" for word in (*_ATHLETE, "nombre")))
            for n in (1, 2)
        ),
        _column(declared.ATHLETES, "gender"),
    ),
    needs=(
        ("place",),
        ("entrant", "id", "athlete", "name", "pair", "team", "member_1", "federation"),
    ),
    unused=("played", "jugadas", "pj", "jj", "j"),
)

LAYOUTS = (*RESULT_LAYOUTS, ATHLETE_LIST, BALANCE_LIST, FINAL_TABLE)
