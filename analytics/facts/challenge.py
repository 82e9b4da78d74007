"""The tables of the Domino Challenge Series: each week's own, and the series' roster."""

from dataclasses import replace

from analytics.facts.table import Choices, Column, Kind, Table

WEEK_KIND = "week"
SERIES_KIND = "series"
SERIES_ID = "members"

# Four hands of seven use up the set, so neither figure can be a setting.
SEATS = 4
TILES_EACH = 7

INCIDENTS: Choices = {
    "quit": ("abandono", "abandona", "retirado", "retirada"),
    "disconnected": ("desconexión", "desconectado", "desconectada", "disconnection"),
    "late": ("retraso", "tarde", "ausente", "absent", "no show"),
    "expelled": ("expulsión", "expulsado", "expulsada", "banned", "ban"),
    "bye": ("descanso", "descansa", "pase", "libre"),
}
ARMS: Choices = {
    "lead": ("salida", "sale"),
    "W": ("O", "oeste", "west"),
    "E": ("E", "este", "east"),
    "N": ("N", "norte", "north"),
    "S": ("S", "sur", "south"),
}
BAN_REASONS: Choices = {
    "cheating": ("trampa", "trampas"),
    "membership": ("suplantación", "membresía", "membresía ajena"),
}

# Plain text, unlike an IDF athlete's id, which follows that register's merges.
_MEMBER = Column("member", Kind.TEXT, ("miembro", "socio", "jugador", "player"), required=True)
_DATE = Column("date", Kind.DATE, ("fecha",), required=True)
_SEAT = Column("seat", Kind.WHOLE, ("asiento", "silla"), required=True, minimum=1, maximum=SEATS)
_GAME = Column("game", Kind.TEXT, ("partida", "juego"), required=True)
_HAND = Column("hand", Kind.WHOLE, ("mano",), required=True, minimum=1)

WEEK = Table(
    WEEK_KIND,
    "week",
    ("semana",),
    (
        Column("week", Kind.TEXT, ("semana", "id"), required=True),
        _DATE,
        Column("name", Kind.TEXT, ("nombre",)),
        # By default, the year of the date.
        Column("season", Kind.TEXT, ("temporada",)),
        Column("elite_six", Kind.FLAG, ("élite seis",), default=False),
        Column("invented", Kind.FLAG, ("inventado",), default=False),
    ),
    key=("week",),
    required=True,
)

SIGNUPS = Table(
    WEEK_KIND,
    "signups",
    ("inscripciones", "sign-ups"),
    (
        _MEMBER,
        Column("signed_up", Kind.MOMENT, ("inscrito", "inscripción", "hora", "time")),
        # Separates equal or missing times; by default, the order of the rows.
        Column("order", Kind.WHOLE, ("orden",), minimum=1),
        Column("logged_in", Kind.MOMENT, ("conectado", "llegada", "arrived")),
    ),
    key=("member",),
    required=True,
)

# One row a player a round. A bye has no table, nor need whoever is gone before being seated.
RESULTS = Table(
    WEEK_KIND,
    "results",
    ("resultados",),
    (
        Column("round", Kind.WHOLE, ("ronda",), required=True, minimum=1),
        Column("table", Kind.WHOLE, ("mesa",), minimum=1),
        replace(_SEAT, required=False),
        _MEMBER,
        Column("score", Kind.WHOLE, ("puntos", "tantos", "points"), minimum=0),
        Column("incident", Kind.CHOICE, ("incidencia", "incidente"), choices=INCIDENTS),
        # Where the player came in a draw between level scores: 1 for its winner.
        Column("draw", Kind.WHOLE, ("desempate", "sorteo"), minimum=1),
        Column("minutes", Kind.WHOLE, ("minutos",), minimum=0),
        # The table's game in the play log, if it is not called like R2T1.
        replace(_GAME, required=False),
    ),
    key=("round", "member"),
)

PLAYS = Table(
    WEEK_KIND,
    "plays",
    ("jugadas",),
    (
        _GAME,
        _HAND,
        Column("move", Kind.WHOLE, ("jugada", "turno"), required=True, minimum=0),
        _SEAT,
        Column("tile", Kind.TEXT, ("ficha",), required=True),
        Column("arm", Kind.CHOICE, ("brazo", "punta"), required=True, choices=ARMS),
    ),
    key=("game", "hand", "move"),
)

TILES_LEFT = Table(
    WEEK_KIND,
    "tiles_left",
    ("fichas restantes",),
    (
        _GAME,
        _HAND,
        _SEAT,
        Column("tiles", Kind.TEXT, ("fichas",)),
        # Nobody was playing this seat by the end of the hand.
        Column("empty", Kind.FLAG, ("vacío",), default=False),
    ),
    key=("game", "hand", "seat"),
)

# The [challenge] settings it was played under, as JSON values. Import writes it; users do not.
PLAYED_UNDER = Table(
    WEEK_KIND,
    "played_under",
    (),
    (Column("setting", Kind.TEXT, required=True), Column("value", Kind.TEXT, required=True)),
    key=("setting",),
)

MEMBERS = Table(
    SERIES_KIND,
    "members",
    ("miembros", "socios"),
    (
        replace(_MEMBER, spellings=(*_MEMBER.spellings, "id")),
        Column("name", Kind.TEXT, ("nombre",), required=True),
        Column("joined", Kind.DATE, ("alta",)),
        Column("until", Kind.DATE, ("hasta", "baja")),
    ),
    key=("member",),
)

BANS = Table(
    SERIES_KIND,
    "bans",
    ("vetos", "expulsiones"),
    (_MEMBER, _DATE, Column("reason", Kind.CHOICE, ("motivo",), choices=BAN_REASONS)),
    key=("member",),
)

# A badge goes by the id of the week in which it was won.
GIFTS = Table(
    SERIES_KIND,
    "gifts",
    ("cesiones", "regalos"),
    (
        Column("badge", Kind.TEXT, ("insignia", "semana", "week"), required=True),
        _DATE,
        Column("giver", Kind.TEXT, ("cede", "de", "from"), required=True),
        Column("receiver", Kind.TEXT, ("recibe", "para", "to"), required=True),
    ),
    key=("badge", "date", "giver"),
)

WEEK_TABLES = (WEEK, SIGNUPS, RESULTS, PLAYS, TILES_LEFT, PLAYED_UNDER)
SERIES_TABLES = (MEMBERS, BANS, GIFTS)
TABLES = (*WEEK_TABLES, *SERIES_TABLES)
