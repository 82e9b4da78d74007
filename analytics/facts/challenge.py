"""The tables of the Domino Challenge Series: each week's own, and the series' roster."""

from contextlib import suppress
from dataclasses import replace
from zoneinfo import ZoneInfo

from analytics.facts.spellings import Choices
from analytics.facts.table import Column, Kind, Table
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
    # The database has a fixed MST, but people also write that for Denver's summer time.
    if short != "MST":
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(_LOCAL_CLOCKS.get(short, name))
    raise ValueError(_('it should be a time zone\'s name, like "America/New_York"'))


INCIDENTS = Choices("incident", "quit", "disconnected", "late", "expelled", "bye")
ARMS = Choices("arm", "lead", "W", "E", "N", "S")
BAN_REASONS = Choices("reason", "cheating", "membership")

# Plain text, unlike an IDF athlete's id, which follows that register's merges.
_MEMBER = Column("member", Kind.TEXT, required=True)
_DATE = Column("date", Kind.DATE, required=True)
_SEAT = Column("seat", Kind.WHOLE, required=True, minimum=1, maximum=SEATS)
_GAME = Column("game", Kind.TEXT, required=True)
_HAND = Column("hand", Kind.WHOLE, required=True, minimum=1)

WEEK = Table(
    WEEK_KIND,
    "week",
    (
        Column("week", Kind.TEXT, required=True),
        _DATE,
        Column("name", Kind.TEXT),
        # By default, the year of the date.
        Column("season", Kind.TEXT),
        Column("elite_six", Kind.FLAG, default=False),
        Column("invented", Kind.FLAG, default=False),
    ),
    key=("week",),
    required=True,
)

SIGNUPS = Table(
    WEEK_KIND,
    "signups",
    (
        _MEMBER,
        Column("signed_up", Kind.MOMENT),
        # Separates equal or missing times; by default, the order of the rows.
        Column("order", Kind.WHOLE, minimum=1),
        Column("logged_in", Kind.MOMENT),
    ),
    key=("member",),
    required=True,
)

# One row a player a round. A bye has no table, nor need whoever is gone before being seated.
RESULTS = Table(
    WEEK_KIND,
    "results",
    (
        Column("round", Kind.WHOLE, required=True, minimum=1),
        Column("table", Kind.WHOLE, minimum=1),
        replace(_SEAT, required=False),
        _MEMBER,
        Column("score", Kind.WHOLE, minimum=0),
        Column("incident", Kind.CHOICE, choices=INCIDENTS),
        # Where the player came in a draw between level scores: 1 for its winner.
        Column("draw", Kind.WHOLE, minimum=1),
        Column("minutes", Kind.WHOLE, minimum=0),
        # The table's game in the play log, if it is not called like R2T1.
        replace(_GAME, required=False),
    ),
    key=("round", "member"),
)

PLAYS = Table(
    WEEK_KIND,
    "plays",
    (
        _GAME,
        _HAND,
        Column("move", Kind.WHOLE, required=True, minimum=0),
        _SEAT,
        Column("tile", Kind.TEXT, required=True),
        Column("arm", Kind.CHOICE, required=True, choices=ARMS),
    ),
    key=("game", "hand", "move"),
)

TILES_LEFT = Table(
    WEEK_KIND,
    "tiles_left",
    (
        _GAME,
        _HAND,
        _SEAT,
        Column("tiles", Kind.TEXT),
        # Nobody was playing this seat by the end of the hand.
        Column("empty", Kind.FLAG, default=False),
    ),
    key=("game", "hand", "seat"),
)

# The [challenge] settings it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = Table(
    WEEK_KIND,
    "played_under",
    (Column("setting", Kind.TEXT, required=True), Column("value", Kind.TEXT, required=True)),
    key=("setting",),
)

MEMBERS = Table(
    SERIES_KIND,
    "members",
    (
        _MEMBER,
        Column("name", Kind.TEXT, required=True),
        Column("joined", Kind.DATE),
        Column("until", Kind.DATE),
    ),
    key=("member",),
)

BANS = Table(
    SERIES_KIND,
    "bans",
    (_MEMBER, _DATE, Column("reason", Kind.CHOICE, choices=BAN_REASONS)),
    key=("member",),
)

# A badge goes by the id of the week in which it was won.
GIFTS = Table(
    SERIES_KIND,
    "gifts",
    (
        Column("badge", Kind.TEXT, required=True),
        _DATE,
        Column("giver", Kind.TEXT, required=True),
        Column("receiver", Kind.TEXT, required=True),
    ),
    key=("badge", "date", "giver"),
)

WEEK_TABLES = (WEEK, SIGNUPS, RESULTS, PLAYS, TILES_LEFT, PLAYED_UNDER)
SERIES_TABLES = (MEMBERS, BANS, GIFTS)
TABLES = (*WEEK_TABLES, *SERIES_TABLES)
