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
from analytics.facts.table import FactColumn, FactTable, Kind

CARD_COLOURS = Choices("card", "warning", "yellow", "red", "black")
_ARTICLE = FactColumn("article", Kind.TEXT)
_LODGED = FactColumn("lodged", Kind.DATE, required=True)
_DECIDED = FactColumn("decided", Kind.DATE)
_FROM_ROUND = FactColumn("from_round", Kind.WHOLE, required=True, minimum=1)

CARDS = FactTable(
    KIND,
    "cards",
    (
        EVENT,
        ROUND,
        ATHLETE,
        FactColumn("card", Kind.CHOICE, required=True, choices=CARD_COLOURS),
        FactColumn("date", Kind.DATE),
        _ARTICLE,
        FactColumn("by_accumulation", Kind.FLAG, default=False),
        # The committee's record that a black card by accumulation expels all the same.
        FactColumn("expels", Kind.FLAG, default=False),
        # Given for signalling, which sanctions both partners.
        FactColumn("signalling", Kind.FLAG, default=False),
    ),
)

DISQUALIFICATIONS = FactTable(
    KIND,
    "disqualifications",
    (EVENT, ROUND, ATHLETE, _ARTICLE),
    key=("event", "athlete"),
)

SUSPENSIONS = FactTable(
    KIND,
    "suspensions",
    (
        ATHLETE,
        FactColumn("start", Kind.DATE, required=True),
        FactColumn("end", Kind.DATE, required=True),
    ),
    key=("athlete", "start"),
)

# One row a sanction appealed against. Where the decision replaces a forfeit, `points_for` and
# `points_against` are the scores that the results must then show for the athlete's side.
APPEALS = FactTable(
    KIND,
    "appeals",
    (
        EVENT,
        ROUND,
        ATHLETE,
        FactColumn(
            "sanction",
            Kind.CHOICE,
            required=True,
            choices=Choices("card", *CARD_COLOURS, "disqualification"),
        ),
        _LODGED,
        _DECIDED,
        FactColumn("decision", Kind.CHOICE, choices=Choices("decision", "confirmed", "revoked")),
        FactColumn("forfeit", Kind.CHOICE, choices=Choices("forfeit", "stands", "replaced")),
        FactColumn("points_for", Kind.WHOLE, minimum=0),
        FactColumn("points_against", Kind.WHOLE, minimum=0),
    ),
)

PROTESTS = FactTable(
    KIND,
    "protests",
    (
        EVENT,
        ROUND,
        TABLE,
        FactColumn("federation", Kind.FEDERATION),
        _LODGED,
        _DECIDED,
        FactColumn("decision", Kind.CHOICE, choices=Choices("decision", "upheld", "rejected")),
    ),
)

# `athlete` leaves. `void_rounds` lists the rounds that the committee voids, as in "1-3 5".
SUBSTITUTIONS = FactTable(
    KIND,
    "substitutions",
    (
        EVENT,
        ATHLETE,
        FactColumn("substitute", Kind.ATHLETE, required=True),
        _FROM_ROUND,
        FactColumn("void_rounds", Kind.TEXT),
    ),
    key=("event", "athlete"),
)

WITHDRAWALS = FactTable(
    KIND,
    "withdrawals",
    (EVENT, ENTRANT, _FROM_ROUND),
    key=("event", "entrant"),
)

PERMISSIONS = FactTable(
    KIND,
    "permissions",
    (ATHLETE, FactColumn("category", Kind.CHOICE, required=True, choices=CATEGORIES)),
    key=("athlete", "category"),
)

# `went_out` is the side that played its last tile; the pips are those left in each side's hands.
HANDS = FactTable(
    KIND,
    "hands",
    (
        EVENT,
        replace(ROUND, required=True),
        replace(TABLE, required=True),
        FactColumn("hand", Kind.WHOLE, required=True, minimum=1),
        FactColumn(
            "ending",
            Kind.CHOICE,
            required=True,
            choices=Choices("ending", "out", "blocked", "void"),
        ),
        FactColumn("went_out", Kind.CHOICE, choices=SIDES),
        FactColumn("pips_a", Kind.WHOLE, minimum=0),
        FactColumn("pips_b", Kind.WHOLE, minimum=0),
    ),
    key=("event", "round", "table", "hand"),
)

# The board's declaration that the results are final, whatever appeals might still come.
DECLARATIONS = FactTable(
    KIND,
    "declarations",
    (FactColumn("final_from", Kind.DATE, required=True),),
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
