"""The tables that say who played in a championship, and with what results."""

from analytics.facts.spellings import Choices
from analytics.facts.table import Column, Kind, Table

KIND = "championship"

# No sheet holds a score this high, so a larger number is a slip of the keys.
MOST_POINTS = 99_999

LEVELS = Choices("level", "world", "regional")
MODALITIES = Choices("modality", "individual", "pairs", "teams")
CATEGORIES = Choices("category", "u12", "u15", "u18", "open")
GENDERS = Choices("gender", "female", "male")
EVENT_GENDERS = Choices("gender", *GENDERS, "mixed")
SIDES = Choices("side", "a", "b")
INCIDENTS = Choices("incident", "absent", "red", "sheet_error", "bye")

EVENT = Column("event", Kind.TEXT, required=True)
ENTRANT = Column("entrant", Kind.TEXT, required=True)
ATHLETE = Column("athlete", Kind.ATHLETE, required=True)
NAME = Column("name", Kind.TEXT, required=True)
ROUND = Column("round", Kind.WHOLE, minimum=1, ordinal=True)
TABLE = Column("table", Kind.WHOLE, minimum=0, ordinal=True)
PLACE = Column(
    "place",
    Kind.WHOLE,
    minimum=1,
    ordinal=True,
)
TEAM = Column("team", Kind.TEXT)
FEDERATION = Column("federation", Kind.FEDERATION, required=True)
GENDER = Column("gender", Kind.CHOICE, choices=GENDERS)
CATEGORY = Column("category", Kind.CHOICE, default="open", choices=CATEGORIES)

CHAMPIONSHIP = Table(
    KIND,
    "championship",
    (
        Column("championship", Kind.TEXT, required=True),
        NAME,
        Column("level", Kind.TEXT, required=True, choices=LEVELS),
        Column(
            "start",
            Kind.DATE,
            required=True,
        ),
        Column(
            "end",
            Kind.DATE,
            required=True,
        ),
        Column("host", Kind.TEXT),
        Column("invented", Kind.FLAG, default=False),
    ),
    key=("championship",),
    required=True,
)

EVENTS = Table(
    KIND,
    "events",
    (
        EVENT,
        Column("modality", Kind.CHOICE, required=True, choices=MODALITIES),
        CATEGORY,
        Column("gender", Kind.CHOICE, default="mixed", choices=EVENT_GENDERS),
        Column("goal", Kind.WHOLE, default=200, minimum=1, maximum=MOST_POINTS),
        Column("rounds", Kind.WHOLE, minimum=1),
        Column(
            "official",
            Kind.CHOICE,
            default="results",
            choices=Choices("official", "results", "places"),
        ),
        Column("field_size", Kind.WHOLE, minimum=1),
        # Its turn in the programme; by default, the order of the rows.
        Column("order", Kind.WHOLE, minimum=1),
        Column("weight", Kind.DECIMAL, default=1, minimum=0, maximum=100),
    ),
    key=("event",),
    required=True,
)

ATHLETES = Table(
    KIND,
    "athletes",
    (
        ATHLETE,
        NAME,
        FEDERATION,
        GENDER,
        Column(
            "birth_date",
            Kind.DATE,
        ),
        Column("nationality", Kind.FEDERATION),
        Column("club", Kind.TEXT),
        # The competition number at this championship (Art. 66).
        Column("number", Kind.TEXT),
        Column("stand_in", Kind.FLAG, default=False),
    ),
    key=("athlete",),
    required=True,
)

ENTRIES = Table(
    KIND,
    "entries",
    (
        EVENT,
        ENTRANT,
        ATHLETE,
        TEAM,
        Column("seed", Kind.WHOLE, minimum=1),
        Column("guest", Kind.FLAG, default=False),
    ),
    key=("event", "athlete"),
)

# One row an entrant a match. `match` numbers an event's matches in order of round and table, or
# of rows in a plain log. A bye is a match of its own. `penalty` is in points.
RESULTS = Table(
    KIND,
    "results",
    (
        EVENT,
        Column("match", Kind.WHOLE, required=True),
        ROUND,
        TABLE,
        Column("side", Kind.CHOICE, choices=SIDES),
        ENTRANT,
        Column("points", Kind.WHOLE, minimum=0),
        Column("penalty", Kind.WHOLE, default=0, minimum=0),
        Column("incident", Kind.CHOICE, choices=INCIDENTS),
        TEAM,
    ),
    key=("event", "match", "entrant"),
)

PLACES = Table(
    KIND,
    "places",
    (
        EVENT,
        ENTRANT,
        PLACE,
        Column(
            "won",
            Kind.WHOLE,
            minimum=0,
        ),
        Column(
            "lost",
            Kind.WHOLE,
            minimum=0,
        ),
        Column("effectiveness", Kind.WHOLE),
        Column(
            "points_for",
            Kind.WHOLE,
            minimum=0,
        ),
        # Whose medal it is, where the members are unknown.
        Column("federation", Kind.FEDERATION),
    ),
    key=("event", "entrant"),
)

# The classification rules it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = Table(
    KIND,
    "played_under",
    (Column("setting", Kind.TEXT, required=True), Column("value", Kind.TEXT, required=True)),
    key=("setting",),
)

TABLES = (CHAMPIONSHIP, EVENTS, ATHLETES, ENTRIES, RESULTS, PLACES, PLAYED_UNDER)

# What identifies an event, and an entrant, across an archive.
ATHLETE_KEY = ("championship", "athlete")
EVENT_KEY = ("championship", "event")
ENTRANT_KEY = (*EVENT_KEY, "entrant")
