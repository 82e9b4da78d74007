"""The tables of a championship that its referees and committees keep."""

from dataclasses import replace

from analytics.facts.championship import (
    ATHLETE,
    CATEGORIES,
    ENTRANT,
    EVENT,
    KIND,
    ROUND,
    SIDES,
    TABLE,
)
from analytics.facts.table import Choices, Column, Kind, Table

CARD_COLOURS: Choices = {
    "warning": ("amonestación", "advertencia", "verbal"),
    "yellow": ("amarilla", "tarjeta amarilla", "yellow card"),
    "red": ("roja", "tarjeta roja", "red card"),
    "black": ("negra", "tarjeta negra", "black card"),
}
_ARTICLE = Column("article", Kind.TEXT, ("artículo", "art"))
_LODGED = Column("lodged", Kind.DATE, ("presentada",), required=True)
_DECIDED = Column("decided", Kind.DATE, ("resuelta",))
_FROM_ROUND = Column(
    "from_round", Kind.WHOLE, ("desde la ronda", "ronda", "round"), required=True, minimum=1
)

CARDS = Table(
    KIND,
    "cards",
    ("tarjetas",),
    (
        EVENT,
        ROUND,
        ATHLETE,
        Column("card", Kind.CHOICE, ("tarjeta",), required=True, choices=CARD_COLOURS),
        Column("date", Kind.DATE, ("fecha",)),
        _ARTICLE,
        Column("by_accumulation", Kind.FLAG, ("por acumulación", "acumulación"), default=False),
        # The committee's record that a black card by accumulation expels all the same.
        Column("expels", Kind.FLAG, ("expulsa",), default=False),
        # Given for signalling, which sanctions both partners.
        Column("signalling", Kind.FLAG, ("señas", "signaling"), default=False),
    ),
)

DISQUALIFICATIONS = Table(
    KIND,
    "disqualifications",
    ("descalificaciones",),
    (EVENT, ROUND, ATHLETE, _ARTICLE),
    key=("event", "athlete"),
)

SUSPENSIONS = Table(
    KIND,
    "suspensions",
    ("suspensiones",),
    (
        ATHLETE,
        Column("start", Kind.DATE, ("inicio",), required=True),
        Column("end", Kind.DATE, ("fin",), required=True),
    ),
    key=("athlete", "start"),
)

# One row a sanction appealed against. Where the decision replaces a forfeit, `points_for` and
# `points_against` are the scores that the results must then show for the athlete's side.
APPEALS = Table(
    KIND,
    "appeals",
    ("apelaciones",),
    (
        EVENT,
        ROUND,
        ATHLETE,
        Column(
            "sanction",
            Kind.CHOICE,
            ("sanción", "tarjeta", "card"),
            required=True,
            choices={**CARD_COLOURS, "disqualification": ("descalificación",)},
        ),
        _LODGED,
        _DECIDED,
        Column(
            "decision",
            Kind.CHOICE,
            ("decisión",),
            choices={"confirmed": ("confirmada",), "revoked": ("revocada",)},
        ),
        Column(
            "forfeit",
            Kind.CHOICE,
            ("derrota",),
            choices={"stands": ("se mantiene",), "replaced": ("sustituida",)},
        ),
        Column("points_for", Kind.WHOLE, ("puntos a favor",), minimum=0),
        Column("points_against", Kind.WHOLE, ("puntos en contra",), minimum=0),
    ),
)

PROTESTS = Table(
    KIND,
    "protests",
    ("protestas", "reclamaciones"),
    (
        EVENT,
        ROUND,
        TABLE,
        Column("federation", Kind.FEDERATION, ("federación",)),
        _LODGED,
        _DECIDED,
        Column(
            "decision",
            Kind.CHOICE,
            ("decisión",),
            choices={"upheld": ("aceptada",), "rejected": ("rechazada",)},
        ),
    ),
)

# `athlete` leaves. `void_rounds` lists the rounds that the committee voids, as in "1-3 5".
SUBSTITUTIONS = Table(
    KIND,
    "substitutions",
    ("sustituciones",),
    (
        EVENT,
        ATHLETE,
        Column("substitute", Kind.ATHLETE, ("suplente", "sustituto"), required=True),
        _FROM_ROUND,
        Column("void_rounds", Kind.TEXT, ("rondas anuladas",)),
    ),
    key=("event", "athlete"),
)

WITHDRAWALS = Table(
    KIND,
    "withdrawals",
    ("retiros", "retiradas"),
    (EVENT, ENTRANT, _FROM_ROUND),
    key=("event", "entrant"),
)

PERMISSIONS = Table(
    KIND,
    "permissions",
    ("permisos",),
    (ATHLETE, Column("category", Kind.CHOICE, ("categoría",), required=True, choices=CATEGORIES)),
    key=("athlete", "category"),
)

# `went_out` is the side that played its last tile; the pips are those left in each side's hands.
HANDS = Table(
    KIND,
    "hands",
    ("manos",),
    (
        EVENT,
        replace(ROUND, required=True),
        replace(TABLE, required=True),
        Column("hand", Kind.WHOLE, ("mano",), required=True, minimum=1),
        Column(
            "ending",
            Kind.CHOICE,
            ("final",),
            required=True,
            choices={
                "out": ("dominada", "dominó"),
                "blocked": ("tranca", "trancada", "cierre", "cerrada", "locked"),
                "void": ("nula", "anulada", "voided"),
            },
        ),
        Column("went_out", Kind.CHOICE, ("dominó",), choices=SIDES),
        Column("pips_a", Kind.WHOLE, ("pintas a",), minimum=0),
        Column("pips_b", Kind.WHOLE, ("pintas b",), minimum=0),
    ),
    key=("event", "round", "table", "hand"),
)

# The board's declaration that the results are final, whatever appeals might still come.
DECLARATIONS = Table(
    KIND,
    "declarations",
    ("declaraciones",),
    (Column("final_from", Kind.DATE, ("definitivos desde",), required=True),),
    key=("final_from",),
)

TABLES = (
    CARDS,
    DISQUALIFICATIONS,
    SUSPENSIONS,
    APPEALS,
    PROTESTS,
    SUBSTITUTIONS,
    WITHDRAWALS,
    PERMISSIONS,
    HANDS,
    DECLARATIONS,
)
