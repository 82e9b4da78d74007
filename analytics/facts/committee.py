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
from analytics.facts.spellings import Choices
from analytics.facts.table import Column, Kind, Table

CARD_COLOURS = Choices("card", "warning", "yellow", "red", "black")
_ARTICLE = Column("article", Kind.TEXT)
_LODGED = Column("lodged", Kind.DATE, required=True)
_DECIDED = Column("decided", Kind.DATE)
_FROM_ROUND = Column("from_round", Kind.WHOLE, required=True, minimum=1)

CARDS = Table(
    KIND,
    "cards",
    (
        EVENT,
        ROUND,
        ATHLETE,
        Column("card", Kind.CHOICE, required=True, choices=CARD_COLOURS),
        Column("date", Kind.DATE),
        _ARTICLE,
        Column("by_accumulation", Kind.FLAG, default=False),
        # The committee's record that a black card by accumulation expels all the same.
        Column("expels", Kind.FLAG, default=False),
        # Given for signalling, which sanctions both partners.
        Column("signalling", Kind.FLAG, default=False),
    ),
)

DISQUALIFICATIONS = Table(
    KIND,
    "disqualifications",
    (EVENT, ROUND, ATHLETE, _ARTICLE),
    key=("event", "athlete"),
)

SUSPENSIONS = Table(
    KIND,
    "suspensions",
    (
        ATHLETE,
        Column("start", Kind.DATE, required=True),
        Column("end", Kind.DATE, required=True),
    ),
    key=("athlete", "start"),
)

# One row a sanction appealed against. Where the decision replaces a forfeit, `points_for` and
# `points_against` are the scores that the results must then show for the athlete's side.
APPEALS = Table(
    KIND,
    "appeals",
    (
        EVENT,
        ROUND,
        ATHLETE,
        Column(
            "sanction",
            Kind.CHOICE,
            required=True,
            choices=Choices("card", *CARD_COLOURS, "disqualification"),
        ),
        _LODGED,
        _DECIDED,
        Column(
            "decision",
            Kind.CHOICE,
            choices=Choices("decision", "confirmed", "revoked"),
        ),
        Column(
            "forfeit",
            Kind.CHOICE,
            choices=Choices("forfeit", "stands", "replaced"),
        ),
        Column("points_for", Kind.WHOLE, minimum=0),
        Column("points_against", Kind.WHOLE, minimum=0),
    ),
)

PROTESTS = Table(
    KIND,
    "protests",
    (
        EVENT,
        ROUND,
        TABLE,
        Column("federation", Kind.FEDERATION),
        _LODGED,
        _DECIDED,
        Column(
            "decision",
            Kind.CHOICE,
            choices=Choices("decision", "upheld", "rejected"),
        ),
    ),
)

# `athlete` leaves. `void_rounds` lists the rounds that the committee voids, as in "1-3 5".
SUBSTITUTIONS = Table(
    KIND,
    "substitutions",
    (
        EVENT,
        ATHLETE,
        Column("substitute", Kind.ATHLETE, required=True),
        _FROM_ROUND,
        Column("void_rounds", Kind.TEXT),
    ),
    key=("event", "athlete"),
)

WITHDRAWALS = Table(
    KIND,
    "withdrawals",
    (EVENT, ENTRANT, _FROM_ROUND),
    key=("event", "entrant"),
)

PERMISSIONS = Table(
    KIND,
    "permissions",
    (ATHLETE, Column("category", Kind.CHOICE, required=True, choices=CATEGORIES)),
    key=("athlete", "category"),
)

# `went_out` is the side that played its last tile; the pips are those left in each side's hands.
HANDS = Table(
    KIND,
    "hands",
    (
        EVENT,
        replace(ROUND, required=True),
        replace(TABLE, required=True),
        Column("hand", Kind.WHOLE, required=True, minimum=1),
        Column(
            "ending",
            Kind.CHOICE,
            required=True,
            choices=Choices("ending", "out", "blocked", "void"),
        ),
        Column("went_out", Kind.CHOICE, choices=SIDES),
        Column("pips_a", Kind.WHOLE, minimum=0),
        Column("pips_b", Kind.WHOLE, minimum=0),
    ),
    key=("event", "round", "table", "hand"),
)

# The board's declaration that the results are final, whatever appeals might still come.
DECLARATIONS = Table(
    KIND,
    "declarations",
    (Column("final_from", Kind.DATE, required=True),),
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
