"""The tables of the Domino Challenge Series: each week's own, and the series' roster."""

from contextlib import suppress
from dataclasses import replace
from zoneinfo import ZoneInfo

from analytics.facts import championship
from analytics.facts.spellings import Choices
from analytics.facts.table import FactColumn, FactTable, Kind
from analytics.language import _

WEEK_KIND = "week"
SERIES_KIND = "series"
SERIES_ID = "members"

# Four hands of seven use up the set, so neither figure can be a setting.
SEATS = 4
TILES_EACH = 7

# The series' rules say EST and PST all year. Ruling: they mean the local clock, in summer too.
_LOCAL_CLOCKS = {
    **dict.fromkeys(("EST", "EDT", "ET", "EASTERN"), "America/New_York"),
    **dict.fromkeys(("PST", "PDT", "PT", "PACIFIC"), "America/Los_Angeles"),
}


def time_zone(name: str) -> ZoneInfo:
    """The zone with this name, or a ValueError.

    >>> time_zone("EST").key
    'America/New_York'
    """
    short = name.strip(" ()").replace(".", "").upper()
    # MST is refused: the database gives it no summer time, but people use it for Denver all year.
    if short != "MST":
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(_LOCAL_CLOCKS.get(short, name))
    raise ValueError(_('it should be a time zone\'s name, like "America/New_York"'))


INCIDENTS = Choices("incident", "quit", "disconnected", "late", "expelled", "bye")
ARMS = Choices("arm", "lead", "W", "E", "N", "S")
BAN_REASONS = Choices("reason", "cheating", "membership")

# Plain text, unlike an IDF athlete's id, which follows that register's merges.
_MEMBER = FactColumn("member", Kind.TEXT, required=True)
_DATE = FactColumn("date", Kind.DATE, required=True)
_SEAT = FactColumn("seat", Kind.WHOLE, required=True, minimum=1, maximum=SEATS)
_GAME = FactColumn("game", Kind.TEXT, required=True)
_HAND = FactColumn("hand", Kind.WHOLE, required=True, minimum=1)

WEEK = FactTable(
    WEEK_KIND,
    "week",
    (
        FactColumn("week", Kind.TEXT, required=True),
        _DATE,
        FactColumn("name", Kind.TEXT),
        # By default, the year of the date.
        FactColumn("season", Kind.TEXT),
        FactColumn("elite_six", Kind.FLAG, default=False),
        FactColumn("invented", Kind.FLAG, default=False),
    ),
    key=("week",),
    required=True,
)

SIGNUPS = FactTable(
    WEEK_KIND,
    "signups",
    (
        _MEMBER,
        FactColumn("signed_up", Kind.MOMENT),
        # Separates equal or missing times; by default, the order of the rows.
        FactColumn("order", Kind.WHOLE, minimum=1),
        FactColumn("logged_in", Kind.MOMENT),
    ),
    key=("member",),
    required=True,
)

# One row a player a round. `table` is empty for a bye, and may be for a player who never sat down.
RESULTS = FactTable(
    WEEK_KIND,
    "results",
    (
        FactColumn("round", Kind.WHOLE, required=True, minimum=1),
        FactColumn("table", Kind.WHOLE, minimum=1),
        replace(_SEAT, required=False),
        _MEMBER,
        FactColumn("score", Kind.WHOLE, minimum=0),
        FactColumn("incident", Kind.CHOICE, choices=INCIDENTS),
        # Where the player came in a draw between level scores: 1 for its winner.
        FactColumn("draw", Kind.WHOLE, minimum=1),
        FactColumn("minutes", Kind.WHOLE, minimum=0),
        # The table's game in the play log, if it is not called like R2T1.
        replace(_GAME, required=False),
    ),
    key=("round", "member"),
)

PLAYS = FactTable(
    WEEK_KIND,
    "plays",
    (
        _GAME,
        _HAND,
        FactColumn("move", Kind.WHOLE, required=True, minimum=0),
        _SEAT,
        FactColumn("tile", Kind.TEXT, required=True),
        FactColumn("arm", Kind.CHOICE, required=True, choices=ARMS),
    ),
    key=("game", "hand", "move"),
)

TILES_LEFT = FactTable(
    WEEK_KIND,
    "tiles_left",
    (
        _GAME,
        _HAND,
        _SEAT,
        FactColumn("tiles", Kind.TEXT),
        # Nobody was playing this seat by the end of the hand.
        FactColumn("empty", Kind.FLAG, default=False),
    ),
    key=("game", "hand", "seat"),
)

# The [challenge] settings it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = replace(championship.PLAYED_UNDER, document=WEEK_KIND)

MEMBERS = FactTable(
    SERIES_KIND,
    "members",
    (
        _MEMBER,
        FactColumn("name", Kind.TEXT, required=True),
        FactColumn("joined", Kind.DATE),
        FactColumn("until", Kind.DATE),
    ),
    key=("member",),
)

BANS = FactTable(
    SERIES_KIND,
    "bans",
    (_MEMBER, _DATE, FactColumn("reason", Kind.CHOICE, choices=BAN_REASONS)),
    key=("member",),
)

# `badge` is the id of the week in which it was won.
GIFTS = FactTable(
    SERIES_KIND,
    "gifts",
    (
        FactColumn("badge", Kind.TEXT, required=True),
        _DATE,
        FactColumn("giver", Kind.TEXT, required=True),
        FactColumn("receiver", Kind.TEXT, required=True),
    ),
    key=("badge", "date", "giver"),
)

WEEK_TABLES = (WEEK, SIGNUPS, RESULTS, PLAYS, TILES_LEFT, PLAYED_UNDER)
SERIES_TABLES = (MEMBERS, BANS, GIFTS)
TABLES = (*WEEK_TABLES, *SERIES_TABLES)
