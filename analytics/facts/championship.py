"""The tables that say who played in a championship, and with what results."""

from analytics.facts.spellings import Choices
from analytics.facts.table import FactColumn, FactTable, Kind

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

EVENT = FactColumn("event", Kind.TEXT, required=True)
ENTRANT = FactColumn("entrant", Kind.TEXT, required=True)
ATHLETE = FactColumn("athlete", Kind.ATHLETE, required=True)
NAME = FactColumn("name", Kind.TEXT, required=True)
ROUND = FactColumn("round", Kind.WHOLE, minimum=1, ordinal=True)
TABLE = FactColumn("table", Kind.WHOLE, minimum=0, ordinal=True)
PLACE = FactColumn("place", Kind.WHOLE, minimum=1, ordinal=True)
TEAM = FactColumn("team", Kind.TEXT)
FEDERATION = FactColumn("federation", Kind.FEDERATION, required=True)
GENDER = FactColumn("gender", Kind.CHOICE, choices=GENDERS)
CATEGORY = FactColumn("category", Kind.CHOICE, default="open", choices=CATEGORIES)

CHAMPIONSHIP = FactTable(
    KIND,
    "championship",
    (
        FactColumn("championship", Kind.TEXT, required=True),
        NAME,
        FactColumn("level", Kind.TEXT, required=True, choices=LEVELS),
        FactColumn("start", Kind.DATE, required=True),
        FactColumn("end", Kind.DATE, required=True),
        FactColumn("host", Kind.TEXT),
        FactColumn("invented", Kind.FLAG, default=False),
    ),
    key=("championship",),
    required=True,
)

EVENTS = FactTable(
    KIND,
    "events",
    (
        EVENT,
        FactColumn("modality", Kind.CHOICE, required=True, choices=MODALITIES),
        CATEGORY,
        FactColumn("gender", Kind.CHOICE, default="mixed", choices=EVENT_GENDERS),
        FactColumn("goal", Kind.WHOLE, default=200, minimum=1, maximum=MOST_POINTS),
        FactColumn("rounds", Kind.WHOLE, minimum=1),
        FactColumn(
            "official",
            Kind.CHOICE,
            default="results",
            choices=Choices("official", "results", "places"),
        ),
        FactColumn("field_size", Kind.WHOLE, minimum=1),
        # Its turn in the programme; by default, the order of the rows.
        FactColumn("order", Kind.WHOLE, minimum=1),
        FactColumn("weight", Kind.DECIMAL, default=1, minimum=0, maximum=100),
    ),
    key=("event",),
    required=True,
)

ATHLETES = FactTable(
    KIND,
    "athletes",
    (
        ATHLETE,
        NAME,
        FEDERATION,
        GENDER,
        FactColumn("birth_date", Kind.DATE),
        FactColumn("nationality", Kind.FEDERATION),
        FactColumn("club", Kind.TEXT),
        # The competition number at this championship (Art. 66).
        FactColumn("number", Kind.TEXT),
        FactColumn("stand_in", Kind.FLAG, default=False),
    ),
    key=("athlete",),
    required=True,
)

ENTRIES = FactTable(
    KIND,
    "entries",
    (
        EVENT,
        ENTRANT,
        ATHLETE,
        TEAM,
        FactColumn("seed", Kind.WHOLE, minimum=1),
        FactColumn("guest", Kind.FLAG, default=False),
    ),
    key=("event", "athlete"),
)

# One row an entrant a match. `match` numbers an event's matches in order of round and table, or
# of rows in a plain log. A bye is a match of its own. `penalty` is in points.
RESULTS = FactTable(
    KIND,
    "results",
    (
        EVENT,
        FactColumn("match", Kind.WHOLE, required=True),
        ROUND,
        TABLE,
        FactColumn("side", Kind.CHOICE, choices=SIDES),
        ENTRANT,
        FactColumn("points", Kind.WHOLE, minimum=0),
        FactColumn("penalty", Kind.WHOLE, default=0, minimum=0),
        FactColumn("incident", Kind.CHOICE, choices=INCIDENTS),
        TEAM,
    ),
    key=("event", "match", "entrant"),
)

PLACES = FactTable(
    KIND,
    "places",
    (
        EVENT,
        ENTRANT,
        PLACE,
        FactColumn("won", Kind.WHOLE, minimum=0),
        FactColumn("lost", Kind.WHOLE, minimum=0),
        FactColumn("effectiveness", Kind.WHOLE),
        FactColumn("points_for", Kind.WHOLE, minimum=0),
        # Whose medal it is, where the members are unknown.
        FactColumn("federation", Kind.FEDERATION),
    ),
    key=("event", "entrant"),
)

# The classification rules it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = FactTable(
    KIND,
    "played_under",
    (
        FactColumn("setting", Kind.TEXT, required=True),
        FactColumn("value", Kind.TEXT, required=True),
    ),
    key=("setting",),
)

TABLES = (CHAMPIONSHIP, EVENTS, ATHLETES, ENTRIES, RESULTS, PLACES, PLAYED_UNDER)

# What identifies an event, and an entrant, across an archive.
ATHLETE_KEY = ("championship", "athlete")
EVENT_KEY = ("championship", "event")
ENTRANT_KEY = (*EVENT_KEY, "entrant")
